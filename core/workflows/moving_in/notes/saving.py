"""What an import of notes needs from the vault, and what it leaves there."""

from collections.abc import Sequence

from sqlmodel import col, select

from core.chart.sessions.record import add_session, waive_note
from core.vault.database import Db
from core.vault.tables import Session
from core.workflows.moving_in.notes.review import Filed, Note, Records
from core.workflows.moving_in.roster import real_clients


def records_in(db: Db) -> Records:
    clients = real_clients(db)
    return Records(clients, [each for each in _filed(db) if each.client_id in clients])


def save_notes(db: Db, notes: Sequence[Note]) -> int:
    """Saves each ticked note as a session that waits to be read. Returns how many were new."""
    held, added = {*_filed(db)}, 0
    for note in notes:
        if not (note.is_ticked and note.client_id and note.day):
            continue
        if Filed(note.client_id, note.day, note.entry.fingerprint) not in held:
            # The review has shown the user any other session that has these words.
            filed = (note.client_id, note.day, note.entry.turns)
            waive_note(db, add_session(db, *filed, kind=note.kind, again=True))
            added += 1
    return added


def _filed(db: Db) -> list[Filed]:
    sessions = select(Session.client_id, col(Session.day), Session.fingerprint)
    return [Filed(*row) for row in db.exec(sessions)]
