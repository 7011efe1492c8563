"""What goes to a supervisor, and what they add to it."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from core.domain.dates import long_date
from core.domain.debrief import Debrief
from core.domain.document import Signature
from core.domain.ids import new_id
from core.domain.interviewing import UNSAFE
from core.domain.rubric import TOP_SCORE, Rating
from core.domain.turns import Turn

Score = Annotated[int, Field(ge=0, le=TOP_SCORE)]
Note = Annotated[str, Field(max_length=20_000)]


@dataclass(frozen=True)
class Passage:
    """A section of a note, or something added to it. The byline says who signed it, and when."""

    title: str
    lines: tuple[str, ...]
    byline: str = ""


@dataclass(frozen=True)
class SharedNote:
    """A signed note as a supervisor reads it, with none of its sources.

    `key` says which note it is, and `digest` what the note and its addenda held when it was sent.
    """

    key: str
    digest: str
    title: Note
    occasion: Note
    author: Note
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Verdict:
    """A supervisor's word on a note: co-signed, or returned with comments."""

    approved: bool
    comments: Note
    signature: Signature

    @property
    def outcome(self) -> str:
        return "Co-signed" if self.approved else "Returned with comments"

    @property
    def said(self) -> str:
        by = self.signature
        return f"{self.outcome} by {by.name}, {by.role}, {long_date(by.at)}"

    def says_the_same_as(self, other: "Verdict") -> bool:
        """Whether the two differ only in when they were signed."""
        return replace(self, signature=replace(self.signature, at=other.signature.at)) == other

    def supersedes(self, other: "Verdict") -> bool:
        ours, theirs = self.signature, other.signature
        return ours.name == theirs.name and ours.at > theirs.at


class Reply(BaseModel):
    """A supervisor's reply to a packet. Comments are by turn, and scores by the item's name.

    `drills` are those assigned. `on_the_note` is as typed so far, and the verdict has it as signed.
    """

    supervisor: Note = ""
    day: date | None = None
    summary: Note = ""
    comments: dict[int, Note] = {}
    scores: dict[str, Score] = {}
    drills: list[str] = []
    on_the_note: Note = ""
    verdict: Verdict | None = None

    @model_validator(mode="after")
    def _is_properly_signed(self) -> Self:
        by = self.verdict and self.verdict.signature
        if by and not (by.name.strip() and by.role.strip() and by.at.tzinfo):
            raise ValueError("a verdict needs a name, a role and a time")
        return self


class Packet(BaseModel):
    """A rated session, real or practice, as it is sent to a supervisor.

    A real session has no debrief, and its names have been replaced. Its signed note may go with
    it, or go alone: then there are no turns, and the rating has no scores.
    """

    id: str = Field(default_factory=new_id)
    title: Note
    trainee: Note
    day: date
    question: Note = ""
    turns: tuple[Turn, ...]
    rating: Rating
    own_scores: dict[str, Score] = {}
    debrief: Debrief | None = None
    note: SharedNote | None = None
    reply: Reply | None = None

    @model_validator(mode="after")
    def _points_within_itself(self) -> Self:
        if not self.note and (self.verdict or not self.turns):
            raise ValueError("there is no note")
        cited = [turn for item in self.rating.items for turn in (*item.turns, *self.rating.unsafe)]
        if not {*self.rating.unsafe.values()} <= UNSAFE.keys():
            raise ValueError("a kind of unsafe practice is not known")
        if not all(
            0 <= n < len(self.turns) for n in (*cited, *(self.reply.comments if self.reply else ()))
        ):
            raise ValueError("a turn is cited that is not there")
        if self.debrief and not 2 * len(self.debrief.steps) == len(self.turns):
            raise ValueError("the debrief is of another session")
        return self

    @property
    def verdict(self) -> Verdict | None:
        return self.reply.verdict if self.reply else None

    def scores(self) -> list[tuple[str, int | None, int | None, int | None]]:
        """For each item: its name, then the app's score, the trainee's and the supervisor's."""
        corrected = self.reply.scores if self.reply else {}
        return [
            (item.name, item.score, self.own_scores.get(item.name), corrected.get(item.name))
            for item in self.rating.items
        ]
