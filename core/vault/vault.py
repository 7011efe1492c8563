"""An open vault: the key, the connection, and the right to be its only user."""

import hmac
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import filelock

from core.domain.errors import Refusal
from core.vault import audit, backup_file, database, safe_files, schema
from core.vault.audit import Action
from core.vault.database import Db, storage_faults
from core.vault.errors import Damaged, InUse
from core.vault.keys import Header
from core.vault.location import Location

P = ParamSpec("P")
T = TypeVar("T")


class Vault:
    def __init__(self, location: Location, key: bytes, held: ExitStack) -> None:
        self.location = location
        # Tells this vault's backups from another's, and says nothing of the key.
        self.tag = hmac.digest(key, b"tag", "sha256").hex()[:8]
        self.recovered = False
        self._key = key
        self._engine = database.connect(location.database, key)
        self._held = held
        held.callback(self._engine.dispose)

    @classmethod
    def create(cls, location: Location, passphrase: str, recovery_key: str) -> "Vault":
        key = secrets.token_bytes(32)
        header = Header.around(key, passphrase, recovery_key)
        with storage_faults(), sole_use(location) as held:
            if location.exists():
                raise Refusal("There is already a vault in that folder.")
            with safe_files.replacing(location.database) as draft:
                engine = database.connect(draft, key)
                schema.migrate(engine)
                engine.dispose()
                safe_files.write_privately(location.header, header.to_bytes())
            vault = cls(location, key, held.pop_all())
        vault.run(audit.log, Action.UNLOCK, "new vault")
        return vault

    @classmethod
    def open(cls, location: Location, secret: str) -> "Vault":
        """Unlocks a vault with the passphrase or the recovery key, and upgrades it if need be."""
        if not location.exists():
            raise Refusal("There is no vault in that folder; create one first.")
        with storage_faults(), sole_use(location) as held:
            if not (location.header.exists() and location.database.exists()):
                raise Damaged
            key, recovered = Header.from_bytes(location.header.read_bytes()).key(secret)
            vault = cls(location, key, held)
            vault.recovered = recovered
            database.require_intact(vault._engine)
            if schema.is_behind(vault._engine):
                backup_file.write(location, key, backup_file.before_migration(location))
                schema.migrate(vault._engine)
            used = "recovery key" if recovered else "passphrase"
            vault.run(audit.log, Action.UNLOCK, used)
            vault._held = held.pop_all()
        return vault

    def run(self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Runs a use case in one transaction. When this returns, its changes are on the disk."""
        with storage_faults(), self._session() as db, db.begin():
            audit.log_changes(db)
            return use_case(db, *args, **kw)

    def rehearse(
        self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        """What a use case would return. Nothing that it changes is kept."""
        with storage_faults(), self._session() as db:
            return use_case(db, *args, **kw)

    def change_passphrase(self, secret: str, passphrase: str) -> None:
        self._rewrap(secret, lambda header: header.with_passphrase(self._key, passphrase))
        self.run(audit.log, Action.CHANGE, "passphrase")

    def change_recovery_key(self, secret: str, recovery_key: str) -> None:
        self._rewrap(secret, lambda header: header.with_recovery_key(self._key, recovery_key))
        self.run(audit.log, Action.CHANGE, "recovery key")

    def write_backup(self, file: Path) -> None:
        try:
            backup_file.write(self.location, self._key, file)
        except backup_file.BadBackup:
            self.verify()  # A bad copy is most likely a true copy of a damaged vault.
            raise Refusal("The backup did not read back whole; try another disk.") from None

    def verify(self) -> None:
        with storage_faults():
            database.require_intact(self._engine, thoroughly=True)
        if not self.run(audit.is_unbroken):
            raise Refusal("The vault's records are intact, but its audit log has been altered.")

    def close(self) -> None:
        self._held.close()
        # The engine's connector holds the key too.
        self._key = b""
        self.__dict__.pop("_engine", None)

    def _session(self) -> Db:
        if not self._key:
            raise Refusal("The vault is locked.")
        return Db(self._engine)

    def _rewrap(self, secret: str, change: Callable[[Header], Header]) -> None:
        with storage_faults():
            header = Header.from_bytes(self.location.header.read_bytes())
            header.key(secret)
            safe_files.write_privately(self.location.header, change(header).to_bytes())


def sole_use(location: Location) -> ExitStack:
    """Takes the lock on the vault's folder, and returns the stack that holds it.

    The system drops this lock if the app dies, so a crash never leaves the vault shut.
    """
    location.folder.mkdir(0o700, parents=True, exist_ok=True)
    held = ExitStack()
    try:
        lock = filelock.FileLock(location.folder / "vault.lock", 0, 0o600, thread_local=False)
        held.enter_context(lock)
    except filelock.Timeout:
        raise InUse from None
    return held
