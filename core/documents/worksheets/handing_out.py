"""Starting a worksheet, and counting what comes back."""

from dataclasses import replace

from core.chart.risks.dangers import dangers_of, homework_caution
from core.chart.sessions.record import session_summary
from core.chart.techniques import Use, record_use, worksheet_use
from core.documents.drafts import add_draft, empty_draft
from core.documents.library import Retracted, retraction_of
from core.documents.templates import COURSE_TEMPLATES
from core.documents.worksheets.layout import TECHNIQUE_OF
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.vault.database import Db, fetch
from core.vault.tables import Document, TechniqueUse


def start_worksheet(db: Db, client_id: str, kind: Kind, *, blank: bool = False) -> str:
    template = COURSE_TEMPLATES[kind]
    if blank:
        bare = (replace(heading, draws_on=()) for heading in template.headings)
        template = replace(template, headings=tuple(bare))
    return add_draft(db, empty_draft(client_id, kind, template))


def caution_for(db: Db, client_id: str) -> str:
    return homework_caution(next(iter(dangers_of(db, client_id)), ""))


def enter_ratings(db: Db, document_id: str, session_id: str, ratings: Use) -> None:
    """Counts a sheet's ratings, once, toward its technique in the session that went over it."""
    sheet, session = fetch(db, Document, document_id), session_summary(db, session_id)
    if retraction_of(db, sheet.id):
        raise Retracted
    if session.missed or session.client_id != sheet.client_id:
        raise Refusal("Choose the session in which you went over the sheet.")
    if not ratings.how_it_went:
        raise Refusal("Give at least one rating.")
    use, earlier = replace(ratings, technique=TECHNIQUE_OF[sheet.kind]), worksheet_use(db, sheet.id)
    use_id = record_use(db, session_id, use, earlier.id if earlier else None)
    row = fetch(db, TechniqueUse, use_id)
    row.session_id, row.worksheet_id = session_id, sheet.id
