"""What each example teaches the support checker."""

from pathlib import Path

from training.recipes.recipe import columns_in
from training.training_set import Example, HeadPlan, TrainingSet

_EPOCHS, _BETWEEN_CALIBRATION = 2, 16


class SupportRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        training: list[Example] = []
        calibration: list[Example] = []
        for number, (excerpt, *lines) in enumerate(columns_in(folder / "support", 3)):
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
