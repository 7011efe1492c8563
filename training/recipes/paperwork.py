"""What each example teaches the section classifier and the routing."""

from core.domain.vocabulary import CASE_CONTEXT, INDICATIONS, SCHOOLS, SECTIONS
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import Recipe, unlabelled
from training.training_set import Example, HeadPlan


def _teach_section(line: Labelled) -> Example:
    example = unlabelled(line)
    example.labels = {"section": {line.one_of(SECTIONS) or "none": 1}}
    if line.spans:
        example.evidence = {"gist": line.spans}
    return example


def _teach_routing(line: Labelled) -> Example:
    if school := line.one_of([school.lower() for school in SCHOOLS]):
        labels = {"school": {school.upper(): 1.0}}
    else:
        indication = line.one_of(INDICATIONS)
        labels = {"indication": {indication or "none": 1}}
        if indication:
            labels["school"] = {INDICATIONS[indication][0]: 1}
    return Example(context=CASE_CONTEXT, text=line.text, labels=labels)


RECIPE = Recipe(
    heads={
        "section": HeadPlan(labels=["none", *SECTIONS], exclusive=True),
        "indication": HeadPlan(labels=["none", *INDICATIONS], exclusive=True),
        "school": HeadPlan(labels=list(SCHOOLS), exclusive=True),
    },
    evidence=["gist"],
    teachers={"sections": _teach_section, "routing": _teach_routing},
    epochs=3,
    learning_rate=1e-3,
    rank=32,
)
