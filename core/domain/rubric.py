"""A rubric, and a session's rating against one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from core.domain.interviewing import MANNERS, QUESTIONS, UNSAFE

TOP_SCORE, UNSAFE_SCORE = 4, 1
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
    # The kind of unsafe practice in each turn that has any. It caps every item.
    unsafe: dict[int, str] = field(default_factory=dict)

    @property
    def cap(self) -> str:
        """Why the scores are capped, if they are."""
        named = (f"turn {n + 1}, {UNSAFE[kind].title.lower()}" for n, kind in self.unsafe.items())
        why = "; ".join(named)
        return why and f"No item is rated above {UNSAFE_SCORE}, for unsafe practice: {why}."

    @property
    def total(self) -> float:
        return total_of([item.score for item in self.items])


def capped(rubric: Rubric, items: Iterable[Rated], unsafe: dict[int, str]) -> Rating:
    most = UNSAFE_SCORE if unsafe else TOP_SCORE
    scored = (replace(item, score=item.score and min(item.score, most)) for item in items)
    return Rating(rubric, tuple(scored), unsafe)


def total_of(scores: Sequence[int | None]) -> float:
    """The total out of 100, over the items that have a score."""
    known = [score for score in scores if score is not None]
    return round(100 * fmean(known) / TOP_SCORE, 1) if known else 0.0
