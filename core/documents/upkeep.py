"""What happens to drafts when a session leaves a client's record. Signed documents never change."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import col, select

from core.documents.drafts import bring_up_to_date, redraft
from core.domain.document import Entry, Origin, with_entries
from core.domain.errors import Refusal
from core.vault.database import Db
from core.vault.tables import STANDS, Document, Session


def withdraw_session(db: Db, client_id: str, session_id: str) -> None:
    """Takes a session's words out of the client's course drafts. Call once the session has left.

    An entry that the clinician has edited stays, and is marked for review.
    """

    def is_from_it(entry: Entry | None) -> bool:
        return bool(entry and entry.source and entry.source.session_id == session_id)

    def without_it(entry: Entry) -> Entry | None:
        if is_from_it(entry.supersedes):
            entry = replace(entry, supersedes=None)
        if entry.origin is Origin.CLINICIAN and is_from_it(entry):
            return replace(entry, source=None, cites=(), needs_review=True)
        return None if is_from_it(entry) else entry

    own = select(Document).where(
        Document.client_id == client_id, col(Document.session_id).is_(None)
    )
    for row in db.exec(own.where(col(Document.signature).is_(None))).all():
        row.content = with_entries(row.content, without_it)
        bring_up_to_date(db, row.id)


def move_draft_notes(db: Db, client_id: str, session: Session) -> None:
    """Moves a session's unsigned notes from `client_id` to its new client, and redrafts them.

    What a note drew from the first client's record must not go with it.
    """
    for note in _notes(db, client_id, session.id):
        if note.signature is None:
            note.client_id = session.client_id
            note.content = with_entries(
                note.content,
                lambda e: replace(e, needs_review=e.origin is Origin.CLINICIAN and not e.source),
            )
            redraft(db, note.id)


def delete_draft_notes(db: Db, session: Session) -> None:
    for note in _notes(db, session.client_id, session.id):
        if note.signature:
            raise Refusal("This session has a signed note; retract the note before deleting it.")
        db.delete(note)


def _notes(db: Db, client_id: str, session_id: str) -> Sequence[Document]:
    own = select(Document).where(Document.client_id == client_id, Document.session_id == session_id)
    return db.exec(own.where(STANDS)).all()
