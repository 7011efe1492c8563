"""Adds a sound file to a client's record as a session, with its tape."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from core.chart import recordings
from core.domain.errors import Refusal
from core.domain.turns import Turn
from core.text.transcripts.reading import Reading
from core.vault import tape_files
from core.vault.database import Db
from core.vault.vault import Vault
from desktop.cli.cast import Cast
from desktop.cli.output import tell
from desktop.cli.sound_files import heard_on_tape

_HOW_TO_AGREE = "Give --recording-agreed if they have agreed, or --recap if only you speak."


def import_sound(
    vault: Vault,
    client_id: str,
    day: date,
    file: Path,
    cast: Cast,
    save: Callable[[Db, Sequence[Turn]], str],
) -> tuple[Reading, str]:
    try:
        recording = vault.run(recordings.prepare, client_id, day, is_own_voice=cast.is_recap)
    except recordings.NoConsent as refusal:
        raise Refusal(f"{refusal} {_HOW_TO_AGREE}") from None

    def save_both(db: Db) -> str:
        recordings.keep(db, recording, session_id := save(db, reading.turns))
        return session_id

    try:
        hint = vault.run(recordings.hint_about, client_id, dictated=cast.may_be_dictated)
        heard = heard_on_tape(file, recording.tape(vault.location.tapes), hint)
        reading = cast.known_reading(file, heard)
        session_id = vault.run(save_both)
    finally:
        vault.run(tape_files.delete, vault.location.tapes)
    tell(f"{recording.fate} Your own file is not touched, and is not encrypted.")
    return reading, session_id
