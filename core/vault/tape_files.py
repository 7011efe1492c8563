"""Where a tape's files are, and their deletion once its recording has gone."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.vault import settings
from core.vault.database import Db

SPENT = "spent tapes"
SOUND, WORDS = ".sound", ".words"


def file_of(folder: Path, tape_id: str, suffix: str) -> Path:
    return folder / f"{tape_id}{suffix}"


def note_spent(db: Db, tape_id: str) -> None:
    """Has the tape deleted once this transaction ends or, after a crash, at the next unlock."""
    settings.note(db, SPENT, tape_id, "")
    db.info.setdefault(SPENT, []).append(tape_id)


def delete(db: Db, folder: Path, ids: Iterable[str] | None = None) -> None:
    """Deletes these tapes, or all that are noted as spent. One that is in use stays noted."""
    for tape_id in settings.notes(db, SPENT) if ids is None else ids:
        with suppress(OSError):
            for suffix in (SOUND, WORDS):
                file_of(folder, tape_id, suffix).unlink(missing_ok=True)
            settings.forget(db, SPENT, [tape_id])
