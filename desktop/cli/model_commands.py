"""Commands that install and check models."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from core.domain.errors import Refusal
from core.tasks.toolkit import LocalToolkit
from core.workflows.model_check.check_sets import TASKS
from core.workflows.model_check.current_model import check_current_model
from desktop.cli.output import emit, showing_progress, tell
from models import catalog
from models.store import ModelStore

app = typer.Typer()
models_app = typer.Typer(help="Install and check models.")
app.add_typer(models_app, name="models")


@models_app.command("list")
def list_models() -> None:
    """Print the catalog, and any model added from a file."""
    store, best = ModelStore(), catalog.recommended()
    current = store.current_writer()
    shown = ("id", "title", "purpose", "licence", "download_bytes", "memory_bytes")
    rows = {entry.id: {name: getattr(entry, name) for name in shown} for entry in catalog.CATALOG}
    for model_id in dict.fromkeys([*rows, *store.writers()]):
        state = {
            "installed": store.has(model_id),
            "current": current is not None and current.stem == model_id,
            "recommended": model_id == best.id,
        }
        emit(rows.get(model_id, {"id": model_id, "title": model_id}) | state)


@models_app.command()
def get(
    model: Annotated[
        str | None, typer.Argument(metavar="ID", help="Default: the one for this computer.")
    ] = None,
) -> None:
    """Download a model from its publisher, with the models that it needs."""
    entry, store = catalog.find(model) if model else catalog.recommended(), ModelStore()
    download(entry, store)
    emit({"id": entry.id, "installed": True})
    if entry.is_writer:
        _advise(store)


def download(entry: catalog.Entry, store: ModelStore) -> None:
    if missing := store.missing(entry):
        size = catalog.download_size(missing)
        tell(f"Downloading {size} from the model hub. No records are sent.")
    with showing_progress() as progress:
        store.get(entry, progress)


def _advise(store: ModelStore) -> None:
    if store.writers() and not store.has(catalog.CHECKER.id):
        tell("Written lines need the checker too; run “thoughtline models get checker”.")
    if store.needs_check():
        tell("Run “thoughtline models check” to see which tasks the model earns.")


@models_app.command()
def add(source: Annotated[Path, typer.Argument(metavar="FILE|FOLDER")]) -> None:
    """Copy in a GGUF file, a model pack or a publisher's checkpoint, with no network."""
    store = ModelStore()
    with showing_progress() as progress:
        added = store.add(source, progress)
    for model_id in added:
        emit({"id": model_id, "installed": True})
    _advise(store)


@models_app.command()
def use(model: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Choose among the installed wording models."""
    ModelStore().use(model)
    emit({"id": model, "current": True})


@models_app.command()
def device() -> None:
    """Load the current wording model, and print what it runs on."""
    with closing(LocalToolkit()) as toolkit:
        if (writer := toolkit.writer()) is None:
            raise Refusal("No wording model is installed; get one first.")
        emit({"id": writer.gguf.stem, "device": writer.device()})


@models_app.command()
def pack(folder: Path) -> None:
    """Save the installed models to a folder, for a computer that is never online."""
    with showing_progress() as progress:
        ModelStore().save_pack(folder, progress)
    emit({"pack": folder})


@models_app.command()
def check(
    task: Annotated[list[str] | None, typer.Option(help=f"Only: {', '.join(TASKS)}.")] = None,
) -> None:
    """Score the current wording model on each task, and switch on those that it wins."""
    if {*(task or ())} - TASKS.keys():
        raise Refusal(f"Choose tasks from {', '.join(TASKS)}.")
    with closing(LocalToolkit()) as toolkit, showing_progress() as progress:
        result = check_current_model(toolkit, progress, task or TASKS)
    speed = {
        f"{name}_tokens_per_second": round(rate) for name, rate in asdict(result.speed).items()
    }
    for score in result.tasks:
        emit(asdict(score) | speed)
