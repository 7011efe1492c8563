"""The checkpoint that a tuning run starts from."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from core.domain.errors import Refusal, refusing
from core.vault import safe_files
from models.catalog import CATALOG, STARTER, Entry, Quantisation
from models.download import download
from models.files import require_room, sha256_of, size_of
from models.progress import Progress

_TUNABLE = {entry.id: entry for entry in CATALOG if entry.form == "safetensors"}
_CONFIG_FILE, _RECORD_FILE = "config.json", "base.json"


class _Record(BaseModel):
    name: str
    # A run may move to another computer, so a model is known by its config and not by its path.
    config_sha256: str


@dataclass(frozen=True)
class Base:
    """A checkpoint. `name` is its id in the catalog, or else its folder's path."""

    name: str
    folder: Path
    config_sha256: str

    @property
    def title(self) -> str:
        return self._entry.title if self._entry else self.folder.name

    @property
    def quantisation(self) -> Quantisation:
        """That of the model as the app installs it, so that a tuned one needs no more memory."""
        return self._entry.quantisation if self._entry else "Q8_0"

    @property
    def _entry(self) -> Entry | None:
        by_config = {entry.files[_CONFIG_FILE]: entry for entry in _TUNABLE.values()}
        return by_config.get(self.config_sha256)

    def fetch(self, progress: Progress) -> None:
        """Downloads a catalog model's checkpoint, which the app itself does not keep."""
        if entry := _TUNABLE.get(self.name):
            require_room(self.folder, max(entry.download_bytes - size_of(self.folder), 0))
            download(entry, self.folder, progress)

    def record_in(self, run: Path) -> None:
        record = _Record(name=self.name, config_sha256=self.config_sha256)
        safe_files.write_whole(run / _RECORD_FILE, record.model_dump_json().encode())


def base_of(run: Path, asked: str | None) -> Base:
    """The checkpoint that was asked for, or else the run's own, or else the starter's.

    What was tuned on one model is meaningless on another, so a run that has begun keeps to its own.
    """
    record = _record_in(run)
    base = _named(asked or (record.name if record else STARTER.id), run)
    if record and record.config_sha256 != base.config_sha256 and any(run.glob("sft/*")):
        raise Refusal(f"That run was tuned from “{record.name}”; use a new folder for another.")
    return base


def _named(name: str, run: Path) -> Base:
    if (config := Path(name, _CONFIG_FILE)).is_file():
        folder = config.parent.resolve()
        return Base(str(folder), folder, sha256_of(config))
    if entry := _TUNABLE.get(name):
        folder = run / ("base" if entry is STARTER else f"base-{name}")
        return Base(name, folder, entry.files[_CONFIG_FILE])
    choices = ", ".join(_TUNABLE)
    raise Refusal(f"“{name}” is no checkpoint; give --base {choices} or a checkpoint's folder.")


def _record_in(run: Path) -> _Record | None:
    if not (file := run / _RECORD_FILE).exists():
        return None
    with refusing(f"The {_RECORD_FILE} in that folder is damaged; delete it, and give --base."):
        return _Record.model_validate_json(file.read_bytes())
