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


class DrillLevel(BaseModel):
    """Which drill an attempt is. Levels count from 1."""

    skill: str
    level: int
    title: str
    # How many exchanges set the scene, and are not the trainee's.
    scene: int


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
    # The trainee's objection to the feedback, by the number of the exchange.
    disputes: dict[int, str] = {}
    drill: DrillLevel | None = None

    @property
    def title(self) -> str:
        client = f"{self.roleplay.case.name} (fictional)"
        if self.drill:
            return f"{self.drill.title}, level {self.drill.level}, with {client}"
        return f"{client}, session {self.roleplay.start.session}"

    @property
    def first_own(self) -> int:
        """The number of the first exchange that is the trainee's."""
        return self.drill.scene if self.drill else 0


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
    unsafe: bool = False
    scores: dict[str, int] = {}
    drill: DrillLevel | None = None
