"""A recap once it has been cut into sentences and sorted."""

from dataclasses import dataclass, field
from enum import StrEnum

import assets
from core.domain.turns import Span


class Place(StrEnum):
    """The part of a note that a sentence belongs to, whatever the template calls it."""

    REPORT = "report"
    OBSERVED = "observed"
    DONE = "done"
    RESULT = "result"
    RESPONSE = "response"
    ASSESSMENT = "assessment"
    PLAN = "plan"
    MENTAL_STATE = "mental_state"
    RISK = "risk_assessment"
    IMPRESSION = "impression"
    DETAILS = "details"


_ASSET = assets.toml("recaps.toml")
# Kinds of sentence and names of marks, as training/examples/recaps/README.md defines them.
PLACE_OF_KIND = {
    kind: Place(place) for place, kinds in _ASSET["kinds"].items() for kind in kinds.split()
}
MARKS: list[str] = _ASSET["marks"].split()
DISCLOSURE = "disclosure"
PRESENT_RISK = ("ideation", "danger")
# Those that make up the picture of a case.
CASE_KINDS = tuple(
    """background problem history medication onset roots maintaining impact strength support
    goal""".split()
)


@dataclass(frozen=True)
class Mark:
    """Words that give one fact, such as a task or a rating. `text` is as a reader sees them."""

    name: str
    span: Span
    text: str
    odds: float = 1


@dataclass(frozen=True)
class Sentence:
    """A sentence of a recap, with its place in a note and what was found in it.

    `text` is as a note shows it. With no model, `kinds` is empty and labels give the place.
    """

    span: Span
    text: str
    place: Place
    # Each with its probability, the main one first.
    kinds: dict[str, float] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()
    # What it shows being delivered today, the likeliest first.
    techniques: tuple[str, ...] = ()
    # Where it packs facts of several kinds, its clauses, each named for its kind.
    clauses: tuple[Mark, ...] = ()
    # The writer's label put it in its place.
    labelled: bool = False

    @property
    def kind(self) -> str:
        return next(iter(self.kinds), "")

    @property
    def subject(self) -> Place:
        """Where it would stand if no label had put it elsewhere."""
        return PLACE_OF_KIND.get(self.kind, self.place)

    @property
    def thoughts(self) -> list[Mark]:
        """The thoughts marked in the sentence, or none if it tells of a present risk.

        A wish to die is a risk to be assessed, and not a thought to be tested.
        """
        return [] if self.kind in PRESENT_RISK else self.marked("thought")

    @property
    def only_discloses(self) -> bool:
        """Whether it tells of a risk, and neither its words nor a label make it an assessment."""
        is_weighed = not self.kinds.keys().isdisjoint(("denial", "safeguard", "risk_view"))
        is_filed = self.labelled and self.place is Place.RISK
        return self.kind in (*PRESENT_RISK, "past_risk") and not (is_weighed or is_filed)

    def marked(self, *names: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.name in names]
