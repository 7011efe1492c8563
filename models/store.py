"""The models on this computer: what is installed, which is in use, and what each has earned."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from models.catalog import CATALOG, ENCODERS, STARTER, Entry
from models.download import download, sha256_of
from models.errors import Cancelled, ModelError, ModelMissing
from models.home import home
from models.processes import WriterProcess
from models.progress import Progress, quietly
from models.values import Speed
from models.worker import Worker

_COPY_BYTES = 16 * 2**20
_ENCODER_IDS = {entry.id for entry in ENCODERS}


@dataclass(frozen=True)
class TaskScore:
    task: str
    score: float
    built_in: float
    earned: bool


@dataclass(frozen=True)
class CheckResult:
    speed: Speed
    tasks: tuple[TaskScore, ...]


class _Fingerprint(BaseModel):
    size_and_time: tuple[int, int]
    sha256: str


class _State(BaseModel):
    current: str | None = None
    fingerprints: dict[str, _Fingerprint] = {}
    checks: dict[str, CheckResult] = {}


class ModelStore:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "models"

    def can_read(self) -> bool:
        return all(self.has(entry.id) for entry in ENCODERS)

    def encoder(self, entry: Entry) -> Path:
        if not self.has(entry.id):
            raise ModelMissing(
                "The reading models are not installed; get them in Settings, or run "
                "“thoughtline models get starter”."
            )
        return self._path(entry.id)

    def has(self, model_id: str) -> bool:
        return self._path(model_id).exists()

    def writers(self) -> list[str]:
        return sorted(file.stem for file in self.folder.glob("*.gguf"))

    def current_writer(self) -> Path | None:
        current = self._state().current
        return self._path(current) if current and self.has(current) else None

    def use(self, model_id: str) -> None:
        if model_id not in self.writers():
            raise ModelMissing(f"No wording model called “{model_id}” is installed.")
        with self._changing_state() as state:
            state.current = model_id

    def get(self, entry: Entry, progress: Progress) -> None:
        """Download a catalog model, with the encoders if they are missing."""
        for wanted in (*ENCODERS, entry):
            if self.has(wanted.id):
                continue
            staging = self.folder / "downloads" / wanted.id
            for name in (*wanted.small_files, wanted.weights):
                download(wanted, name, staging, progress)
            try:
                self._install(wanted, staging, progress, _move if wanted.form == "gguf" else _copy)
            except ModelError as error:
                # A publisher's GGUF has no pinned hash, so one that won't load is fetched afresh.
                if wanted.form == "gguf" and not isinstance(error, Cancelled):
                    shutil.rmtree(staging)
                raise
            shutil.rmtree(staging)

    def add(self, source: Path, progress: Progress) -> list[str]:
        """Copy in a GGUF file, or every model in a folder, with no network."""
        if source.is_file():
            return [self._install_gguf(source, _id_of(source), progress, _copy)]
        if not source.is_dir():
            raise ModelError("There is no file or folder at that path.")
        added = []
        for weights in sorted(source.rglob("model.safetensors")):
            if entry := _published_entry(weights, progress):
                self._install(entry, weights.parent, progress, _copy)
                added.append(entry.id)
        added += [self.add(file, progress)[0] for file in sorted(source.rglob("*.gguf"))]
        if not added:
            raise ModelError("That folder holds no GGUF file and no whole copy of a catalog model.")
        return added

    def save_pack(self, folder: Path, progress: Progress) -> None:
        """Copy every installed model to a folder that `add` reads on another computer."""
        ids = [entry.id for entry in ENCODERS if self.has(entry.id)] + self.writers()
        if not ids:
            raise ModelMissing("No model is installed yet, so there is nothing to save.")
        if folder.resolve().is_relative_to(self.folder.resolve()):
            raise ModelError("Choose a folder outside the app's own models folder.")
        for path in map(self._path, ids):
            for file in (file for file in (path, *path.rglob("*")) if file.is_file()):
                target = folder / file.relative_to(self.folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                _copy(file, target, progress)

    def check_result(self, gguf: Path) -> CheckResult | None:
        checks = self._state().checks
        return checks.get(self._sha256(gguf)) if checks else None

    def record_check(self, gguf: Path, result: CheckResult) -> None:
        """Saves the result of a model's check. Tasks that it left out keep their earlier scores."""
        sha256 = self._sha256(gguf)
        with self._changing_state() as state:
            earlier = state.checks.get(sha256, result).tasks
            scores = {score.task: score for score in (*earlier, *result.tasks)}
            state.checks[sha256] = CheckResult(result.speed, tuple(scores.values()))

    def _path(self, model_id: str) -> Path:
        return self.folder / (model_id if model_id in _ENCODER_IDS else f"{model_id}.gguf")

    def _install(self, entry: Entry, source: Path, progress: Progress, bring: "_Bring") -> None:
        if entry.form == "gguf":
            self._install_gguf(source / entry.weights, entry.id, progress, bring)
            return
        with self._staged(entry.id) as staged:
            if entry.form == "encoder":
                for name in (*entry.small_files, entry.weights):
                    (staged / name).parent.mkdir(parents=True, exist_ok=True)
                    bring(source / name, staged / name, progress)
            else:
                convert(source, entry.adapter, staged, entry.title, progress)
        if entry.form == "safetensors" and self.current_writer() is None:
            self.use(entry.id)

    def _install_gguf(self, file: Path, model_id: str, progress: Progress, bring: "_Bring") -> str:
        with closing(WriterProcess(file)) as trial:
            trial.while_waiting = partial(progress, "Trying the model", 0, 0)
            trial.speed()
        with self._staged(model_id) as staged:
            bring(file, staged, progress)
        self.use(model_id)
        return model_id

    @contextmanager
    def _staged(self, model_id: str) -> Iterator[Path]:
        """A place to build a model, which takes the model's name only once it is whole."""
        workshop = self.folder / "installing" / model_id
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.mkdir(parents=True)
        try:
            yield workshop / "new"
            if self._path(model_id).is_dir():
                self._path(model_id).replace(workshop / "old")
            (workshop / "new").replace(self._path(model_id))
        finally:
            shutil.rmtree(workshop)

    def _sha256(self, file: Path) -> str:
        """The file's SHA-256. Hashing gigabytes is slow, so it is kept until the file changes."""
        status = file.stat()
        size_and_time = (status.st_size, status.st_mtime_ns)
        known = self._state().fingerprints.get(file.name)
        if known is None or known.size_and_time != size_and_time:
            known = _Fingerprint(size_and_time=size_and_time, sha256=sha256_of(file))
            with self._changing_state() as state:
                state.fingerprints[file.name] = known
        return known.sha256

    def _state(self) -> _State:
        try:
            return _State.model_validate_json((self.folder / "models.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return _State()  # Nothing in it is lost for good: choose and check the model again.

    @contextmanager
    def _changing_state(self) -> Iterator[_State]:
        state = self._state()
        yield state
        draft = self.folder / "models.json.new"
        draft.write_text(state.model_dump_json(indent=1), encoding="utf-8")
        draft.replace(self.folder / "models.json")


def convert(
    checkpoint: Path, adapter: Path | None, gguf: Path, title: str, progress: Progress = quietly
) -> None:
    converter = Worker("model converter", "models.gguf_export:GgufExport", checkpoint, adapter)
    converter.while_waiting = partial(progress, f"Preparing {title}", 0, 0)
    with closing(converter):
        converter.call("write", gguf, title)


_Bring = Callable[[Path, Path, Progress], None]


def _move(source: Path, target: Path, progress: Progress) -> None:
    source.replace(target)


def _copy(source: Path, target: Path, progress: Progress) -> None:
    total = source.stat().st_size
    with source.open("rb") as reading, target.open("wb") as writing:
        while writing.write(reading.read(_COPY_BYTES)):
            progress("Copying the model", writing.tell(), total)


def _id_of(gguf: Path) -> str:
    known = (entry.id for entry in CATALOG if entry.weights == gguf.name)
    return next(known, f"{gguf.stem}-model" if gguf.stem in _ENCODER_IDS else gguf.stem)


def _published_entry(weights: Path, progress: Progress) -> Entry | None:
    """The catalog model that these weights, and the files beside them, are a whole copy of."""
    for entry in (*ENCODERS, STARTER):
        if (
            weights.stat().st_size == entry.download_bytes
            and all((weights.parent / name).is_file() for name in entry.small_files)
            and sha256_of(weights, progress) == entry.sha256
        ):
            return entry
    return None
