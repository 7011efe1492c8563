"""What each example teaches the detectors of distortions, skills and techniques."""

from core.domain.vocabulary import BUILT_IN_TECHNIQUES, DISTORTIONS, RISK_KINDS, SKILLS, Role
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import Recipe, unlabelled
from training.recipes.thoughts import shares_of
from training.training_set import Example, HeadPlan

# Risk has its own reader. Here its heads are only a side task in training.
_STATUSES = ("current", "past", "denied", "other")
_HEADS = {
    "distorted": HeadPlan(labels=["yes"], exclusive=False),
    "types": HeadPlan(labels=list(DISTORTIONS), exclusive=True),
    "severity": HeadPlan(labels=list("12345"), exclusive=True, loss_weight=0.2),
    **{status: HeadPlan(labels=["any", *RISK_KINDS], exclusive=False) for status in _STATUSES},
    "skill": HeadPlan(labels=list(SKILLS), exclusive=True),
    "technique": HeadPlan(labels=["none", *BUILT_IN_TECHNIQUES], exclusive=True, loss_weight=0.6),
    "asks_risk": HeadPlan(labels=["yes"], exclusive=False),
}


def _teach_distortion(line: Labelled) -> Example:
    example = unlabelled(line)
    example.labels = {"distorted": {"yes": bool(line.types)}, **{s: {} for s in _STATUSES}}
    example.evidence = {"distortion": line.spans}
    if line.types:
        example.labels["types"] = shares_of(line.types)
    if line.severity:
        example.labels["severity"] = {str(line.severity): 1}
    return example


def _teach_risk(line: Labelled) -> Example:
    example = unlabelled(line)
    for status in _STATUSES:
        kinds = line.risks(status)
        example.labels[status] = dict.fromkeys(["any", *kinds], 1) if kinds else {}
    if line.spans:
        example.evidence = {"risk": line.spans}
    # Real danger and voices are never distortions. Despair may be one, so it is left unknown.
    if {"abuse", "psychosis", "medical"} & {*line.risks("current"), *line.risks("past")}:
        example.labels["distorted"] = {}
    if line.role is Role.RECAP:
        example.labels["technique"] = {"none": 1}
    return example


def _teach_therapist(line: Labelled) -> Example:
    example = unlabelled(line)
    asks_risk = "asks_risk" in line.labels
    example.labels = {"technique": {line.technique or "none": 1}, "asks_risk": {"yes": asks_risk}}
    if line.skill:
        example.labels["skill"] = {line.skill: 1}
    elif not asks_risk:
        example.labels |= {status: {} for status in _STATUSES}
    return example


RECIPE = Recipe(
    heads=_HEADS,
    evidence=["distortion", "risk"],
    teachers={"distortions": _teach_distortion, "risk": _teach_risk, "therapist": _teach_therapist},
    epochs=2,
    open_ended=("technique",),
    padded=True,
)
