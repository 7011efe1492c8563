"""Writes and unpacks backup files.

A backup is a ZIP file of the vault's header and its database, which is already encrypted.
"""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.domain.errors import Refusal
from core.vault import database, safe_files, schema, staging
from core.vault.errors import Damaged
from core.vault.keys import Header
from core.vault.location import Location

_UNREADABLE = (zipfile.BadZipFile, KeyError, EOFError, RuntimeError, ValueError)


class BadBackup(Refusal):
    def __init__(self) -> None:
        super().__init__("That file is not a Thoughtline backup, or it is damaged.")


def write(location: Location, key: bytes, file: Path) -> None:
    """Writes a backup file, which appears only after its copy of the vault has opened.

    Call it between transactions.
    """
    with safe_files.replacing(file) as draft:
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            for part in (location.header, location.database):
                archive.write(part, part.name)
        with unpacked(draft, location) as copy:
            require_opens(copy, key)


@contextmanager
def unpacked(source: Path, beside: Location) -> Iterator[Location]:
    """Yields a staged copy of the vault in a backup file, or in a folder."""
    with staging.staged(beside) as copy:
        if source.is_dir():
            staging.copy(Location(source), copy)
        else:
            _extract(source, copy)
        if not (copy.header.exists() and copy.database.exists()):
            raise BadBackup
        try:
            yield copy
        except Damaged:
            raise BadBackup from None


def require_opens(copy: Location, key: bytes) -> None:
    Header.from_bytes(copy.header.read_bytes())
    with database.connected(copy.database, key) as engine:
        database.require_intact(engine, thoroughly=True)
        schema.is_behind(engine)  # Raises if this version could not read it.


def _extract(file: Path, copy: Location) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            for part in (copy.header, copy.database):
                if archive.getinfo(part.name).compress_type != zipfile.ZIP_STORED:
                    raise BadBackup
                part.touch(0o600)
                with part.open("wb") as stream:
                    shutil.copyfileobj(archive.open(part.name), stream)
    except _UNREADABLE:
        raise BadBackup from None
