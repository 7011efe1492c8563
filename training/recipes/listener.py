"""What each example teaches the reader of a client's replies and concerns."""

import random
import re
from dataclasses import replace
from pathlib import Path

from core.domain.vocabulary import CONCERN_NAMES, SAFETY_TOPICS, ConcernKind, Role
from core.guided.protocols import REPLIES, TONES
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import SEED, held_back, lines_in, unlabelled
from training.training_set import Example, HeadPlan, TrainingSet

_EPOCHS, _THOUGHTS_AN_EPOCH = 2, 120
_SHARE_WITHOUT_CONTEXT = 0.25
# The older replies make no finer difference within these.
_TOO_COARSE = ("asks", "objects")


class ListenerRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        rng = random.Random(SEED)
        training, calibration = held_back(lines_in(folder / "listening"))
        replies = [n for n in lines_in(folder / "replies") if n.labels[0] not in _TOO_COARSE]
        thoughts = [
            line
            for line in lines_in(folder / "distortions")
            if line.types and line.spans and line.role is Role.CLIENT
        ]

        def varied(line: Labelled) -> Labelled:
            # A thought from a transcript is judged alone. "No, never" needs its question.
            may_stand_alone = line.one_of(CONCERN_NAMES) and rng.random() < _SHARE_WITHOUT_CONTEXT
            return replace(line, previous="") if may_stand_alone else line

        return TrainingSet(
            heads={
                "reply": HeadPlan(labels=list(REPLIES), exclusive=True),
                "concern": HeadPlan(labels=["none", *ConcernKind], exclusive=True, loss_weight=1.5),
                "covers": HeadPlan(labels=list(SAFETY_TOPICS), exclusive=False),
                "tone": HeadPlan(labels=list(TONES), exclusive=True),
            },
            evidence=["concern", "feeling"],
            evidence_weight=3,
            first_logit=-2,
            epochs=[
                [
                    *(_whole(varied(line)) for line in training),
                    *(_reply(line) for n, line in enumerate(replies) if n % _EPOCHS == epoch),
                    *map(_thought, rng.sample(thoughts, min(_THOUGHTS_AN_EPOCH, len(thoughts)))),
                ]
                for epoch in range(_EPOCHS)
            ],
            calibration=[*map(_whole, calibration)],
            learning_rate=1.3e-3,
            rank=16,
            untuned_layers=5,
        )


def _reply(line: Labelled) -> Example:
    example = unlabelled(line)
    example.labels = {"reply": {line.one_of(REPLIES) or "answers": 1}}
    return example


def _thought(line: Labelled) -> Example:
    example = unlabelled(line)
    example.labels = {"concern": {ConcernKind.TESTABLE: 1}}
    example.evidence = {"concern": line.spans}
    return example


def _whole(line: Labelled) -> Example:
    example, concern = _reply(line), line.one_of(CONCERN_NAMES)
    example.labels["concern"] = {concern or "none": 1}
    example.labels["covers"] = dict.fromkeys(line.after("covers:"), 1)
    if tones := line.after("tone:"):
        example.labels["tone"] = {tones[0]: 1}
    felt = [
        word.span()
        for feeling in line.after("feels:")
        for word in [*re.finditer(rf"\b{re.escape(feeling)}\b", line.text, re.IGNORECASE)][-1:]
    ]
    example.evidence = {"feeling": felt} | ({"concern": line.spans} if concern else {})
    return example
