"""Making and thinning backups."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path

from core.domain.errors import Refusal
from core.vault import audit, copies, settings, upkeep
from core.vault.audit import Action
from core.vault.backup_names import AUTOMATIC, BackupName, backups_in, next_name
from core.vault.database import storage_faults
from core.vault.vault import Vault

_KEPT: tuple[tuple[int, Callable[[BackupName], Hashable]], ...] = (
    (3, lambda name: name),
    (7, lambda name: name.made.date()),
    (5, lambda name: name.made.isocalendar()[:2]),
    (12, lambda name: (name.made.year, name.made.month)),
)


def back_up(vault: Vault, file: Path, *, force: bool = False) -> None:
    copies.require_usable_target(file, force=force)
    # Noted first, so that a restored vault still knows of the file that it came from.
    vault.run(copies.note_backup, file)
    vault.write_backup(file)
    vault.run(audit.log, Action.EXPORT, "backup")


def back_up_if_changed(vault: Vault) -> None:
    """Makes the automatic backup, if the vault has changed since the last or there is none.

    It goes beside the vault, and in the user's own folder if one is chosen.
    """
    own = vault.location.backups
    vault.keep_copies_up()
    if vault.read_only or (vault.location.latest_backup() and not vault.run(audit.needs_backup)):
        return
    chosen, series = vault.run(settings.load).backup_folder, vault.run(audit.last_restore)
    is_there = bool(chosen) and os.access(chosen, os.R_OK | os.W_OK)
    name = next_name(AUTOMATIC, vault.tag, series, own, Path(chosen) if is_there else own)
    with storage_faults():
        own.mkdir(0o700, exist_ok=True)
        vault.write_backup(own / name)
        vault.run(upkeep.note_deleted, thin(own, vault.tag, series))
    if chosen:
        if not is_there:
            raise Refusal("Your backup folder was not found, so the backup is on this disk only.")
        vault.write_backup(Path(chosen, name))
        vault.run(copies.note_backup, Path(chosen, name))
        vault.run(upkeep.note_deleted, thin(Path(chosen), vault.tag, series))
    vault.run(audit.log, Action.BACKUP, "automatic")


def thin(folder: Path, tag: str, series: str) -> list[Path]:
    """Keeps the last three, and the last of each of 7 days, 5 weeks and 12 months that have one.

    It leaves another vault's backups alone, and those from before a restore. Returns the rest.
    """
    names = {
        file: name
        for file, name in backups_in(folder).items()
        if (name.kind, name.tag, name.series) == (AUTOMATIC, tag, series)
    }
    kept: set[Path] = set()
    for count, period in _KEPT:
        last_of_each: dict[Hashable, Path] = {}
        for file in reversed(names):
            last_of_each.setdefault(period(names[file]), file)
        kept.update(list(last_of_each.values())[:count])
    deleted = [file.resolve() for file in names.keys() - kept]
    for file in deleted:
        file.unlink()
    upkeep.drop_drafts(folder, {tag})
    return deleted
