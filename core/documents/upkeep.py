"""What happens to drafts when a session leaves a client's record. Signed documents never change."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import col, select

from core.documents.content import Entry, Origin
from core.documents.merging import with_entries
from core.errors import Refusal
from core.vault.database import Db
from core.vault.tables import Document, Session


def withdraw_session(db: Db, session: Session) -> None:
    """Takes the session's words out of this client's course drafts; edited entries go to review."""

    def is_from_it(entry: Entry | None) -> bool:
        return bool(entry and entry.source and entry.source.session_id == session.id)

    def without_it(entry: Entry) -> Entry | None:
        if is_from_it(entry.supersedes):
            entry = replace(entry, supersedes=None)
        if entry.origin is Origin.CLINICIAN:
            return replace(entry, source=None, needs_review=True) if is_from_it(entry) else entry
        return None if is_from_it(entry) or entry.origin is Origin.RECORD else entry

    own = select(Document).where(Document.client_id == session.client_id)
    for row in db.exec(own.where(col(Document.signature).is_(None))).all():
        if row.session_id is None and any(heading.draws_on for heading in row.template.headings):
            row.content = with_entries(row.content, without_it)


def move_draft_notes(db: Db, session: Session, client_id: str) -> None:
    for note in _notes(db, session):
        if note.signature is None:
            note.client_id = client_id


def delete_draft_notes(db: Db, session: Session) -> None:
    for note in _notes(db, session):
        if note.signature:
            raise Refusal("This session has a signed note, so it cannot be deleted.")
        db.delete(note)


def _notes(db: Db, session: Session) -> Sequence[Document]:
    own = select(Document).where(Document.client_id == session.client_id)
    return db.exec(own.where(Document.session_id == session.id)).all()
