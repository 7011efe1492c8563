"""Where a vault's files are. Light enough to import before the unlock screen shows."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from models.home import home

BACKUP_SUFFIX = ".thoughtline"
_STAMP = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True)
class Location:
    folder: Path

    @classmethod
    def default(cls) -> "Location":
        return cls(home() / "vault")

    @property
    def header(self) -> Path:
        return self.folder / "vault.json"

    @property
    def database(self) -> Path:
        return self.folder / "records.db"

    @property
    def journal(self) -> Path:
        return self.folder / "records.db-journal"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def replaced(self) -> Path:
        """The folder that holds each vault that a restore took the place of."""
        return self.folder / "replaced"

    def exists(self) -> bool:
        return self.header.exists() or self.database.exists()

    def latest_backup(self) -> Path | None:
        return max(dated_backups(self.backups), default=None, key=lambda file: file.stat().st_mtime)


def stamp(moment: datetime) -> str:
    return moment.strftime(_STAMP)


def dated_backups(folder: Path, prefix: str = "") -> dict[Path, datetime]:
    """Automatic backups, by the time in their names."""
    pattern = re.compile(rf".*-(\d{{4}}-\d\d-\d\d-\d{{6}}){BACKUP_SUFFIX}")
    names = ((file, pattern.fullmatch(file.name)) for file in folder.glob(f"{prefix}*"))
    return {
        file: datetime.strptime(name[1], _STAMP)
        for file, name in names
        if name and not file.name.startswith(".")
    }
