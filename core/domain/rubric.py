"""A rubric, and a session's rating against one."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from core.domain.interviewing import MANNERS, QUESTIONS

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
    """One thing that a rubric rates, and how it is measured.

    `full` is the count or share that earns the top score or, for an absence, loses it all.
    """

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


@dataclass(frozen=True)
class Rated:
    """A session's score on one item of a rubric.

    `turns` shows the item or, where it is lacking, where it would have belonged.
    """

    name: str
    score: int | None
    turns: tuple[int, ...]
    by_model: bool = False


@dataclass(frozen=True)
class Rating:
    rubric: Rubric
    items: tuple[Rated, ...]

    @property
    def total(self) -> float:
        return total_of([item.score for item in self.items])


def total_of(scores: Sequence[int | None]) -> float:
    """The total out of 100, over the items that have a score."""
    known = [score for score in scores if score is not None]
    return round(100 * fmean(known) / TOP_SCORE, 1) if known else 0.0
