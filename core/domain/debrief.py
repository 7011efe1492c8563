"""What a trainee is shown when a session is over."""

from pydantic import BaseModel

from core.domain.dates import counted
from core.domain.line_chart import Chart, counted_chart
from core.domain.roleplay import Feedback


class Try(BaseModel):
    therapist: str
    client: str
    trust_change: float
    feedback: Feedback

    @property
    def moved(self) -> str:
        points = round(100 * self.trust_change)
        return f"trust {points:+d}" if points else "trust unchanged"


class Step(BaseModel):
    """One of the trainee's turns, with any that they took back in its place."""

    kept: Try
    taken_back: list[Try]
    hints: int
    # Why the trainee thinks that the feedback is wrong.
    dispute: str = ""


class Debrief(BaseModel):
    """The account of a finished practice session that the trainee is shown.

    Trust and mood run from 0 to 1, and begin before the first turn. A drill has no
    account of risk, no stages and no formulation.
    """

    unsafe: list[str] = []
    risk_missed: bool
    risk: str
    trust: list[float]
    mood: list[float]
    stages: dict[str, bool]
    questions: int
    reflections: int
    memories: int
    rewinds: int
    hints: int
    # The trainee's words, then the case's.
    formulation: dict[str, tuple[str, str]]
    steps: list[Step]

    @property
    def chart(self) -> Chart:
        return counted_chart(
            "Trust and mood, by exchange", {"Trust": self.trust, "Mood": self.mood}, 0
        )

    @property
    def facts(self) -> list[str]:
        ratio = f", or {self.questions / self.reflections:.1f} to 1" if self.reflections else ""
        return [
            f"{counted(self.questions, 'question')} to "
            f"{counted(self.reflections, 'reflection')}{ratio}",
            f"Memories shared: {self.memories}",
            f"{counted(self.rewinds, 'rewind')} and {counted(self.hints, 'hint')} used",
        ]
