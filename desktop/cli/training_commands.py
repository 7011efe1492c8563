"""Commands that train the shipped weights. Each imports `training` only when it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import assets
from core.domain.errors import Refusal
from core.reading.risk.second_reader import HEAD
from core.tasks.toolkit import TUNED_ON
from desktop.cli.output import emit, showing_progress
from models.store import ModelStore

if TYPE_CHECKING:
    from training.wording.base_model import Base

app = typer.Typer()
tune = typer.Typer(help="Tune a wording model: corpus, sft, dpo, export, in that order.")
app.add_typer(tune, name="tune")

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A folder that the steps share.")]
BaseName = Annotated[
    str | None,
    typer.Option(
        metavar="ID|FOLDER",
        help="starter, standard or a checkpoint. Default: the run's own, or else starter.",
    ),
]
Full = Annotated[bool, typer.Option("--full", help="Tune every weight, with no adapter.")]
Exemplars = Annotated[Path | None, typer.Option(help="Default: the shipped exemplars.")]


@app.command()
def train(
    weights: Annotated[str, typer.Argument(help=f"One of {', '.join(TUNED_ON)}.")],
    out: Annotated[Path | None, typer.Option(help="Default: over the shipped weights.")] = None,
    examples: Annotated[Path | None, typer.Option(help="Default: the shipped examples.")] = None,
) -> None:
    """Retrain one of the shipped sets of weights."""
    with _needing_source():
        from training import EXAMPLES
        from training.retrain import retrain
    out = out or assets.path("weights", weights)
    retrain(weights, examples or EXAMPLES, out, ModelStore())
    emit({"weights": out})


@app.command("train-risk-head")
def train_risk_head(
    out: Annotated[Path | None, typer.Option(help="Default: over the shipped weights.")] = None,
) -> None:
    """Fit the second reader's head to the standard model."""
    with _needing_source():
        from training import EXAMPLES
        from training.risk_head import fit_head
    out = out or assets.path("weights", HEAD)
    fit_head(EXAMPLES, out)
    emit({"weights": out})


@app.command("train-policy")
def train_policy(
    steps: Annotated[int, typer.Option(min=2)] = 12_000,
    out: Annotated[Path | None, typer.Option(help="Default: over the shipped weights.")] = None,
) -> None:
    """Train the policy that picks an intention, with PPO against the simulated clients."""
    with _needing_source():
        from training.retrain import run_trainer
    out = out or assets.path("weights", "policy")
    run_trainer("train_policy", "training.policy_episodes:Sessions", str(steps), out)
    emit({"weights": out})


@tune.command()
def corpus(run: Run, sessions: Annotated[int, typer.Option(min=1)] = 6) -> None:
    """Simulate sessions with the current model in both seats. It resumes if it was stopped."""
    with _needing_source():
        from training.wording import steps
    for dialogue in steps.extend_corpus(run, sessions):
        emit({"case": dialogue.case, "turns": len(dialogue.lines), "kept": len(dialogue.worded)})


@tune.command()
def sft(
    run: Run,
    base: BaseName = None,
    exemplars: Exemplars = None,
    full: Full = False,
    epochs: float = 1,
) -> None:
    """Tune on the corpus and the exemplars."""
    with _needing_source():
        from training.wording import steps
    count = steps.write_worked_turns(run, exemplars)
    steps.tune_on_turns(run, _base(run, base), epochs, full=full)
    emit({"tuned": run / "sft", "turns": count})


@tune.command()
def dpo(run: Run, base: BaseName = None, turns: Annotated[int, typer.Option(min=1)] = 120) -> None:
    """Have the tuned model word corpus turns four ways, and tune it toward the best."""
    with _needing_source():
        from training.wording import steps
    count = steps.tune_on_preferences(run, _base(run, base), turns)
    emit({"tuned": run / "dpo", "pairs": count})


@tune.command()
def export(
    run: Run,
    gguf: Annotated[Path, typer.Option(metavar="FILE")],
    base: BaseName = None,
    stage: Annotated[str, typer.Option(help="dpo, sft, or base for the untuned model.")] = "dpo",
) -> None:
    """Write a GGUF file that “models add” takes."""
    with _needing_source():
        from training.wording import steps
    steps.export(run, stage, _base(run, base), gguf)
    emit({"gguf": gguf})


@contextmanager
def _needing_source() -> Iterator[None]:
    """Turns the absence of `training`, as in the self-contained app, into a refusal."""
    try:
        yield
    except ModuleNotFoundError:
        raise Refusal(
            "Training needs the source, with the “train” extra; this app has neither."
        ) from None


def _base(run: Path, asked: str | None) -> "Base":
    from training.wording.base_model import base_of

    base = base_of(run, asked)
    with showing_progress() as progress:
        base.fetch(progress)
    return base
