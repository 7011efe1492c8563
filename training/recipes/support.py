"""What each example teaches the support checker."""

from pathlib import Path

from core.domain.errors import Refusal
from training.training_set import Example, HeadPlan, TrainingSet

_EPOCHS, _BETWEEN_CALIBRATION = 2, 16


class SupportRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        training: list[Example] = []
        calibration: list[Example] = []
        for number, (excerpt, *lines) in enumerate(read_triples(folder / "support")):
            (training if number % _BETWEEN_CALIBRATION else calibration).extend(
                Example(context=excerpt, text=line, labels={"supported": {"yes": label}})
                for line, label in zip(lines, (1, 0), strict=True)
            )
        return TrainingSet(
            heads={"supported": HeadPlan(labels=["yes"], exclusive=False)},
            evidence=[],
            evidence_weight=0,
            epochs=[training] * _EPOCHS,
            calibration=calibration,
            learning_rate=1e-3,
            rank=16,
        )


def read_triples(folder: Path) -> list[list[str]]:
    """Each excerpt, with a line that it supports and one that it does not."""
    triples = []
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            if line.strip() and not line.startswith("#"):
                triples.append([column.strip() for column in line.split("|")])
                if len(triples[-1]) != 3:
                    raise Refusal(f"Line {number} of {file.name} does not have three columns.")
    return triples
