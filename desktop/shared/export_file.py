"""A file that is exported, from the window or the command line: its making, name and saving."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.chart.clients import client_view
from core.vault import copies, safe_files
from core.vault.database import Db
from core.vault.vault import Vault
from models.progress import Progress, quietly


@dataclass(frozen=True)
class Export:
    """A file that is ready to be saved. `subject` is what the audit log calls it."""

    data: bytes
    name: str
    subject: str
    client_ids: Sequence[str]


@dataclass(frozen=True)
class Printable:
    """A file still to be made. It holds only plain values, so any thread can render it."""

    make: Callable[[Progress], bytes]
    name: str
    subject: str
    client_ids: Sequence[str]

    def render(self, progress: Progress = quietly) -> Export:
        return Export(self.make(progress), self.name, self.subject, self.client_ids)


def save(vault: Vault, export: Export, file: Path, *, force: bool = False) -> None:
    copies.require_usable_target(file, force=force)
    # Noted first, so that no kill can leave a file that an erasure would not list.
    vault.run(copies.note_export, file, export.subject, export.client_ids)
    safe_files.write_openly(file, export.data)


def file_name_for(
    db: Db, client_id: str, subject: str, suffix: str = ".pdf", day: date | None = None
) -> str:
    name = client_view(db, client_id).name
    return safe_files.file_name(subject, str(day or date.today()), name, suffix=suffix)
