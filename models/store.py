"""The models on this computer: what is installed, which is in use, and what each has earned."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

import assets
from models import catalog, preparing, sources
from models.catalog import CHECKER, ENCODERS, SPEECH, STARTER, Entry
from models.download import download
from models.errors import Cancelled, ModelError, ModelMissing
from models.files import copy, require_room, sha256_of, size_of
from models.home import home
from models.progress import Progress
from models.values import Speed

_FOLDER_IDS = [entry.id for entry in catalog.CATALOG if not entry.is_writer]
# Within the speech model's folder, beside the publisher's files, which a model pack is checked by.
_CONVERTED = "converted"
_SHIPPED_RESULTS = assets.path("checks", "results")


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

    def over(self, earlier: "CheckResult | None") -> "CheckResult":
        """This result, with the earlier scores of the tasks that it left out."""
        scores = {score.task: score for score in (*(earlier or self).tasks, *self.tasks)}
        return CheckResult(self.speed, tuple(scores.values()))


class _Fingerprint(BaseModel):
    size_and_time: tuple[int, int]
    sha256: str


class _State(BaseModel):
    current: str | None = None
    fingerprints: dict[str, _Fingerprint] = {}
    checks: dict[str, CheckResult] = {}
    # For each GGUF that was made here from a catalog model's verified files, that model's recipe.
    recipes: dict[str, str] = {}


class ModelStore:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "models"

    def can_read(self) -> bool:
        return all(self.has(entry.id) for entry in ENCODERS)

    def encoder(self, entry: Entry) -> Path:
        if self.has(entry.id):
            return self._path(entry.id)
        if entry is CHECKER:
            raise ModelMissing(
                "The checker model is not installed; get it in Settings, or run "
                "“thoughtline models get checker”."
            )
        raise ModelMissing(
            "The reading models are not installed; get them in Settings, or run "
            "“thoughtline models get starter”."
        )

    def speech(self) -> Path:
        if not self.has(SPEECH.id):
            raise ModelMissing(
                "The speech model is not installed; get it in Settings, or run "
                "“thoughtline models get speech”."
            )
        return self._path(SPEECH.id) / _CONVERTED

    def has(self, model_id: str) -> bool:
        return self._path(model_id).exists()

    def writers(self) -> list[str]:
        return sorted(file.stem for file in self.folder.glob("[!.]*.gguf"))

    def current_writer(self) -> Path | None:
        current = self._state().current
        return self._path(current) if current and self.has(current) else None

    def use(self, model_id: str) -> None:
        if model_id not in self.writers():
            raise ModelMissing(f"No wording model called “{model_id}” is installed.")
        with self._changing_state() as state:
            state.current = model_id

    def missing(self, entry: Entry) -> list[Entry]:
        """What `get` would download: the model, the encoders, and a wording model's checker."""
        checker = [CHECKER] if entry.is_writer or self.writers() else []
        needs = [] if entry is SPEECH else [*ENCODERS, *checker]
        return [each for each in dict.fromkeys([*needs, entry]) if not self.has(each.id)]

    def get(self, entry: Entry, progress: Progress) -> None:
        """Download a catalog model and what it needs, resuming any earlier attempt.

        A wording model becomes the current one once it has passed a trial run.
        """
        missing, downloads = self.missing(entry), self.folder / "downloads"
        require_room(
            self.folder,
            sum(
                max(each.download_bytes - size_of(downloads / each.id), 0) + self._to_convert(each)
                for each in missing
            ),
        )
        for wanted in missing:
            folder = downloads / wanted.id
            download(wanted, folder, progress)
            if not wanted.is_writer:
                _make_ready(wanted, folder, progress)
                folder.replace(self._path(wanted.id))
                continue
            if wanted.form == "gguf":
                self._adopt(folder / next(iter(wanted.files)), wanted.id, progress, wanted.recipe)
            else:
                self._convert(wanted, folder, progress)
            shutil.rmtree(folder)
        if entry.is_writer and self._would_take_over(entry.id):
            preparing.try_out(self._path(entry.id), progress)
            self.use(entry.id)

    def add(self, source: Path, progress: Progress) -> list[str]:
        """Copy in a GGUF file, or every model in a folder, with no network."""
        if source.is_file():
            return [self._add_gguf(source, progress)]
        if not source.is_dir():
            raise ModelError("There is no file or folder at that path.")
        added = []
        for entry, folder in sources.published_models(source, progress):
            if entry.is_writer:
                require_room(self.folder, self._to_convert(entry))
                self._convert(entry, folder, progress)
            else:
                self._add_folder(entry, folder, progress)
            added.append(entry.id)
        added += [self._add_gguf(file, progress) for file in sources.gguf_files(source)]
        if not added:
            raise ModelError("That folder holds no GGUF file and no whole copy of a catalog model.")
        return added

    def save_pack(self, folder: Path, progress: Progress) -> None:
        """Copy every installed model to a folder that `add` reads on another computer."""
        ids = [*filter(self.has, _FOLDER_IDS), *self.writers()]
        if not ids:
            raise ModelMissing("No model is installed yet, so there is nothing to save.")
        if folder.resolve().is_relative_to(self.folder.resolve()):
            raise ModelError("Choose a folder outside the app's own models folder.")
        for path in map(self._path, ids):
            for file in (file for file in (path, *path.rglob("*")) if file.is_file()):
                copy(file, folder / file.relative_to(self.folder), progress)

    def check_result(self, gguf: Path) -> CheckResult | None:
        """The model's scores: the user's own, and the shipped ones for any other task."""
        own, shipped = self.own_check(gguf), self._shipped_check(gguf)
        return own.over(shipped) if own else shipped

    def own_check(self, gguf: Path) -> CheckResult | None:
        checks = self._state().checks
        return checks.get(self._sha256(gguf)) if checks else None

    def record_check(self, gguf: Path, result: CheckResult) -> None:
        """Saves the result of a model's check. Tasks that it left out keep their earlier scores."""
        sha256 = self._sha256(gguf)
        with self._changing_state() as state:
            state.checks[sha256] = result.over(state.checks.get(sha256))

    def needs_check(self) -> bool:
        """Whether a wording model is in use that has no result yet."""
        gguf = self.current_writer()
        return gguf is not None and self.check_result(gguf) is None

    def _shipped_check(self, gguf: Path) -> CheckResult | None:
        # Quantised bytes differ between processors, so no shipped hash could name the file.
        recipes = self._state().recipes
        recipe = recipes.get(self._sha256(gguf)) if recipes else None
        for entry in catalog.CATALOG:
            file = _SHIPPED_RESULTS / f"{entry.id}.json"
            if recipe and file.exists() and entry.recipe == recipe:
                return TypeAdapter(CheckResult).validate_json(file.read_bytes())
        return None

    def _path(self, model_id: str) -> Path:
        return self.folder / (model_id if model_id in _FOLDER_IDS else f"{model_id}.gguf")

    def _draft(self, entry: Entry) -> Path:
        return self.folder / "converting" / entry.id / f"{entry.recipe}.gguf"

    def _to_convert(self, entry: Entry) -> int:
        return max(entry.converted_bytes - size_of(self._draft(entry)), 0)

    def _convert(self, entry: Entry, checkpoint: Path, progress: Progress) -> None:
        draft = self._draft(entry)
        draft.parent.mkdir(parents=True, exist_ok=True)
        preparing.resume_conversion(entry, checkpoint, draft, progress)
        try:
            self._adopt(draft, entry.id, progress, entry.recipe)
        except ModelError as error:
            if not isinstance(error, Cancelled):
                draft.unlink()  # Unlike a download, it has no hash to show that it is sound.
            raise
        shutil.rmtree(draft.parent)

    def _add_folder(self, entry: Entry, folder: Path, progress: Progress) -> None:
        with self._workshop(entry.id, entry.download_bytes + entry.converted_bytes) as workshop:
            for name in entry.files:
                copy(folder / name, workshop / "new" / name, progress)
            _make_ready(entry, workshop / "new", progress)
            if self.has(entry.id):
                self._path(entry.id).replace(workshop / "old")
            (workshop / "new").replace(self._path(entry.id))

    def _add_gguf(self, file: Path, progress: Progress) -> str:
        model_id, parts = sources.id_of(file), sources.parts_of(file)
        with self._workshop(model_id, sum(map(size_of, parts))) as workshop:
            draft = workshop / "new.gguf"
            if len(parts) == 1:
                copy(file, draft, progress)
            else:
                preparing.join(parts, draft, progress)
            self._adopt(draft, model_id, progress)
        return model_id

    def _adopt(self, draft: Path, model_id: str, progress: Progress, recipe: str = "") -> None:
        """Gives a GGUF its name and puts it to use, but only if it runs."""
        preparing.try_out(draft, progress)
        if recipe:
            fingerprint = _Fingerprint(
                size_and_time=_size_and_time(draft), sha256=sha256_of(draft, progress)
            )
            with self._changing_state() as state:
                state.fingerprints[self._path(model_id).name] = fingerprint
                state.recipes[fingerprint.sha256] = recipe
        draft.replace(self._path(model_id))
        if self._would_take_over(model_id):
            self.use(model_id)

    def _would_take_over(self, model_id: str) -> bool:
        current = self.current_writer()
        return current is None or model_id not in (current.stem, STARTER.id)

    @contextmanager
    def _workshop(self, model_id: str, size: int) -> Iterator[Path]:
        """An empty folder with room to build a model, on the same disk as the finished ones."""
        workshop = self.folder / "installing" / model_id
        shutil.rmtree(workshop, ignore_errors=True)
        require_room(self.folder, size)
        workshop.mkdir(parents=True)
        try:
            yield workshop
        finally:
            shutil.rmtree(workshop)

    def _sha256(self, file: Path) -> str:
        """The file's SHA-256. Hashing gigabytes is slow, so it is kept until the file changes."""
        size_and_time = _size_and_time(file)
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


def _make_ready(entry: Entry, folder: Path, progress: Progress) -> None:
    if entry.form == "speech":
        preparing.convert_speech(entry, folder, folder / _CONVERTED, progress)


def _size_and_time(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns
