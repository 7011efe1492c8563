"""Keeps track of files that hold records, so that an erasure can list them."""

from collections.abc import Sequence
from pathlib import Path

from sqlmodel import col, or_, select

from core.domain.errors import Refusal
from core.vault import audit
from core.vault.audit import Action
from core.vault.database import Db, fetch
from core.vault.location import BACKUP_SUFFIX, Location
from core.vault.tables import Client, Copy


def require_usable_target(location: Location, file: Path) -> None:
    own = (location.header, location.database, location.journal)
    if file.resolve() in {part.resolve() for part in own}:
        raise Refusal("That is one of the vault's own files; choose another name.")
    if file.is_dir():
        raise Refusal("That is a folder; give the name of a file.")
    if not file.parent.is_dir():
        raise Refusal("The folder for that file does not exist.")


def note_backup(db: Db, file: Path) -> None:
    db.add(Copy(path=str(file.resolve())))


def note_export(db: Db, file: Path, subject: str, client_ids: Sequence[str]) -> None:
    for client_id in client_ids:
        db.add(Copy(client_id=client_id, path=str(file.resolve())))
    for client_id in client_ids or [None]:  # type: ignore[list-item]
        audit.log(db, Action.EXPORT, subject, client_id)


def holding(db: Db, location: Location, client_id: str) -> list[Path]:
    """The files that may hold the client's records.

    They are exports as they were saved, and backups that are still there or on a disk that is away.
    """
    added = fetch(db, Client, client_id).added_at.timestamp()
    rows = db.exec(
        select(Copy).where(or_(Copy.client_id == client_id, col(Copy.client_id).is_(None)))
    ).all()
    backups = {Path(row.path) for row in rows if row.client_id is None}
    backups |= {*location.backups.glob(f"*{BACKUP_SUFFIX}"), *location.replaced.glob("*/*.db")}
    exports = {Path(row.path) for row in rows if row.client_id}
    return sorted(
        exports
        | {file for file in backups if file.exists() and file.stat().st_mtime >= added}
        | {file for file in backups if not file.parent.exists()}
    )
