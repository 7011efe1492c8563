"""A guided course as it is stored between one turn and the next."""

from datetime import date
from enum import StrEnum

from pydantic import BaseModel, Field

from core.domain.document import Kind
from core.domain.ids import new_id
from core.domain.turns import Span
from core.domain.vocabulary import ConcernKind, Role


class Ending(StrEnum):
    MET = "met"
    FORCED = "forced"
    SKIPPED = "skipped"
    FOLLOWED = "followed"


class Flag(BaseModel):
    kind: str
    span: Span
    # False for a check, which does not interrupt.
    likely: bool = True


class Concern(BaseModel):
    """What is troubling the client, in their words. Only the clinician confirms its kind."""

    kind: ConcernKind
    words: str
    sure: bool = True
    confirmed: bool = False
    distortion: str | None = None


class Heard(BaseModel):
    """What one client turn told the engine. `facts` holds the client's words, by kind."""

    screened: bool = False
    reply: str = "answers"
    tone: str = "none"
    # What the therapist had just done, if it was to explain or to set a task.
    after: str = ""
    risks: list[Flag] = []
    facts: dict[str, str] = {}
    concern: Concern | None = None
    covers: list[str] = []
    completion: float = 0
    memory: str = ""
    embedding: str = ""
    # What the clinician had asked and in what manner, if the words were their own.
    asked: str = ""
    manner: str = ""
    # Whether a flag on it was found to be no risk.
    was_cleared: bool = False

    @property
    def alerts(self) -> list[Flag]:
        return [flag for flag in self.risks if flag.likely]


class Line(BaseModel):
    """One turn of a guided appointment.

    `led` is set if the therapist said what the engine had suggested.
    """

    role: Role
    text: str
    move: str | None = None
    led: bool = False
    heard: Heard | None = None


class Escalation(BaseModel):
    """The kinds of risk that have interrupted a course, the newest first."""

    kinds: list[str]
    since: int


class CourseState(BaseModel):
    """All of a course but its place among the stages.

    `lines` is this appointment's, and the first `reflected` of them have been taken in.
    """

    protocol: str
    id: str = Field(default_factory=new_id)
    day: date | None = None
    school: str | None = None
    appointment: int = 1
    turns_in_stage: int = 0
    completion: float = 0
    lines: list[Line] = []
    reflected: int = 0
    facts: dict[str, str] = {}
    distortion: str | None = None
    # The concern in hand, the others that were heard, and the words that told of a danger.
    concern: Concern | None = None
    set_aside: list[Concern] = []
    danger: str = ""
    # The facts that the clinician has put right, which nothing that is heard may overwrite.
    corrected: list[str] = []
    made: list[str] = []
    passed_over: dict[str, int] = {}
    escalation: Escalation | None = None
    closing: bool = False
    due: list[Kind] = []
    # The recommendation that the clinician last acted on or set aside.
    routed_to: str | None = None


class SavedCourse(CourseState):
    """A course as it is stored, with stages by name. `stage` is None once the last has ended."""

    stage: str | None
    endings: dict[str, Ending]
