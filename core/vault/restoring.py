"""Puts a backup, or a vault that was set aside, in the vault's place."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Engine
from sqlmodel import col, select

from core.domain.errors import Refusal
from core.vault import audit, backup_file, database, erased, schema, staging
from core.vault.audit import Action
from core.vault.backup_names import STAMP
from core.vault.database import Db, storage_faults
from core.vault.errors import StorageFault
from core.vault.keys import Header
from core.vault.location import Location
from core.vault.tables import Client, Copy

_OTHER_SECRETS = (
    "The vault now opens only with the passphrase and recovery key that this backup had; change "
    "them under Settings › Security."
)


@dataclass(frozen=True)
class Restored:
    """What a restore did. `left_out` names the clients in the backup who have since been erased."""

    set_aside: Path | None
    left_out: list[str]
    has_other_secrets: bool

    @property
    def remarks(self) -> list[str]:
        remarks = [_OTHER_SECRETS] if self.has_other_secrets else []
        if self.left_out:
            remarks.append(f"Left out, since they were erased: {', '.join(self.left_out)}.")
        return remarks


def restore(source: Path, location: Location, secret: str) -> Restored:
    """Restores a backup file, or the vault that a folder holds or that a file is part of."""
    if source in Location(source.parent).parts:
        source = source.parent
    if not source.exists():
        raise Refusal("There is no backup file at that path.")
    with (
        storage_faults(),
        staging.sole_use(location),
        backup_file.unpacked(source, location) as copy,
    ):
        header = copy.header.read_bytes()
        key, _ = Header.from_bytes(header).key(secret)
        backup_file.require_opens(copy, key)
        with database.connected(copy.database, key) as engine:
            left_out = _bring_up_to_date(engine, location, _files_known_to(location, key))
        has_other_secrets = location.header.exists() and location.header.read_bytes() != header
        kept = _set_aside(location) if location.exists() else None
        staging.install(copy, location)
    return Restored(kept, left_out, has_other_secrets)


def _files_known_to(location: Location, key: bytes) -> list[Copy]:
    """The files that the present vault knows were saved, if it opens with the backup's key."""
    with (
        suppress(StorageFault),
        database.connected(location.database, key) as engine,
        Db(engine) as db,
    ):
        return [Copy(**row.model_dump()) for row in db.exec(select(Copy))]
    return []


def _bring_up_to_date(engine: Engine, location: Location, files: list[Copy]) -> list[str]:
    """Upgrades the restored database, and tells it of what has been erased and saved since.

    Returns the names of the clients whom that takes out.
    """
    schema.migrate(engine)
    erased_ids = erased.listed_at(location)
    with Db(engine) as db, db.begin():
        found = db.exec(select(Client.id, Client.name).where(col(Client.id).in_(erased_ids))).all()
        erased.purge(db.connection(), erased_ids)
        if location.erased.exists():
            erased.pardon(db, {*erased.ids_in(db)} - {*erased_ids})
        erased.note(db, erased_ids)
        clients = {None, *db.exec(select(Client.id))}
        for file in files:
            if file.client_id in clients:
                db.merge(file)
        audit.log(db, Action.RESTORE, "backup")
        for client_id, _ in found:
            audit.log(db, Action.ERASE, "client", client_id)
    return [name for _, name in found]


def _set_aside(location: Location) -> Path:
    """Copies the vault into its own folder, so that it is whole in one place at every moment."""
    location.replaced.mkdir(0o700, exist_ok=True)
    with staging.staged(location) as copy:
        kept = location.replaced / f"{datetime.now():{STAMP}}-{copy.folder.name}"
        staging.copy(location, copy)
        staging.settle(copy, kept)
    return kept
