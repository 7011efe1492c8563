"""A client's recordings: their consent, their session, and their deletion."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from sqlmodel import col, select

from core.domain.errors import Refusal
from core.domain.ids import new_id
from core.reading.speech.hints import hint_for
from core.vault import settings, tape_files
from core.vault.database import Db, fetch
from core.vault.tables import Client, Recording
from core.vault.tapes import Tape

DELETED_AT_SIGNING = "The sound is deleted when you sign the note."


class NoConsent(Refusal):
    def __init__(self) -> None:
        super().__init__("The client's consent to recording is not in their Details.")


@dataclass(frozen=True)
class RecordingView:
    id: str
    client_id: str
    day: date
    hint: str
    medication: str
    goes_at_signing: bool
    key: bytes = field(repr=False)

    def tape(self, folder: Path) -> Tape:
        return Tape(folder, self.id, self.key)

    @property
    def fate(self) -> str:
        return DELETED_AT_SIGNING if self.goes_at_signing else "The sound is kept, encrypted."


def note_consent(db: Db, client_id: str) -> None:
    client = fetch(db, Client, client_id)
    client.recording, client.recording_agreed_on = True, client.recording_agreed_on or date.today()


def require_consent(db: Db, client_id: str) -> None:
    if not fetch(db, Client, client_id).recording:
        raise NoConsent


def hint_about(db: Db, client_id: str | None, *, dictated: bool) -> str:
    """The speech model's hint. It tells nothing of a client who has not agreed to suggestions."""
    client = db.get(Client, client_id or "")
    if client is None or not client.suggestions:
        return hint_for(dictated=dictated)
    known = (client.name, client.medication, client.doctor, client.emergency_contact)
    return hint_for(*known, dictated=dictated)


def prepare(db: Db, client_id: str, day: date, *, is_own_voice: bool = False) -> RecordingView:
    """A recording that is not yet kept. Until it is, the next unlock deletes its tape."""
    if not is_own_voice:
        require_consent(db, client_id)
    row = Recording(id=new_id(), client_id=client_id, day=day, key=secrets.token_hex(32))
    settings.note(db, tape_files.SPENT, row.id, "")
    return _view(db, row)


def keep(db: Db, recording: RecordingView, session_id: str | None = None) -> RecordingView:
    if not session_id and waiting_for(db, recording.client_id):
        raise Refusal("This client has a recording to write up or discard first.")
    settings.forget(db, tape_files.SPENT, [recording.id])
    row = Recording(
        id=recording.id,
        client_id=recording.client_id,
        day=recording.day,
        key=recording.key.hex(),
        session_id=session_id,
    )
    db.add(row)
    return recording


def begin(db: Db, client_id: str) -> RecordingView:
    """The recording to go on with, or a new one."""
    require_consent(db, client_id)
    return waiting_for(db, client_id) or keep(db, prepare(db, client_id, date.today()))


def waiting(db: Db) -> list[RecordingView]:
    """The recordings that have not been written up."""
    return [_view(db, row) for row in _rows(db, session_id=None)]


def waiting_for(db: Db, client_id: str) -> RecordingView | None:
    return next((_view(db, row) for row in _rows(db, client_id=client_id, session_id=None)), None)


def recording_of(db: Db, session_id: str) -> RecordingView | None:
    return next((_view(db, row) for row in _rows(db, session_id=session_id)), None)


def attach(db: Db, recording_id: str, session_id: str) -> None:
    fetch(db, Recording, recording_id).session_id = session_id


def move_with(db: Db, session_id: str, client_id: str) -> None:
    for row in _rows(db, session_id=session_id):
        row.client_id = client_id


def discard(db: Db, /, **where: str | None) -> None:
    """Deletes the recordings with this `id`, `session_id` or `client_id`, and their tapes."""
    for row in _rows(db, **where):
        tape_files.note_spent(db, row.id)
        db.delete(row)
    db.flush()


def note_signed(db: Db, session_id: str) -> None:
    if (recording := recording_of(db, session_id)) and recording.goes_at_signing:
        discard(db, id=recording.id)


def _rows(db: Db, **where: str | None) -> Sequence[Recording]:
    return db.exec(select(Recording).filter_by(**where).order_by(col(Recording.id))).all()


def _view(db: Db, row: Recording) -> RecordingView:
    client = fetch(db, Client, row.client_id)
    goes = settings.load(db).sound_kept == "until_signed" and not client.legal_hold
    hint = hint_about(db, client.id, dictated=False)
    key = bytes.fromhex(row.key)
    return RecordingView(row.id, client.id, row.day, hint, client.medication, goes, key)
