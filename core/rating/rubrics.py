"""Rubrics: those in assets/rubrics, and a supervisor's changes to them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

import assets
from core.practice.catalog import MANNERS, QUESTIONS

TOP_SCORE = 4
# What can be observed of a therapist's turn.
SIGNS = {
    **{key: f"Manner: {manner.title.lower()}" for key, manner in MANNERS.items()},
    **{
        key: f"Asks: {asks[0].lower()}{asks[1:]}"
        for key, asks in QUESTIONS.items()
        if key != "none"
    },
}
MEASURES = {
    "count": "How many turns show the signs",
    "share": "What share of the therapist's speech shows the signs",
    "absence": "How little of the therapist's speech shows the signs",
    "client_share": "What share of the words are the client's",
    "by_hand": "Only a person, or a model that has earned it, can rate this",
}
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]


class Item(BaseModel):
    """`full` is the count or share that earns the top score or, for an absence, loses it all."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: _Text
    low: _Text
    high: _Text
    measure: Literal["count", "share", "absence", "client_share", "by_hand"]
    signs: tuple[str, ...] = ()
    full: float = Field(default=1, gt=0, le=100)
    # Where in a session the item belongs.
    part: Literal["opening", "closing", "any"] = "any"

    @field_validator("signs")
    @classmethod
    def _known(cls, signs: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := {*signs} - SIGNS.keys():
            raise ValueError(f"“{min(unknown)}” is not a sign that can be observed")
        return signs


class Rubric(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: _Text
    about: _Text
    items: tuple[Item, ...] = Field(min_length=1, max_length=40)


SHIPPED = {
    key: Rubric(**assets.toml("rubrics", f"{key}.toml"))
    for key in ("general", "cbt", "sfbt", "mbct")
}
