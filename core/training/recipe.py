"""Builds a training set from folders of labelled examples."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.detectors.passages import context_for
from core.training.labelled import Labelled, read_labelled
from core.training.variations import Variations
from models.tuning.examples import Example, HeadPlan, TrainingSet

SEED = 0
# Near-miss partners stand next to each other, so calibration takes runs of lines, not single ones.
_RUN, _RUNS_BETWEEN_CALIBRATION = 10, 16


@dataclass(frozen=True)
class Recipe:
    """`teachers` says, for each folder, what one of its lines teaches."""

    heads: dict[str, HeadPlan]
    evidence: list[str]
    teachers: dict[str, Callable[[Labelled], Example]]
    epochs: int
    padded: bool = False
    learning_rate: float = 7e-4
    rank: int = 16

    def build(self, folder: Path) -> TrainingSet:
        rng = random.Random(SEED)
        varied: list[list[Example]] = [[] for _ in range(self.epochs)]
        calibration = []
        for name, teach in self.teachers.items():
            files = sorted((folder / name).glob("*.txt"))
            lines = [line for file in files for line in read_labelled(file)]
            held = {n for n in range(len(lines)) if n // _RUN % _RUNS_BETWEEN_CALIBRATION == 0}
            training = [line for n, line in enumerate(lines) if n not in held]
            calibration += [teach(lines[n]) for n in sorted(held)]
            vary = Variations(training, rng, padded=self.padded)
            for epoch in varied:
                epoch += [teach(vary(line)) for line in training]
        return TrainingSet(
            heads=self.heads,
            evidence=self.evidence,
            epochs=varied,
            calibration=calibration,
            learning_rate=self.learning_rate,
            rank=self.rank,
        )


def unlabelled(line: Labelled) -> Example:
    return Example(context=context_for(line.role, line.previous), text=line.text, labels={})
