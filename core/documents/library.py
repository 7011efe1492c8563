"""A client's documents: drafting, redrafting and reading them."""

from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import col, select

from core.clients.details import ClientView, client_view
from core.dates import long_date
from core.documents.content import Content, Entry, Kind, Origin, Signature, Template
from core.documents.drafting import draft
from core.documents.material import key_of
from core.documents.merging import merged, with_entries
from core.documents.record_parts import material_from_record
from core.documents.templates import COURSE_TEMPLATES, QUICK_FIELDS, note_templates
from core.errors import Refusal
from core.sessions.record import sessions_of, turns_of
from core.toolkit import TUNED_ON
from core.transcripts.turns import Quote
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Addendum, Document, Session


class Signed(Refusal):
    def __init__(self) -> None:
        super().__init__("This document is signed and cannot change; add an addendum instead.")


@dataclass(frozen=True)
class AddendumView:
    text: str
    signature: Signature


@dataclass(frozen=True)
class DocumentSummary:
    id: str
    kind: Kind
    session_id: str | None
    day: date
    template: Template
    signature: Signature | None

    @property
    def title(self) -> str:
        is_note = self.kind is Kind.PROGRESS_NOTE
        return f"Progress note ({self.template.name})" if is_note else self.template.name

    @property
    def standing(self) -> str:
        return f"Signed {long_date(self.signature.at)}" if self.signature else "Draft"


@dataclass(frozen=True)
class DocumentView(DocumentSummary):
    """A stale draft is one whose sessions or record have changed since it was drafted."""

    client: ClientView
    content: Content
    times: str
    helped_by: tuple[str, ...]
    addenda: list[AddendumView]
    stale: bool


def documents_of(db: Db, client_id: str) -> list[DocumentSummary]:
    """Course documents first, then notes; the newest first within each."""
    rows = db.exec(select(Document).where(Document.client_id == client_id)).all()
    newest = sorted(rows, key=lambda row: (row.day, row.id), reverse=True)
    return [
        value_of(DocumentSummary, r) for r in sorted(newest, key=lambda r: [*Kind].index(r.kind))
    ]


def document_view(db: Db, document_id: str) -> DocumentView:
    row = fetch(db, Document, document_id)
    addenda = db.exec(
        select(Addendum).where(Addendum.document_id == row.id).order_by(col(Addendum.id))
    )
    return value_of(
        DocumentView,
        row,
        client=client_view(db, row.client_id),
        content=row.content if row.signature else sources_checked(db, row),
        addenda=[value_of(AddendumView, addendum) for addendum in addenda],
        stale=row.signature is None and _fresh(db, row)[1] != row.basis,
    )


def content_of(db: Db, document_id: str) -> Content:
    return fetch(db, Document, document_id).content


def start_document(db: Db, client_id: str, kind: Kind) -> str:
    """The draft of this kind. After a signed one, a new version begins from its text."""
    own = select(Document).where(Document.client_id == client_id, Document.kind == kind)
    latest = db.exec(own.order_by(col(Document.id).desc())).first()
    if latest and latest.signature is None:
        return latest.id
    template = latest.template if latest else COURSE_TEMPLATES[kind]
    return _create(db, client_id, kind, None, date.today(), template, latest)


def start_note(db: Db, session_id: str, template_name: str | None = None) -> str:
    """A session has one progress note."""
    session = fetch(db, Session, session_id)
    own = select(Document.id).where(
        Document.session_id == session_id, Document.client_id == session.client_id
    )
    if existing := db.exec(own).first():
        return existing
    templates = note_templates(db)
    template = _with_quick_fields(templates[template_name or next(iter(templates))])
    return _create(db, session.client_id, Kind.PROGRESS_NOTE, session_id, session.day, template)


def current(
    db: Db, client_id: str, kind: Kind, day: date | None = None, template_name: str | None = None
) -> str:
    """The latest document of a kind, with a draft made or brought up to date as needed."""
    if kind is Kind.PROGRESS_NOTE:
        held = [s for s in sessions_of(db, client_id) if s.day == day or not (day or s.missed)]
        if not held:
            raise Refusal("There is no such session to write a note for.")
        document_id = start_note(db, held[-1].id, template_name)
    else:
        latest = next((d.id for d in documents_of(db, client_id) if d.kind is kind), None)
        document_id = latest or start_document(db, client_id, kind)
    row = fetch(db, Document, document_id)
    if template_name not in (None, row.template.name):
        change_template(db, document_id, template_name or "")
    if row.signature is None:
        redraft(db, document_id)
    return document_id


def change_template(db: Db, document_id: str, template_name: str) -> None:
    """Only for a note with nothing of the clinician's under the headings that would go."""
    row = fetch(db, Document, document_id)
    own = row.content.sections[: -len(QUICK_FIELDS)]
    if row.signature or any(e.origin is Origin.CLINICIAN for s in own for e in s.entries):
        raise Refusal(f"This session's note is already written as {row.template.name}.")
    if fetch(db, Session, row.session_id or "").text_dropped:
        raise Refusal("This session's text was dropped, so its note cannot be drafted another way.")
    quick = row.content.sections[len(own) :]
    row.template = _with_quick_fields(note_templates(db)[template_name])
    fresh = _fresh(db, row)[0].sections[: -len(quick)]
    row.content = replace(row.content, sections=(*fresh, *quick))
    redraft(db, document_id)


def _with_quick_fields(template: Template) -> Template:
    return replace(template, headings=(*template.headings, *QUICK_FIELDS))


def redraft(db: Db, document_id: str) -> None:
    row = unsigned(db, document_id)
    content, row.basis = _fresh(db, row)
    own = select(Session.id).where(Session.client_id == row.client_id, Session.text_dropped)
    dropped = set(db.exec(own))

    def outlived_its_text(entry: Entry) -> bool:
        return entry.source is not None and entry.source.session_id in dropped

    row.content = merged(row.content, content, row.template, outlived_its_text)
    _credit_the_sorter(row)
    row.day = fetch(db, Session, row.session_id).day if row.session_id else date.today()


def unsigned(db: Db, document_id: str) -> Document:
    """Every change to a document starts here."""
    row = fetch(db, Document, document_id)
    if row.signature:
        raise Signed
    return row


def sources_checked(db: Db, row: Document) -> Content:
    """Follows each quote into corrected text, and marks for review those that are gone."""

    def checked(entry: Entry) -> Entry:
        if entry.supersedes and checked(entry.supersedes).needs_review:
            entry = replace(entry, supersedes=None)
        source = entry.source
        if source is None or source.session_id is None:
            return entry
        session = db.get(Session, source.session_id)
        if session is None or session.client_id != row.client_id:
            return replace(entry, needs_review=True)
        if session.revision == source.revision:
            return replace(entry, source=replace(source, day=session.day))
        quote = Quote(source.span, source.role, source.revision)
        again = quote.found_again(turns_of(db, session.id), session.revision)
        if again is None:
            return replace(entry, needs_review=True)
        moved = replace(source, span=again.span, revision=again.revision, day=session.day)
        return replace(entry, source=moved)

    return with_entries(row.content, checked)


def _create(
    db: Db,
    client_id: str,
    kind: Kind,
    session_id: str | None,
    day: date,
    template: Template,
    earlier: Document | None = None,
) -> str:
    row = Document(
        client_id=client_id,
        kind=kind,
        session_id=session_id,
        day=day,
        template=template,
        content=Content(()),
        basis="",
    )
    row.content, row.basis = _fresh(db, row)
    _credit_the_sorter(row)
    db.add(row)
    if earlier:
        row.content, row.helped_by = earlier.content, earlier.helped_by
        db.flush()
        redraft(db, row.id)
    return row.id


def _credit_the_sorter(row: Document) -> None:
    if any(entry.origin is Origin.DRAFTED for entry in row.content.entries()):
        row.helped_by = tuple(dict.fromkeys((TUNED_ON["paperwork"].title, *row.helped_by)))


def _fresh(db: Db, row: Document) -> tuple[Content, str]:
    """A new draft, and a digest of all that it rests on."""
    material = material_from_record(db, row.client_id, row.session_id, row.template)
    content = draft(row.template, material, for_client=row.kind is Kind.RELAPSE_PLAN)
    own = select(Session).where(Session.client_id == row.client_id).order_by(col(Session.id))
    sessions = db.exec(own.where(Session.id == row.session_id) if row.session_id else own)
    drafted = any(heading.draws_on for heading in row.template.headings)
    revisions = [(s.id, s.revision, s.day.isoformat()) for s in sessions if drafted]
    return content, key_of([(entry.key, entry.text) for entry in content.entries()], revisions)
