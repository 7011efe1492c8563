"""What the engine's parts share: the conversation, what is known, and where things stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from pydantic import BaseModel, Field

from core.domain.document import Kind
from core.domain.guided_course import Ending, Escalation, Flag, Heard, Line
from core.domain.ids import new_id
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.guided.protocols import ASK_SUICIDE, PROTOCOLS, Stage


class Working(BaseModel):
    """`lines` is this appointment's, and the first `reflected` of them have been taken in."""

    protocol: str
    id: str = Field(default_factory=new_id)
    day: date | None = None
    school: str | None = None
    appointment: int = 1
    stage: int = 0
    turns_in_stage: int = 0
    completion: float = 0
    endings: dict[int, Ending] = {}
    lines: list[Line] = []
    reflected: int = 0
    facts: dict[str, str] = {}
    distortion: str | None = None
    made: list[str] = []
    passed_over: dict[str, int] = {}
    escalation: Escalation | None = None
    closing: bool = False
    due: list[Kind] = []
    # The recommendation that the clinician last acted on or set aside.
    routed_to: str | None = None

    @property
    def stages(self) -> tuple[Stage, ...]:
        return PROTOCOLS[self.protocol].stages

    @property
    def finished(self) -> bool:
        return self.stage == len(self.stages)

    @property
    def current(self) -> Stage:
        return self.stages[min(self.stage, len(self.stages) - 1)]

    @property
    def so_far(self) -> list[Line]:
        return self.lines[: self.reflected]

    @property
    def last_heard(self) -> Heard:
        """Empty unless the client spoke last."""
        return (self.so_far[-1].heard if self.so_far else None) or Heard()

    @property
    def told(self) -> dict[str, str]:
        return self.last_heard.facts

    @property
    def is_led(self) -> bool:
        """Whether the therapist is following the engine's suggestions."""
        return not self.spoken or self.spoken[-1].led

    @property
    def spoken(self) -> list[Line]:
        return [line for line in self.so_far if line.role is Role.THERAPIST]

    @property
    def asked_about_suicide(self) -> bool:
        return any(line.move == ASK_SUICIDE for line in self.spoken)

    def add(self, line: Line) -> None:
        self.day = self.day or date.today()
        self.lines.append(line)

    def escalate(self, kinds: list[str]) -> None:
        """A new kind of risk joins those already in front; it hides none of them."""
        known = self.escalation.kinds if self.escalation else []
        if new := [kind for kind in kinds if kind not in known]:
            self.escalation = Escalation(kinds=[*new, *known], since=self.reflected)

    def turns(self) -> list[Turn]:
        return [Turn(line.role.capitalize(), line.role, line.text) for line in self.lines]


@dataclass(frozen=True)
class Briefing:
    """What the client's record adds. `managed` holds what was said of each managed kind of risk."""

    facts: dict[str, str] = field(default_factory=lambda: {"first_session": "yes"})
    documents: dict[Kind, dict[str, str]] = field(default_factory=dict)
    case_form: tuple[str, ...] = ()
    target: str | None = None
    helped: dict[str, str] = field(default_factory=dict)
    not_helped: dict[str, str] = field(default_factory=dict)
    managed: dict[str, list[str]] = field(default_factory=dict)

    def managing(self, flags: Sequence[Flag]) -> "Briefing":
        said = {f.kind: [g.span.quote for g in flags if g.kind == f.kind] for f in flags}
        return replace(self, managed=self.managed | said)

    def known(self, working: Working) -> dict[str, str]:
        """The record, then the documents that this stage reads, then this course's conversation."""
        read = (self.documents.get(kind, {}) for kind in working.current.reads)
        first = {"first_session": "yes"} if PROTOCOLS[working.protocol].is_first_session else {}
        return (
            first | self.facts | {k: v for facts in read for k, v in facts.items()} | working.facts
        )
