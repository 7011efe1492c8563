"""Making, thinning and restoring backups."""

import tempfile
from collections.abc import Callable, Hashable
from datetime import datetime
from pathlib import Path

from core.domain.dates import now
from core.domain.errors import Refusal
from core.vault import audit, backup_file, copies, safe_files, settings
from core.vault.audit import Action
from core.vault.database import storage_faults
from core.vault.keys import Header
from core.vault.location import BACKUP_SUFFIX, Location, dated_backups, stamp
from core.vault.vault import Vault, sole_use

_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (3, lambda moment: moment),
    (7, lambda moment: moment.date()),
    (5, lambda moment: moment.isocalendar()[:2]),
    (12, lambda moment: (moment.year, moment.month)),
)


def back_up(vault: Vault, file: Path) -> None:
    copies.require_usable_target(vault.location, file)
    # Noted first, so that a restored vault still knows of the file that it came from.
    vault.run(copies.note_backup, file)
    vault.write_backup(file)
    vault.run(audit.log, Action.EXPORT, "backup")


def back_up_if_changed(vault: Vault) -> None:
    """Makes the automatic backup, if the vault has changed since the last or there is none.

    It goes beside the vault, and in the user's own folder if one is chosen.
    """
    chosen = vault.run(settings.load).backup_folder
    # Two vaults may share a folder, and neither may thin the other's backups.
    prefix = f"auto-{vault.tag}"
    name = f"{prefix}-{stamp(now())}{BACKUP_SUFFIX}"
    if not vault.run(audit.changed_since_backup) and vault.location.latest_backup():
        return
    with storage_faults():
        vault.location.backups.mkdir(0o700, exist_ok=True)
        vault.write_backup(vault.location.backups / name)
        thin(vault.location.backups, prefix)
    if chosen:
        if not Path(chosen).is_dir():
            raise Refusal("Your backup folder was not found, so the backup is on this disk only.")
        vault.run(copies.note_backup, Path(chosen, name))
        vault.write_backup(Path(chosen, name))
        thin(Path(chosen), prefix)
    vault.run(audit.log, Action.BACKUP, "automatic")


def thin(folder: Path, prefix: str) -> None:
    """Keep the last three, and the last of each of 7 days, 5 weeks and 12 months that have one."""
    made = dated_backups(folder, prefix)
    kept: set[Path] = set()
    for count, period in _KEPT:
        last_of_each = {period(made[file]): file for file in sorted(made, key=made.__getitem__)}
        kept.update(list(last_of_each.values())[-count:])
    for file in made.keys() - kept:
        file.unlink()


def restore(file: Path, location: Location, secret: str) -> Path | None:
    """Restores a backup, and returns the folder to which any vault that was there has moved."""
    if not file.is_file():
        raise Refusal("There is no backup file at that path.")
    with storage_faults(), sole_use(location), backup_file.unpacked(file, location) as copy:
        backup_file.require_opens(copy, Header.from_bytes(copy.header.read_bytes()).key(secret)[0])
        kept = _set_aside(location) if location.exists() else None
        copy.database.replace(location.database)
        copy.header.replace(location.header)
        safe_files.sync_folder(location.folder)
    return kept


def _set_aside(location: Location) -> Path:
    location.replaced.mkdir(0o700, exist_ok=True)
    kept = Path(tempfile.mkdtemp(prefix=f"{stamp(now())}-", dir=location.replaced))
    for part in (location.header, location.database, location.journal):
        if part.exists():
            part.replace(kept / part.name)
    safe_files.sync_folder(kept)
    return kept
