"""A client's latest letter or worksheet, for an export that has no form to fill in."""

from collections.abc import Sequence

from core.chart.techniques import worksheet_use
from core.chart.versions import newest
from core.documents import drafts
from core.documents.letters.starting import USUAL_TOPICS, choose_topics, start_letter
from core.documents.templates import PURPOSES
from core.documents.worksheets.handing_out import start_worksheet
from core.domain.document import Kind
from core.vault.database import Db


def latest_letter(
    db: Db, client_id: str, kind: Kind, purpose: str = "", topics: Sequence[str] | None = None
) -> str:
    """The latest letter or, if there is none or anything is chosen, a draft on those topics."""
    latest = newest(db, client_id, kind)
    if latest and not purpose and topics is None:
        drafts.bring_up_to_date(db, latest.id)
        return latest.id
    draft = latest if latest and not latest.signature else None
    purpose = purpose or (draft and draft.occasion.lower()) or PURPOSES[kind][0]
    topics = USUAL_TOPICS.get(purpose, []) if topics is None else topics
    if draft is None:
        return start_letter(db, client_id, kind, purpose, topics)
    choose_topics(db, draft.id, purpose, topics)
    return draft.id


def latest_worksheet(db: Db, client_id: str, kind: Kind, *, blank: bool = False) -> str:
    """The sheet that is out with the client or, if none of that sort is, a new one."""
    latest = newest(db, client_id, kind)
    is_blank = latest and not any(heading.draws_on for heading in latest.template.headings)
    if latest and is_blank == blank and not worksheet_use(db, latest.id):
        return latest.id
    return start_worksheet(db, client_id, kind, blank=blank)
