"""Retrains one of the shipped sets of weights."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Protocol

from core.domain.errors import Refusal
from core.tasks.toolkit import COACH, LISTENER, RISK_READER, TUNED_ON
from models.processes import EncoderProcess, RemoteClassifier, RemoteEmbedder
from models.store import ModelStore
from training.recipes import (
    coach,
    detectors,
    dialogue,
    listener,
    paperwork,
    practice,
    recaps,
    risk,
    support,
    thoughts,
)
from training.recipes.recipe import Afterwards
from training.training_set import TrainingSet


class AnyRecipe(Protocol):
    @property
    def afterwards(self) -> Afterwards | None: ...

    def build(self, folder: Path) -> TrainingSet: ...


RECIPES: dict[str, AnyRecipe] = {
    "detectors": detectors.RECIPE,
    "thoughts": thoughts.ThoughtRecipe(),
    RISK_READER: risk.RiskRecipe(),
    LISTENER: listener.ListenerRecipe(),
    "recaps": recaps.RecapRecipe(),
    "paperwork": paperwork.RECIPE,
    "dialogue": dialogue.RECIPE,
    "practice": practice.RECIPE,
    COACH: coach.CoachRecipe(),
    "support": support.SupportRecipe(),
}


def retrain(name: str, examples: Path, out: Path, store: ModelStore) -> None:
    if name not in RECIPES:
        raise Refusal(f"Choose the weights to train from {', '.join(RECIPES)}.")
    encoder = store.encoder(TUNED_ON[name])
    training_set = RECIPES[name].build(examples)
    if not training_set.epochs[0]:
        raise Refusal("That folder holds too few examples to train on.")
    with tempfile.TemporaryDirectory() as folder:
        plain_file = Path(folder, "training-set.json")
        plain_file.write_text(training_set.model_dump_json(), encoding="utf-8")
        run_trainer("train_classifier", plain_file, encoder, out)
    if afterwards := RECIPES[name].afterwards:
        with closing(EncoderProcess()) as process:
            afterwards(
                examples,
                out,
                RemoteClassifier(process, encoder, out),
                RemoteEmbedder(process, encoder),
            )


def run_trainer(name: str, *arguments: str | Path) -> None:
    """Runs a trainer in a process of its own, whose output is progress and so goes to stderr."""
    command = [sys.executable, "-m", f"training.trainers.{name}", *arguments]
    if subprocess.run(command, stdout=sys.__stderr__).returncode:
        raise Refusal("Training stopped at the error above. Is the “train” extra installed?")
