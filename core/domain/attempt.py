"""A trainee's attempt at one session: the role-play, and what they tried, asked for and thought."""

from datetime import date

from pydantic import BaseModel

from core.domain.roleplay import Exchange, Roleplay
from core.domain.rubric import Rating

FORMULATION = {
    "situation": "Typical situation",
    "thought": "Automatic thought",
    "emotions": "Feelings",
    "behaviour": "What they do",
    "rule": "Rule",
    "core": "Core belief",
}


class Rewind(BaseModel):
    """The exchanges that were taken back, from number `at` on."""

    at: int
    exchanges: list[Exchange]
    hints: int


class Attempt(BaseModel):
    """A trainee's role-play of one session, with its rewinds, hints, formulation and rating.

    `hints` holds, for each hint, how many exchanges had come before it.
    """

    case_id: str
    roleplay: Roleplay
    day: date
    live_feedback: bool = True
    seconds: float = 0
    rewinds: list[Rewind] = []
    hints: list[int] = []
    formulation: dict[str, str] = {}
    rating: Rating | None = None
    own_scores: dict[str, int] = {}

    @property
    def title(self) -> str:
        return f"{self.roleplay.case.name} (fictional), session {self.roleplay.start.session}"


class Summary(BaseModel):
    """What the list of attempts shows. `total` is None if no item could be rated."""

    title: str
    day: date
    minutes: int
    turns: int
    trust: float
    ended: bool
    total: float | None
    risk_missed: bool
    reflective_share: float
