"""Commands that train the shipped weights. They need the `train` extra."""

import json
import random
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

import assets
from core.domain.errors import Refusal, refusing
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from core.training import corpus as corpora
from core.training.preferences import pairs
from core.training.retrain import RECIPES, retrain, run_trainer
from core.vault import safe_files
from desktop.cli.inputs import lines_of
from desktop.cli.output import emit, showing_progress
from models.adapter import ADAPTER_FILE, TASKS_FILE
from models.catalog import STARTER
from models.download import download
from models.processes import WriterProcess
from models.store import ModelStore, convert

app = typer.Typer()
tune = typer.Typer(help="Tune a wording model: corpus, sft, dpo, export, in that order.")
app.add_typer(tune, name="tune")

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A folder that the steps share.")]
Base = Annotated[Path | None, typer.Option(help="A checkpoint. Default: download the starter's.")]
Full = Annotated[bool, typer.Option("--full", help="Tune every weight, with no adapter.")]
Exemplars = Annotated[Path | None, typer.Option(help="Default: the shipped exemplars.")]


@app.command()
def train(
    weights: Annotated[str, typer.Argument(help=f"One of {', '.join(RECIPES)}.")],
    out: Annotated[Path | None, typer.Option(help="Default: over the shipped weights.")] = None,
    examples: Annotated[Path | None, typer.Option(help="Default: the shipped examples.")] = None,
) -> None:
    """Retrain one of the shipped sets of weights."""
    out = out or assets.path("weights", weights)
    retrain(weights, examples or assets.path("training"), out, ModelStore())
    emit({"weights": out})


@app.command("train-policy")
def train_policy(
    steps: Annotated[int, typer.Option(min=2)] = 12_000,
    out: Annotated[Path | None, typer.Option(help="Default: over the shipped weights.")] = None,
) -> None:
    """Train the policy that picks an intention, with PPO against the simulated clients."""
    out = out or assets.path("weights", "policy")
    run_trainer("train_policy", "core.training.policy:Sessions", str(steps), out)
    emit({"weights": out})


@tune.command()
def corpus(run: Run, sessions: Annotated[int, typer.Option(min=1)] = 6) -> None:
    """Simulate sessions with the current model in both seats. It resumes if it was stopped."""
    run.mkdir(parents=True, exist_ok=True)
    done = len(_corpus_in(run))
    with (
        closing(LocalToolkit()) as toolkit,
        (run / "corpus.jsonl").open("a", encoding="utf-8") as out,
    ):
        for dialogue in corpora.dialogues(sessions, CachedToolkit(toolkit), skip=done):
            print(dialogue.model_dump_json(), file=out, flush=True)
            emit(
                {"case": dialogue.case, "turns": len(dialogue.lines), "kept": len(dialogue.worded)}
            )


@tune.command()
def sft(
    run: Run, base: Base = None, exemplars: Exemplars = None, full: Full = False, epochs: float = 1
) -> None:
    """Tune on the corpus and the exemplars."""
    run.mkdir(parents=True, exist_ok=True)
    written = corpora.exemplars(exemplars or assets.path("tuning"))
    count = _write(run / "sft.jsonl", corpora.worked_rows(_corpus_in(run), written))
    options = ["--epochs", str(epochs), *["--full"] * full]
    run_trainer("train_writer", "sft", run / "sft.jsonl", _base(run, base), run, *options)
    emit({"tuned": run / "sft", "turns": count})


@tune.command()
def dpo(run: Run, base: Base = None, turns: Annotated[int, typer.Option(min=1)] = 120) -> None:
    """Have the tuned model word corpus turns four ways, and tune it toward the best."""
    data, full = run / "dpo.jsonl", (run / "sft" / TASKS_FILE).exists()
    if not data.exists():
        _export(run / "sft", _base(run, base), run / "sft.gguf")
        worded = [turn for dialogue in _corpus_in(run) for turn in dialogue.worded]
        chosen = random.Random(0).sample(worded, min(turns, len(worded)))
        with closing(LocalToolkit()) as toolkit, closing(WriterProcess(run / "sft.gguf")) as writer:
            _write(data, pairs(chosen, writer, toolkit))
    run_trainer("train_writer", "dpo", data, _base(run, base), run, *["--full"] * full)
    emit({"tuned": run / "dpo", "pairs": len(lines_of(data))})


@tune.command()
def export(
    run: Run,
    gguf: Annotated[Path, typer.Option(metavar="FILE")],
    base: Base = None,
    stage: Annotated[str, typer.Option(help="dpo, sft, or base for the untuned model.")] = "dpo",
) -> None:
    """Write a GGUF file that “models add” takes."""
    if stage == "base":
        convert(_base(run, base), None, gguf, STARTER.title)
    else:
        _export(run / stage, _base(run, base), gguf)
    emit({"gguf": gguf})


def _export(tuned: Path, base: Path, gguf: Path) -> None:
    if (tuned / TASKS_FILE).exists():
        convert(tuned, None, gguf, gguf.stem)
    elif (tuned / ADAPTER_FILE).exists():
        convert(base, tuned / ADAPTER_FILE, gguf, gguf.stem)
    else:
        raise Refusal(f"Run “thoughtline tune {tuned.name}” first.")


def _base(run: Path, base: Path | None) -> Path:
    if base is None:
        with showing_progress() as progress:
            for name in (*STARTER.small_files, STARTER.weights):
                download(STARTER, name, run / "base", progress)
    return base or run / "base"


def _corpus_in(run: Path) -> list[corpora.Dialogue]:
    file = run / "corpus.jsonl"
    lines = lines_of(file) if file.exists() else []
    with refusing("The corpus in that folder is damaged."):
        return [corpora.Dialogue.model_validate_json(line) for line in lines]


def _write(file: Path, rows: Iterable[Mapping[str, str]]) -> int:
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    if not lines:
        raise Refusal("There are no turns to tune on; make a larger corpus first.")
    safe_files.write_privately(file, "\n".join([*lines, ""]).encode())
    return len(lines)
