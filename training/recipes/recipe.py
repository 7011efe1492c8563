"""Builds a training set from folders of labelled examples."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import TypeVar

from core.domain.errors import Refusal
from core.reading.passages import context_for
from core.workflows.model_check.labelled import Labelled, read_labelled
from models.values import Classifier, Embedder
from training.recipes.variations import Variations
from training.training_set import Example, HeadPlan, TrainingSet

T = TypeVar("T")
# Given the examples, the trained weights' folder, and the models.
Afterwards = Callable[[Path, Path, Classifier, Embedder], None]
SEED = 0
# Near-miss partners stand next to each other, so calibration takes runs of lines, not single ones.
_RUN, _RUNS_BETWEEN_CALIBRATION = 10, 16


@dataclass(frozen=True)
class Recipe:
    """How to build one classifier's training set from folders of labelled lines.

    `teachers` says, for each folder, what one of its lines teaches. The `open_ended` heads name
    things in a list that grows, so they get only the labels that have examples.
    """

    heads: dict[str, HeadPlan]
    evidence: list[str]
    teachers: dict[str, Callable[[Labelled], Example]]
    epochs: int
    open_ended: tuple[str, ...] = ()
    padded: bool = False
    learning_rate: float = 7e-4
    rank: int = 16
    keeps_context: bool = False
    afterwards: Afterwards | None = None

    @staticmethod
    def split(folder: Path) -> tuple[list[Labelled], list[Labelled]]:
        """The lines to train on, and those held back for calibration."""
        return held_back(lines_in(folder))

    def build(self, folder: Path) -> TrainingSet:
        rng = random.Random(SEED)
        varied: list[list[Example]] = [[] for _ in range(self.epochs)]
        calibration: list[Example] = []
        for name, teach in self.teachers.items():
            training, held = self.split(folder / name)
            calibration += map(teach, held)
            vary = Variations(training, rng, padded=self.padded, keeps_context=self.keeps_context)
            for epoch in varied:
                epoch += [teach(vary(line)) for line in training]
        return TrainingSet(
            heads=self.heads | {name: self._as_taught(name, varied[0]) for name in self.open_ended},
            evidence=self.evidence,
            epochs=varied,
            calibration=calibration,
            learning_rate=self.learning_rate,
            rank=self.rank,
        )

    def _as_taught(self, head: str, examples: Sequence[Example]) -> HeadPlan:
        plan, taught = self.heads[head], {n for each in examples for n in each.labels.get(head, ())}
        return plan.model_copy(update={"labels": [each for each in plan.labels if each in taught]})


def lines_in(folder: Path) -> list[Labelled]:
    return [line for file in sorted(folder.glob("*.txt")) for line in read_labelled(file)]


def columns_in(folder: Path, count: int) -> list[list[str]]:
    """The lines of a folder whose examples have no labels, only so many columns or more."""
    rows = []
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            if line.strip() and not line.startswith("#"):
                rows.append([column.strip() for column in line.split("|")])
                if len(rows[-1]) < count:
                    raise Refusal(f"Line {number} of {file.name} does not have {count} columns.")
    return rows


def held_back(lines: Sequence[T]) -> tuple[list[T], list[T]]:
    held = [number // _RUN % _RUNS_BETWEEN_CALIBRATION == 0 for number in range(len(lines))]
    return [*compress(lines, (not each for each in held))], [*compress(lines, held)]


def unlabelled(line: Labelled) -> Example:
    return Example(context=context_for(line.role, line.previous), text=line.text, labels={})
