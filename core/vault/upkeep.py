"""Keeps every copy that the app manages under today's secrets, and free of erased clients.

Those copies are the automatic backups, and the vaults that a restore set aside. The vault notes
each one as it is finished, so work that a kill or an absent disk held up is taken up later.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.ids import key_of
from core.vault import backup_file, copies, database, erased, safe_files, settings, staging
from core.vault.backup_file import BadBackup
from core.vault.backup_names import BackupName, backups_in
from core.vault.database import Db, storage_faults
from core.vault.errors import Damaged, TooNew
from core.vault.keys import tag_of
from core.vault.location import Location

_FORMER_KEYS, _KEPT_UP = "former keys", "kept up"


@dataclass(frozen=True)
class Standard:
    """What every copy is held to. `keys` has today's first."""

    location: Location
    keys: list[bytes]
    erased: list[str]

    @cached_property
    def digest(self) -> str:
        return key_of(tag_of(self.keys[0]), self.erased)

    @property
    def asks_nothing(self) -> bool:
        return not (self.keys[1:] or self.erased)


@dataclass(frozen=True)
class Outcome:
    """What became of a copy. One that is not `settled` is tried again next time."""

    path: Path
    reached: bool
    settled: bool = True


def keep_key(db: Db, key: bytes) -> None:
    """Keeps a key that is about to be replaced, to open the copies that are still under it."""
    settings.note(db, _FORMER_KEYS, tag_of(key), key.hex())


def standard_of(db: Db, location: Location, key: bytes) -> Standard:
    former = [bytes.fromhex(each) for each in settings.notes(db, _FORMER_KEYS).values()]
    return Standard(location, list(dict.fromkeys([key, *former])), erased.ids_in(db))


def note_settled(db: Db, standard: Standard, copy: Path) -> None:
    if not standard.asks_nothing:
        settings.note(db, _KEPT_UP, str(copy), standard.digest)


def note_outcome(db: Db, standard: Standard, was: Path, now: Path) -> None:
    if now != was:
        note_deleted(db, [was])
        copies.note_backup(db, now)
    note_settled(db, standard, now)


def note_deleted(db: Db, files: list[Path]) -> None:
    settings.forget(db, _KEPT_UP, map(str, files))
    copies.forget(db, files)


def work_left(db: Db, standard: Standard) -> tuple[list[Path], list[Path]]:
    """The copies that fall short of the standard, and the folders that have some out of sight."""
    location, done = standard.location, settings.notes(db, _KEPT_UP)
    written = {file for file in copies.backups_since(db) if BackupName.of(file)}
    chosen = settings.load(db).backup_folder
    folders = {
        location.backups,
        *(file.parent for file in written),
        *([Path(chosen)] if chosen else []),
    }
    found, away = [vault.folder.resolve() for vault in location.set_aside()], set[Path]()
    for folder in {each.resolve() for each in folders}:
        try:
            drop_drafts(folder, {"", *map(tag_of, standard.keys)})
            found += backups_in(folder)
        except OSError:
            away.add(folder)
    # Thinning forgets what it deletes, so a numbered backup that is not found is on another disk.
    unseen = (file for file in written - {*found} if done.get(str(file)) != standard.digest)
    away |= {f.parent for f in unseen if (name := BackupName.of(f)) and name.number}
    return [copy for copy in found if done.get(str(copy)) != standard.digest], sorted(away)


def bring_up_to(standard: Standard, copy: Path) -> Outcome:
    """Rewrites a copy, unless it is damaged or under secrets that this vault never had."""
    try:
        with storage_faults():
            rewrite = _rewrite_vault if copy.is_dir() else _rewrite_backup
            return Outcome(rewrite(standard, copy), reached=True)
    except (Refusal, OSError) as error:
        return Outcome(copy, reached=False, settled=isinstance(error, BadBackup | TooNew))


def drop_drafts(folder: Path, tags: set[str]) -> None:
    """Deletes what a kill left of the automatic backups that have these tags."""
    for draft in folder.glob(safe_files.draft_of(Path("*")).name):
        name = BackupName.of(Path(draft.stem.removeprefix(".")))
        if name and name.tag in tags:
            draft.unlink()


def _rewrite_backup(standard: Standard, file: Path) -> Path:
    name = BackupName.of(file)
    if name is None or name.tag not in ("", *map(tag_of, standard.keys)):
        raise BadBackup
    renamed = file.with_name(str(replace(name, tag=tag_of(standard.keys[0]))))
    with backup_file.unpacked(file, standard.location) as copy:
        if not _conform(standard, copy):
            return file
        backup_file.write(copy, standard.keys[0], renamed)
    if renamed != file:
        file.unlink()
    return renamed


def _rewrite_vault(standard: Standard, folder: Path) -> Path:
    vault = Location(folder)
    with staging.sole_use(vault), backup_file.unpacked(folder, vault) as copy:
        if _conform(standard, copy):
            backup_file.require_opens(copy, standard.keys[0])
            staging.install(copy, vault)
    return folder


def _conform(standard: Standard, copy: Location) -> bool:
    """Brings a staged copy up to the standard, and returns whether that changed it."""
    key = next((key for key in standard.keys if _opens(copy, key)), None)
    if key is None:
        raise BadBackup
    with database.connected(copy.database, key) as engine, engine.begin() as connection:
        is_changed = erased.purge(connection, standard.erased)
    if key != standard.keys[0]:
        database.change_key(copy.database, key, standard.keys[0])
    header = standard.location.header.read_bytes()
    is_changed |= header != copy.header.read_bytes()
    copy.header.write_bytes(header)
    return is_changed


def _opens(copy: Location, key: bytes) -> bool:
    try:
        with database.connected(copy.database, key) as engine:
            database.require_readable(engine)
    except Damaged:
        return False
    return True
