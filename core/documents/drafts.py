"""Starting a document, and bringing a draft up to date with the record."""

from datetime import date

from sqlmodel import col, select

from core.chart.sessions.record import entry_on, session_summary, sessions_of
from core.chart.versions import newest, note_of
from core.documents.drafting import draft
from core.documents.material import Material
from core.documents.merging import merged, with_line
from core.documents.record_parts import material_from_record
from core.documents.sources import sources_checked
from core.documents.templates import (
    CONTACT_NOTE,
    COURSE_TEMPLATES,
    QUICK_FIELDS,
    note_templates,
    with_quick_fields,
)
from core.domain.document import (
    LETTERS,
    WORKSHEETS,
    Content,
    Entry,
    Kind,
    Origin,
    Template,
    with_entries,
)
from core.domain.errors import Refusal
from core.domain.ids import key_of
from core.domain.vocabulary import Coverage, Role
from core.tasks.toolkit import TUNED_ON
from core.vault.database import Db, fetch
from core.vault.tables import Document, Session

_SORTED = (Origin.DRAFTED, Origin.MODEL)


class Signed(Refusal):
    def __init__(self) -> None:
        super().__init__("This document is signed and cannot change; add an addendum instead.")


def start_document(db: Db, client_id: str, kind: Kind) -> str:
    """The id of the client's draft of this kind, which is started if there is none.

    After a signed one, a new version begins from its text.
    """
    latest = _latest(db, client_id, kind)
    if latest and latest.signature is None:
        return latest.id
    row = empty_draft(client_id, kind, COURSE_TEMPLATES[kind])
    if kind is Kind.SESSION_PLAN:
        row.occasion = _next_occasion(db, client_id)
    if latest:
        row.content, row.helped_by = latest.content, latest.helped_by
    return add_draft(db, row)


def start_note(db: Db, session_id: str, template_name: str | None = None) -> str:
    """The id of the session's one progress note, which is drafted if there is none yet."""
    row = _note_of(db, session_id, template_name)
    return row.id if row in db else add_draft(db, row)


def note_as_it_stands(db: Db, session_id: str) -> tuple[Content, bool]:
    """What a redraft of the session's note would hold, and whether it is signed."""
    row = _note_of(db, session_id)
    return (row.content, True) if row.signature else (_redrafted(db, row)[0], False)


def current(
    db: Db,
    client_id: str,
    kind: Kind,
    session_id: str | None = None,
    template_name: str | None = None,
) -> str:
    """The latest document of a kind, with a draft made or brought up to date as needed.

    A note is for the last numbered session unless another is given.
    """
    if kind is Kind.PROGRESS_NOTE:
        session_id = session_id or entry_on(sessions_of(db, client_id), None).id
        document_id = start_note(db, session_id, template_name)
    else:
        latest = _latest(db, client_id, kind)
        document_id = latest.id if latest else start_document(db, client_id, kind)
    if template_name and template_name != fetch(db, Document, document_id).template.name:
        change_template(db, document_id, template_name)
    bring_up_to_date(db, document_id)
    return document_id


def change_template(db: Db, document_id: str, template_name: str) -> None:
    """Redrafts a note under another template.

    It refuses if the note has anything of the clinician's under the headings that would go.
    """
    row = fetch(db, Document, document_id)
    staying = {heading.key for heading in QUICK_FIELDS}
    going = (e for s in row.content.sections if s.key not in staying for e in s.entries)
    if row.signature or any(entry.origin is Origin.CLINICIAN for entry in going):
        raise Refusal(f"This session's note is already written as {row.template.name}.")
    if fetch(db, Session, row.session_id or "").text_dropped:
        raise Refusal("This session's text was dropped, so its note cannot be drafted another way.")
    row.template = with_quick_fields(note_templates(db)[template_name])
    row.content = with_entries(row.content, lambda e: None if e.origin is Origin.MODEL else e)
    redraft(db, document_id)


def bring_up_to_date(db: Db, document_id: str) -> None:
    row = fetch(db, Document, document_id)
    if row.signature is None and not _is_spent(db, row):
        redraft(db, document_id)


def redraft(db: Db, document_id: str) -> None:
    row = unsigned(db, document_id)
    if _is_spent(db, row):
        raise Refusal("This was made for its day, so it stays as it was. Start a new one.")
    # The headings of a letter or a worksheet were chosen for it.
    if row.kind not in (*LETTERS, *WORKSHEETS):
        row.template = COURSE_TEMPLATES.get(row.kind, row.template)
    row.content, row.basis = _redrafted(db, row)
    row.day = date.today()
    if row.session_id:
        session = session_summary(db, row.session_id)
        row.day, row.occasion = session.day, session.occasion
    row.helped_by = tuple(dict.fromkeys((*_sorters(db, row.content), *row.helped_by)))


def is_stale(db: Db, row: Document) -> bool:
    is_settled = row.signature or _is_spent(db, row)
    return not is_settled and _fresh(db, row, material_of(db, row))[1] != row.basis


def plan_for(db: Db, client_id: str, number: int) -> Content | None:
    """The plan that was made for the client's session of this number."""
    row = newest(db, client_id, Kind.SESSION_PLAN, _before(number))
    return row.content if row else None


def unsigned(db: Db, document_id: str) -> Document:
    """The document's row, or a refusal if it is signed. Every change to a document starts here."""
    row = fetch(db, Document, document_id)
    if row.signature:
        raise Signed
    return row


def _latest(db: Db, client_id: str, kind: Kind) -> Document | None:
    """The newest of its kind. Each session has a plan of its own."""
    occasion = _next_occasion(db, client_id) if kind is Kind.SESSION_PLAN else None
    return newest(db, client_id, kind, occasion)


def _before(number: int) -> str:
    return f"Before session {number}"


def _next_occasion(db: Db, client_id: str) -> str:
    return _before(1 + max((s.number or 0 for s in sessions_of(db, client_id)), default=0))


def _is_spent(db: Db, row: Document) -> bool:
    """Whether it is a worksheet, which is drafted once, or the plan of a session that is over."""
    if row.kind in WORKSHEETS:
        return bool(row.basis)
    return row.kind is Kind.SESSION_PLAN and row.occasion != _next_occasion(db, row.client_id)


def _sorters(db: Db, content: Content) -> list[str]:
    """The titles of the encoders that placed the content's drafted entries."""
    sources = [e.source for e in content.entries() if e.source and e.origin in _SORTED]
    sessions = (db.get(Session, key or "") for key in {source.session_id for source in sources})
    read = {each.id for each in sessions if each and each.coverage is not Coverage.UNREAD}
    names = (
        "recaps" if s.role is Role.RECAP else "paperwork" for s in sources if s.session_id in read
    )
    return [TUNED_ON[name].title for name in names]


def _note_of(db: Db, session_id: str, template_name: str | None = None) -> Document:
    """The session's note or, if it has none, an empty one that is not yet in the vault."""
    session = fetch(db, Session, session_id)
    if existing := note_of(db, session.client_id, session_id):
        return existing
    templates = note_templates(db)
    template = with_quick_fields(templates[template_name or next(iter(templates))])
    if session.contact and not template_name:
        template = CONTACT_NOTE
    return empty_draft(session.client_id, Kind.PROGRESS_NOTE, template, session_id)


def empty_draft(
    client_id: str, kind: Kind, template: Template, session_id: str | None = None
) -> Document:
    return Document(
        client_id=client_id,
        kind=kind,
        session_id=session_id,
        day=date.today(),
        template=template,
        content=Content(()),
        basis="",
    )


def add_draft(db: Db, row: Document) -> str:
    db.add(row)
    db.flush()
    redraft(db, row.id)
    return row.id


def _redrafted(db: Db, row: Document) -> tuple[Content, str]:
    material = material_of(db, row)
    content, basis = _fresh(db, row, material)
    own = select(Session.id).where(Session.client_id == row.client_id, Session.text_dropped)
    dropped = set(db.exec(own))

    def outlived_its_text(entry: Entry) -> bool:
        return entry.source is not None and entry.source.session_id in dropped

    content = merged(row.content, content, outlived_its_text)
    for section in sources_checked(db, row).sections:
        for line in section.entries:
            is_sound = line.origin is Origin.MODEL and not line.needs_review
            if is_sound and material.still_supports(line, row.kind):
                may_be_added = row.kind is Kind.PROGRESS_NOTE and line.cites
                content = with_line(content, line, adding_to=section.key if may_be_added else "")
    return content, basis


def material_of(db: Db, row: Document) -> Material:
    return material_from_record(db, row.client_id, row.session_id, row.template)


def _fresh(db: Db, row: Document, material: Material) -> tuple[Content, str]:
    """A new draft, and a digest of all that it rests on."""
    content = draft(row.kind, row.template, material)
    own = select(Session).where(Session.client_id == row.client_id).order_by(col(Session.id))
    sessions = db.exec(own.where(Session.id == row.session_id) if row.session_id else own)
    rests_on_sessions = row.kind is not Kind.SAFETY_PLAN
    revisions = [(s.id, s.revision, s.day.isoformat()) for s in sessions if rests_on_sessions]
    entries = [(s.key, entry.key, entry.text) for s in content.sections for entry in s.entries]
    return content, key_of(entries, revisions)
