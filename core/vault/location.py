"""Where a vault's files are. Light enough to import before the unlock screen shows."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from core.vault.backup_names import backups_in
from models.home import home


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
    def parts(self) -> tuple[Path, ...]:
        return self.header, self.database, self.journal

    @property
    def erased(self) -> Path:
        """The file that lists the ids of what was erased, for a restore to leave out."""
        return self.folder / "vault.erased"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def tapes(self) -> Path:
        return self.folder / "sound"

    @property
    def replaced(self) -> Path:
        """The folder that holds each vault that a restore took the place of."""
        return self.folder / "replaced"

    @property
    def scratch(self) -> Path:
        """The folder in which copies of the vault are prepared."""
        return self.folder / ".thoughtline-scratch"

    @property
    def incoming(self) -> "Location":
        """A whole vault that is on its way to taking this one's place."""
        return Location(self.folder / ".thoughtline-incoming")

    def exists(self) -> bool:
        return any(part.exists() for part in (self.header, self.database, self.incoming.folder))

    def set_aside(self) -> list["Location"]:
        return [Location(file.parent) for file in self.replaced.glob(f"*/{self.database.name}")]

    def latest_backup(self) -> Path | None:
        return next(reversed(backups_in(self.backups)), None)

    def is_missing(self) -> bool:
        """Whether a vault was once opened here, and is not here now."""
        return not self.exists() and (self._marker.exists() or self.latest_backup() is not None)

    def remember(self) -> None:
        """Notes that there is a vault here, in a place that outlasts its disk being unplugged."""
        with suppress(OSError):
            self._marker.parent.mkdir(parents=True, exist_ok=True)
            self._marker.touch()

    @property
    def _marker(self) -> Path:
        name = hashlib.sha256(bytes(self.folder.absolute())).hexdigest()[:16]
        return platformdirs.user_config_path("Thoughtline") / "known-vaults" / name
