"""Changes a vault's files all at once.

A new vault is prepared in the scratch folder. One rename then makes it the incoming vault, and
from that moment it is the vault: whoever next takes the lock finishes moving it into place.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from core.vault import safe_files
from core.vault.errors import InUse
from core.vault.location import Location


def sole_use(location: Location) -> ExitStack:
    """Takes the lock on the vault's folder, and returns the stack that holds it.

    The system drops this lock if the app dies, so a crash never leaves the vault shut.
    """
    location.folder.mkdir(0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            lock = filelock.FileLock(location.folder / "vault.lock", 0, 0o600, thread_local=False)
            held.enter_context(lock)
        except filelock.Timeout:
            raise InUse from None
        _move_in(location)
        shutil.rmtree(location.scratch, ignore_errors=True)
        return held.pop_all()


@contextmanager
def staged(beside: Location) -> Iterator[Location]:
    """Yields an empty place for a vault, on the same disk. What is left in it is deleted."""
    beside.scratch.mkdir(0o700, exist_ok=True)
    place = Path(tempfile.mkdtemp(dir=beside.scratch))
    try:
        yield Location(place)
    finally:
        shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):  # Another place is still in use.
            beside.scratch.rmdir()


def copy(source: Location, target: Location) -> None:
    """Copies whichever of its files a vault has. Call it between transactions."""
    for part in filter(Path.exists, source.parts):
        (made := target.folder / part.name).touch(0o600)
        shutil.copyfile(part, made)


def settle(prepared: Location, folder: Path) -> None:
    """Gives a staged vault's folder a lasting name, once its files are safely on the disk."""
    for part in filter(Path.exists, prepared.parts):
        safe_files.sync(part)
    safe_files.sync_folder(prepared.folder)
    prepared.folder.rename(folder)
    safe_files.sync_folder(folder.parent)


def install(prepared: Location, location: Location) -> None:
    """Puts a staged vault in place of whatever is there."""
    settle(prepared, location.incoming.folder)
    _move_in(location)


def _move_in(location: Location) -> None:
    incoming = location.incoming
    if not incoming.folder.exists():
        return
    if incoming.database.exists():
        location.journal.unlink(missing_ok=True)  # It belongs to the database that is leaving.
        incoming.database.replace(location.database)
    if incoming.header.exists():
        incoming.header.replace(location.header)
    safe_files.sync_folder(location.folder)
    shutil.rmtree(incoming.folder)
