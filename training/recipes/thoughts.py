"""What each distorted thought, cut out of its example, teaches the reader of types."""

from collections.abc import Sequence
from pathlib import Path

from core.domain.vocabulary import DISTORTIONS
from core.text.english.sentences import whole_sentences
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import held_back, lines_in
from training.training_set import Example, HeadPlan, TrainingSet


def shares_of(types: Sequence[str]) -> dict[str, float]:
    """The best-fitting type counts twice."""
    shares = [2, 1, 1][: len(types)]
    return {kind: share / sum(shares) for kind, share in zip(types, shares, strict=False)}


class ThoughtRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        lines = [line for line in lines_in(folder / "distortions") if line.types and line.spans]
        training, calibration = held_back(lines)
        return TrainingSet(
            heads={"types": HeadPlan(labels=list(DISTORTIONS), exclusive=True)},
            evidence=[],
            evidence_weight=0,
            # A thought is found with more or less of its sentence, so it is learnt both ways.
            epochs=[[_example(line, whole) for line in training] for whole in (False, True)],
            calibration=[_example(line, whole=True) for line in calibration],
            learning_rate=8e-4,
            rank=16,
            untuned_layers=4,
        )


def _example(line: Labelled, whole: bool) -> Example:
    start, end = line.spans[0][0], line.spans[-1][1]
    start, end = whole_sentences(line.text, start, end) if whole else (start, end)
    return Example(context="", text=line.text[start:end], labels={"types": shares_of(line.types)})
