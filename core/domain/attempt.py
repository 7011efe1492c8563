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
# A longer silence than this is time away from the desk.
_LONGEST_PAUSE_SECONDS = 300


class Rewind(BaseModel):
    """The exchanges that were taken back, from number `at` on."""

    at: int
    exchanges: list[Exchange]
    hints: int


class Attempt(BaseModel):
    """`hints` holds, for each hint, how many exchanges had come before it."""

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

    def snapshot(self) -> "Attempt":
        """A copy that later changes leave alone. Exchanges never change, so they are shared."""
        roleplay = self.roleplay.until(len(self.roleplay.exchanges))
        return self.model_copy(
            update={"roleplay": roleplay, "rewinds": [*self.rewinds], "hints": [*self.hints]}
        )

    def add(self, exchange: Exchange, seconds: float) -> None:
        self.roleplay.exchanges.append(exchange)
        self.seconds += min(seconds, _LONGEST_PAUSE_SECONDS)

    def rewind(self, at: int) -> None:
        """It also takes up a session that had ended."""
        if taken_back := self.roleplay.exchanges[at:]:
            later = [hint for hint in self.hints if hint > at]
            self.rewinds.append(Rewind(at=at, exchanges=taken_back, hints=len(later)))
            self.hints = [hint for hint in self.hints if hint <= at]
        self.roleplay, self.rating = self.roleplay.until(at), None

    def earlier_tries(self, number: int) -> list[Exchange]:
        """Other turns that were tried after this very conversation."""
        tries: list[Exchange] = []
        for rewind in self.rewinds:
            if rewind.at <= number:
                tries = [*tries, rewind.exchanges[0]] if rewind.at == number else []
        return tries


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
