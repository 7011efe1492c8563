"""A guided course as it is stored between one turn and the next."""

from enum import StrEnum

from pydantic import BaseModel

from core.domain.turns import Span
from core.domain.vocabulary import Role


class Ending(StrEnum):
    MET = "met"
    FORCED = "forced"
    SKIPPED = "skipped"
    FOLLOWED = "followed"


class Flag(BaseModel):
    kind: str
    span: Span
    likely: bool = True


class Heard(BaseModel):
    """What one client turn told the engine. `facts` holds the client's words, by kind."""

    screened: bool = False
    reply: str = "answers"
    # What the therapist had just done, if it was to explain, set a task or arrange to meet.
    after: str = ""
    risks: list[Flag] = []
    facts: dict[str, str] = {}
    distortion: str | None = None
    completion: float = 0
    memory: str = ""
    embedding: str = ""


class Line(BaseModel):
    """`led` is set if the therapist said what the engine had suggested."""

    role: Role
    text: str
    move: str | None = None
    led: bool = False
    heard: Heard | None = None


class Escalation(BaseModel):
    """The newest kind comes first."""

    kinds: list[str]
    since: int
