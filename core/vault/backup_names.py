"""The names of the backups that the app makes, which put them in order whatever the clock says."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

BACKUP_SUFFIX = ".thoughtline"
STAMP = "%Y-%m-%d-%H%M%S"
AUTOMATIC, BEFORE_UPGRADE = "auto", "before-upgrade"
_NAME = re.compile(
    rf"({AUTOMATIC}|{BEFORE_UPGRADE})(?:-([0-9a-f]{{8}}))?(?:-r([0-9a-f]+))?(?:-n(\d+))?"
    rf"-(\d{{4}}-\d\d-\d\d-\d{{6}}){re.escape(BACKUP_SUFFIX)}"
)


@dataclass(frozen=True)
class BackupName:
    """The parts of a backup's name.

    `tag` tells one vault's backups from another's in a shared folder. Each restore starts a new
    `series`. `number` counts up; it is 0 in a name from format 1.
    """

    kind: str
    tag: str
    series: str
    number: int
    made: datetime

    @classmethod
    def of(cls, file: Path) -> "BackupName | None":
        if (name := _NAME.fullmatch(file.name)) is None:
            return None
        kind, tag, series, number, made = name.groups("")
        return cls(kind, tag, series, int(number or 0), datetime.strptime(made, STAMP))

    def __str__(self) -> str:
        series = self.series and f"r{self.series}"
        parts = (self.kind, self.tag, series, f"n{self.number:06}", self.made.strftime(STAMP))
        return "-".join(filter(None, parts)) + BACKUP_SUFFIX


def backups_in(folder: Path) -> dict[Path, BackupName]:
    """The backups that the app has made in a folder, oldest first."""
    files = folder.iterdir() if folder.exists() else ()
    names = {file: name for file in files if (name := BackupName.of(file))}
    return dict(sorted(names.items(), key=lambda item: (item[1].number, item[1].made)))


def next_name(kind: str, tag: str, series: str, *folders: Path) -> str:
    taken = (name.number for folder in folders for name in backups_in(folder).values())
    return str(BackupName(kind, tag, series, max(taken, default=0) + 1, datetime.now()))


def made_at(file: Path) -> datetime:
    name = BackupName.of(file)
    return name.made if name else datetime.fromtimestamp(file.stat().st_mtime)
