"""What of a real session may go to a supervisor."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.chart.clients import ClientView, client_view
from core.chart.sessions.record import turns_of
from core.documents.library import printable_view
from core.domain.errors import Refusal
from core.domain.packet import SharedNote
from core.domain.turns import Turn, without_left_out
from core.domain.vocabulary import Role
from core.supervision import names, notes
from core.vault.database import Db, fetch
from core.vault.tables import Session


@dataclass(frozen=True)
class Shareable:
    """A session's text and its signed note, or one of them, with their names still in place."""

    session_id: str
    client: ClientView
    day: date
    turns: tuple[Turn, ...]
    note: SharedNote | None
    identifiers: list[str]

    def asked(self, question: str, hidden: Sequence[str]) -> str:
        """The trainee's question as it goes, without anything that might be a name."""
        found = names.identifiers([Turn("", Role.THERAPIST, question)], self.client.details)
        return names.replacer([*hidden, *found])(question)


def shareable(db: Db, session_id: str) -> Shareable:
    session = fetch(db, Session, session_id)
    client = client_view(db, session.client_id)
    if not (client.details.sharing or client.simulated):
        raise Refusal(
            "Record under Details that this client has agreed to sharing for supervision."
        )
    turns = tuple(without_left_out(turns_of(db, session_id)))
    signed = notes.signed_note(db, session_id)
    if not (turns or signed):
        raise Refusal("This session has no text to share, and no signed note.")
    note = notes.shared(signed) if signed else None
    words = [*turns, *(notes.as_turns(signed) if signed else ())]
    found = names.identifiers(words, client.details)
    return Shareable(session_id, client, session.day, turns, note, found)


def shareable_note(db: Db, document_id: str) -> Shareable:
    """What may be shared of the session whose signed note this is."""
    note = printable_view(db, document_id)
    if not (note.signature and note.session_id):
        raise Refusal("Only a signed progress note can go to a supervisor.")
    if document_id not in notes.ids_by_key(db, [note.session_id]).values():
        raise Refusal("This note's session has been deleted, or moved to another client.")
    return shareable(db, note.session_id)
