"""What goes to a supervisor, and what they add to it."""

from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from core.domain.debrief import Debrief
from core.domain.ids import new_id
from core.domain.interviewing import UNSAFE
from core.domain.rubric import TOP_SCORE, Rating
from core.domain.turns import Turn

Score = Annotated[int, Field(ge=0, le=TOP_SCORE)]
Note = Annotated[str, Field(max_length=20_000)]


class Reply(BaseModel):
    """A supervisor's reply to a packet. Comments are by turn, and scores by the item's name.

    `drills` are those assigned.
    """

    supervisor: Note = ""
    day: date | None = None
    summary: Note = ""
    comments: dict[int, Note] = {}
    scores: dict[str, Score] = {}
    drills: list[str] = []


class Packet(BaseModel):
    """A rated session, real or practice, as it is sent to a supervisor.

    A real session has no debrief, and its names have been replaced.
    """

    id: str = Field(default_factory=new_id)
    title: Note
    trainee: Note
    day: date
    question: Note = ""
    turns: tuple[Turn, ...] = Field(min_length=1)
    rating: Rating
    own_scores: dict[str, Score] = {}
    debrief: Debrief | None = None
    reply: Reply | None = None

    @model_validator(mode="after")
    def _points_within_itself(self) -> Self:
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

    def scores(self) -> list[tuple[str, int | None, int | None, int | None]]:
        """For each item: its name, then the app's score, the trainee's and the supervisor's."""
        corrected = self.reply.scores if self.reply else {}
        return [
            (item.name, item.score, self.own_scores.get(item.name), corrected.get(item.name))
            for item in self.rating.items
        ]
