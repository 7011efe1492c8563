"""An open vault: the key, the connection, and the right to be its only user."""

import hmac
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from sqlmodel import func, select

from core.domain import ids
from core.domain.errors import Refusal
from core.vault import (
    audit,
    backup_file,
    copies,
    database,
    erased,
    legal_hold,
    pages,
    schema,
    staging,
    tape_files,
    upkeep,
)
from core.vault.audit import Action
from core.vault.backup_names import BEFORE_UPGRADE, next_name
from core.vault.database import Db, storage_faults
from core.vault.errors import Damaged, ReadOnly, StorageFault
from core.vault.keys import Header, tag_of
from core.vault.location import Location
from core.vault.tables import ORDERED_BY_ID

P = ParamSpec("P")
T = TypeVar("T")


class Vault:
    """An open vault. One that cannot be written to is read through a copy, and refuses changes."""

    def __init__(self, location: Location, files: Location, key: bytes, held: ExitStack) -> None:
        self.location, self.read_only, self.recovered = location, files != location, False
        self._files, self._held = files, held
        # The first page that unlocking left to be checked, and whether a check has since failed.
        self.unchecked_from: int | None = None
        self.is_damaged = False
        self._use(key)
        held.callback(lambda: self._engine.dispose())

    @classmethod
    def create(cls, location: Location, passphrase: str, recovery_key: str) -> "Vault":
        key = secrets.token_bytes(32)
        header = Header.around(key, passphrase, recovery_key)
        with storage_faults(), staging.sole_use(location) as held:
            if location.exists():
                raise Refusal("There is already a vault in that folder.")
            with staging.staged(location) as new:
                for part in (new.header, new.database):
                    part.touch(0o600)
                new.header.write_bytes(header.to_bytes())
                with database.connected(new.database, key) as engine:
                    schema.migrate(engine)
                staging.install(new, location)
            vault = cls(location, location, key, held)
            # The backups of a vault that was lost may still be here, and still to be restored.
            vault.run(erased.note, erased.listed_at(location))
            vault.run(audit.log, Action.UNLOCK, "new vault")
            vault._held = held.pop_all()
        return vault

    @classmethod
    def open(cls, location: Location, secret: str) -> "Vault":
        """Unlocks a vault with the passphrase or the recovery key, and upgrades it if need be.

        Only its first pages are checked now, unless it is to be upgraded. Any other is checked
        whenever it is read, and all of them in each backup.
        """
        if not location.exists():
            raise Refusal("There is no vault in that folder; plug in its disk, or create one.")
        with storage_faults(), ExitStack() as held:
            files = _files_to_use(location, held)
            if not (files.header.exists() and files.database.exists()):
                raise Damaged
            key, recovered = Header.from_bytes(files.header.read_bytes()).key(secret)
            vault = cls(location, files, key, held)
            vault.recovered = recovered
            vault._check_first_pages()
            if schema.is_behind(vault._engine):
                database.require_intact(vault._engine)
                files.backups.mkdir(0o700, exist_ok=True)
                name = next_name(BEFORE_UPGRADE, vault.tag, "", files.backups)
                backup_file.write(files, key, files.backups / name)
                schema.migrate(vault._engine)
            vault.run(_continue_ids)
            vault.run(audit.log, Action.UNLOCK, "recovery key" if recovered else "passphrase")
            vault.run(tape_files.delete, files.tapes)
            vault.keep_copies_up()
            vault._held = held.pop_all()
        return vault

    def run(self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Runs a use case in one transaction. When this returns, its changes are on the disk."""
        with self._session() as db, db.begin():
            changed = audit.log_changes(db)
            result = use_case(db, *args, **kw)
            db.flush()
            if changed and self.read_only:
                raise ReadOnly
            spent = db.info.get(tape_files.SPENT)
        if spent:
            self.run(tape_files.delete, self.location.tapes, spent)
        return result

    def rehearse(
        self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        """What a use case would return. Nothing that it changes is kept."""
        with self._session() as db:
            return use_case(db, *args, **kw)

    def change_secrets(self, secret: str, passphrase: str | None, recovery_key: str) -> list[Path]:
        """Encrypts the vault and its copies again, under a new key that only the new secrets open.

        With no passphrase, the present one is kept. Returns the copies that the old secrets
        may still open.
        """
        if self.read_only:
            raise ReadOnly
        key = secrets.token_bytes(32)
        with storage_faults(), staging.staged(self.location) as new:
            _, recovered = Header.from_bytes(self.location.header.read_bytes()).key(secret)
            header = Header.around(key, passphrase or ("" if recovered else secret), recovery_key)
            self.run(upkeep.keep_key, self._key)
            staging.copy(self.location, new)
            database.change_key(new.database, self._key, key)
            new.header.write_bytes(header.to_bytes())
            backup_file.require_opens(new, key)
            self._engine.dispose()
            try:
                staging.install(new, self.location)
            except BaseException:
                self.close()  # The next unlock settles which of the two is the vault.
                raise
        self._use(key)
        self.run(audit.log, Action.CHANGE, audit.NEW_SECRETS)
        return sorted({*self.keep_copies_up(), *self.run(copies.own_backups)})

    def keep_copies_up(self) -> list[Path]:
        """Carries an erasure or a new key through to the copies. Returns those out of reach."""
        if self.read_only:
            return []
        standard = self.run(upkeep.standard_of, self.location, self._key)
        with storage_faults():
            erased.list_at(self.location, standard.erased)
        if standard.asks_nothing:
            return []
        waiting, out_of_reach = self.run(upkeep.work_left, standard)
        for copy in waiting:
            outcome = upkeep.bring_up_to(standard, copy)
            out_of_reach += [] if outcome.reached else [copy]
            if outcome.settled:
                self.run(upkeep.note_outcome, standard, copy, outcome.path)
        return out_of_reach

    def write_backup(self, file: Path) -> None:
        if self.is_damaged:
            raise Damaged
        try:
            backup_file.write(self._files, self._key, file)
        except backup_file.BadBackup:
            self.verify()  # A bad copy is most likely a true copy of a damaged vault.
            raise Refusal("The backup did not read back whole; try another disk.") from None
        standard = self.run(upkeep.standard_of, self.location, self._key)
        self.run(upkeep.note_settled, standard, file.resolve())

    def verify(self) -> None:
        with storage_faults():
            database.require_intact(self._engine, thoroughly=True)
        if not self.run(audit.is_unbroken):
            raise Refusal("The vault's records are intact, but its audit log has been altered.")

    def read_stretch(self, first: int) -> pages.Stretch:
        with storage_faults():
            return pages.read_stretch(self._files.database, self._key, first)

    def cipher(self) -> AESGCM:
        """A cipher for what must outlast a lock in memory, which only this vault gives again."""
        return AESGCM(hmac.digest(self._key, b"memory", "sha256"))

    def close(self) -> None:
        self._held.close()
        # The engine's connector holds the key too.
        self._key = b""
        self.__dict__.pop("_engine", None)

    def _check_first_pages(self) -> None:
        database.require_readable(self._engine)
        if self._files.database.stat().st_size % pages.PAGE_BYTES:
            raise Damaged
        (stretch := self.read_stretch(1)).require_intact()
        self.unchecked_from = stretch.following

    def _use(self, key: bytes) -> None:
        self._key, self.tag = key, tag_of(key)
        self._engine = database.connect(self._files.database, key)

    @contextmanager
    def _session(self) -> Iterator[Db]:
        if not self._key:
            raise Refusal("The vault is locked.")
        try:
            with storage_faults(), Db(self._engine) as db:
                legal_hold.enforce(db)
                yield db
        except StorageFault:
            # A disk that comes back, or a file that a sync tool put back, needs a new connection.
            self._engine.dispose()
            raise


def _files_to_use(location: Location, held: ExitStack) -> Location:
    """The vault's own files, under lock, or a passing copy of those that cannot be written to."""
    present = filter(Path.exists, (location.folder, location.database))
    if all(os.access(path, os.W_OK) for path in present):
        held.enter_context(staging.sole_use(location))
        return location
    copy = Location(Path(held.enter_context(tempfile.TemporaryDirectory())))
    staging.copy(location, copy)
    return copy


def _continue_ids(db: Db) -> None:
    ids.continue_after(db.scalar(select(func.max(table.id))) or "" for table in ORDERED_BY_ID)
