"""Keeps track of the files that the user has saved, so that an erasure can list them."""

import os
from collections.abc import Sequence
from pathlib import Path

from sqlmodel import col, delete, select

from core.domain.errors import Refusal
from core.vault import audit
from core.vault.audit import Action
from core.vault.backup_names import BackupName
from core.vault.database import Db
from core.vault.location import Location
from core.vault.safe_files import open_draft_of
from core.vault.tables import Copy


def require_usable_target(file: Path, *, force: bool) -> None:
    """Refuses a file that may not be written. With `force`, an ordinary one may be replaced."""
    target = file.resolve()
    beside = Location(target.parent)
    # Some disks ignore letter case.
    if beside.exists() and target.name.lower().startswith(("vault.", beside.database.name)):
        raise Refusal("That is one of a vault's own files; choose another name.")
    if BackupName.of(target):
        raise Refusal("That is the name of an automatic backup; choose another.")
    if target.is_dir():
        raise Refusal("That is a folder; give the name of a file.")
    if not target.parent.is_dir():
        raise Refusal("The folder for that file does not exist.")
    if target.exists() and not force:
        raise Refusal("That file exists already; choose another name, or give --force.")


def note_backup(db: Db, file: Path) -> None:
    db.add(Copy(path=str(file.resolve())))


def forget(db: Db, files: Sequence[Path]) -> None:
    db.exec(delete(Copy).where(col(Copy.path).in_([str(file) for file in files])))


def note_export(db: Db, file: Path, subject: str, client_ids: Sequence[str]) -> None:
    for client_id in client_ids:
        db.add(Copy(client_id=client_id, path=str(file.resolve())))
    for client_id in client_ids or [None]:  # type: ignore[list-item]
        audit.log(db, Action.EXPORT, subject, client_id)


def note_move(db: Db, first_id: str, client_id: str, session_id: str) -> None:
    """Notes that the files saved since a session began may hold words of its new client's."""
    before_client = col(Copy.client_id).is_(None) & (col(Copy.id) < client_id)
    since = select(Copy.path).where(
        Copy.id > session_id, (col(Copy.client_id) == first_id) | before_client
    )
    paths = {*db.exec(since)}
    db.add_all(
        Copy(client_id=client_id, path=path) for path in paths if not BackupName.of(Path(path))
    )


def backups_since(db: Db, row_id: str = "") -> set[Path]:
    """Every backup that was written outside the vault's folder after the row was made."""
    later = select(Copy.path).where(col(Copy.client_id).is_(None), Copy.id > row_id)
    return set(map(Path, db.exec(later)))


def own_backups(db: Db, since: str = "") -> set[Path]:
    """The backups that the user saved, which are still there or on a disk that is away."""
    saved = (file for file in backups_since(db, since) if not BackupName.of(file))
    return {
        file for file in saved if os.access(file, os.F_OK) or not os.access(file.parent, os.R_OK)
    }


def holding(db: Db, client_id: str) -> set[Path]:
    """The exports and backups that the user saved, and that may hold the client's records."""
    exports = {*map(Path, db.exec(select(Copy.path).where(Copy.client_id == client_id)))}
    left_by_a_kill = (draft for file in exports if os.access(draft := open_draft_of(file), os.F_OK))
    return {*exports, *left_by_a_kill, *own_backups(db, client_id)}
