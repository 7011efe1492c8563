"""Writes and unpacks backup files.

A backup is a ZIP file of the vault's header and its database, which is already encrypted.
"""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.domain.dates import now
from core.domain.errors import Refusal
from core.vault import database, safe_files, schema
from core.vault.errors import Damaged
from core.vault.keys import Header
from core.vault.location import BACKUP_SUFFIX, Location, stamp


class BadBackup(Refusal):
    def __init__(self) -> None:
        super().__init__("That file is not a Thoughtline backup, or it is damaged.")


def before_migration(location: Location) -> Path:
    location.backups.mkdir(0o700, exist_ok=True)
    return location.backups / f"before-upgrade-{stamp(now())}{BACKUP_SUFFIX}"


def write(location: Location, key: bytes, file: Path) -> None:
    """Writes a backup file, which appears only after its copy of the vault has opened.

    Call it between transactions.
    """
    with safe_files.replacing(file) as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            for part in (location.header, location.database):
                archive.write(part, part.name)
        with unpacked(draft, location) as copy:
            require_opens(copy, key)


@contextmanager
def unpacked(file: Path, beside: Location) -> Iterator[Location]:
    copy = Location(beside.folder / "unpacked")
    shutil.rmtree(copy.folder, ignore_errors=True)
    copy.folder.mkdir(0o700)
    try:
        with zipfile.ZipFile(file) as archive:
            for part in (copy.header, copy.database):
                if archive.getinfo(part.name).compress_type != zipfile.ZIP_STORED:
                    raise BadBackup
                with safe_files.replacing(part) as draft, draft.open("wb") as stream:
                    shutil.copyfileobj(archive.open(part.name), stream)
    except (zipfile.BadZipFile, KeyError, EOFError, NotImplementedError, RuntimeError, ValueError):
        shutil.rmtree(copy.folder)
        raise BadBackup from None
    try:
        yield copy
    except Damaged:
        raise BadBackup from None
    finally:
        shutil.rmtree(copy.folder)


def require_opens(copy: Location, key: bytes) -> None:
    Header.from_bytes(copy.header.read_bytes())
    engine = database.connect(copy.database, key)
    try:
        with database.storage_faults():
            database.require_intact(engine, thoroughly=True)
            schema.is_behind(engine)  # Raises if this version could not read it.
    finally:
        engine.dispose()
