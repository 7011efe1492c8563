"""What each example teaches about a therapist's sentence: what it asks, and in what manner."""

from core.domain.interviewing import MANNERS, QUESTIONS
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import Recipe
from training.training_set import Example, HeadPlan


def _teach(line: Labelled) -> Example:
    tagged = dict(label.split(":") for label in line.labels)
    labels = {"question": {tagged["ask"]: 1.0}, "manner": {tagged["as"]: 1.0}}
    return Example(context="", text=line.text, labels=labels)


RECIPE = Recipe(
    heads={
        "question": HeadPlan(labels=list(QUESTIONS), exclusive=True),
        "manner": HeadPlan(labels=list(MANNERS), exclusive=True),
    },
    evidence=[],
    teachers={"asking": _teach},
    epochs=3,
    learning_rate=1e-3,
    rank=16,
    keeps_context=True,
)
