"""What each example teaches the engine of guided sessions."""

import json
from pathlib import Path

import numpy as np

from core.guided import completion
from core.guided.protocols import BOUNDARIES, CRITERIA, MOVES
from core.guided.reply_check import checker_context
from core.reading.passages import THERAPISTS_CONTEXT
from core.workflows.model_check.labelled import Labelled
from models.values import Classifier, Embedder
from training.recipes.recipe import Recipe, unlabelled
from training.training_set import Example, HeadPlan

# Enough to tell, through a whole transcript, whether a step was declined.
_REPLIES = (
    *"answers agrees dont_know refuses changes_subject objects asks parting".split(),
    *BOUNDARIES,
)
_NEWTON_STEPS = 25
_SHRINKAGE = 0.5


def _teach_reply(line: Labelled) -> Example:
    example = unlabelled(line)
    example.labels = {"reply": {line.labels[0]: 1}}
    return example


def _teach_criterion(line: Labelled) -> Example:
    context = completion.criterion_context(line.one_of(CRITERIA) or "")
    return Example(
        context=context, text=line.text, labels={"meets": {"yes": "meets" in line.labels}}
    )


def _teach_move(line: Labelled) -> Example:
    return Example(context=THERAPISTS_CONTEXT, text=line.text, labels={"move": {line.labels[0]: 1}})


def _teach_checker(line: Labelled) -> Example:
    labels = {"sound": {"yes": float("sound" in line.labels)}}
    return Example(context=checker_context(line.previous), text=line.text, labels=labels)


def _calibrate_completion(
    examples: Path, out: Path, classifier: Classifier, embedder: Embedder
) -> None:
    """Fits and saves the completion score's weights, by logistic regression on held-back lines."""
    lines = RECIPE.split(examples / "criteria")[1]
    x = completion.features(
        [(line.one_of(CRITERIA) or "", line.text) for line in lines], classifier, embedder
    )
    met, weights = np.array(["meets" in line.labels for line in lines]), np.zeros(x.shape[1])
    for _ in range(_NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + _SHRINKAGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (met - p) - _SHRINKAGE * weights)
    (out / completion.CALIBRATION_FILE).write_text(json.dumps(weights.round(3).tolist()) + "\n")


RECIPE = Recipe(
    heads={
        "reply": HeadPlan(labels=list(_REPLIES), exclusive=True),
        "meets": HeadPlan(labels=["yes"], exclusive=False, loss_weight=2),
        "move": HeadPlan(labels=["none", *MOVES], exclusive=True, loss_weight=0.7),
        "sound": HeadPlan(labels=["yes"], exclusive=False, loss_weight=2),
    },
    evidence=[],
    teachers={
        "replies": _teach_reply,
        "criteria": _teach_criterion,
        "moves": _teach_move,
        "checker": _teach_checker,
    },
    epochs=3,
    open_ended=("move",),
    learning_rate=1e-3,
    rank=32,
    keeps_context=True,
    afterwards=_calibrate_completion,
)
