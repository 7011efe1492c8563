"""What the engine's parts share: the conversation, what is known, and where things stand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from typing import Self

from pydantic import Field

from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.guided_course import (
    CourseState,
    Ending,
    Escalation,
    Flag,
    Heard,
    Line,
    SavedCourse,
)
from core.domain.turns import Turn
from core.domain.vocabulary import ConcernKind, Role
from core.guided.protocols import ASK_SUICIDE, MOVES, PROTOCOLS, Stage
from core.text.english.risk_words import names_suicide


class Working(CourseState):
    """A course as the engine works on it, with stages numbered in the protocol's present order."""

    stage: int = 0
    endings: dict[int, Ending] = Field(default_factory=dict)

    @classmethod
    def resumed(cls, saved: SavedCourse) -> Self:
        """Picks up a saved course, by name, in a protocol that may have been edited since.

        If its stage has gone, it goes on from the first stage that it has not been through.
        """
        if saved.protocol not in PROTOCOLS:
            raise Refusal(
                f"This course follows {saved.protocol}.toml, which is missing or has a mistake. "
                "It will go on once that file is back in assets/protocols/staged."
            )
        stages = PROTOCOLS[saved.protocol].stages
        # A course from format 1 may have only a number for a name.
        numbers: dict[str | None, int] = {str(n): n for n in range(len(stages) + 1)}
        numbers.update((stage.key, n) for n, stage in enumerate(stages))
        numbers[None] = len(stages)
        endings = {numbers[key]: ending for key, ending in saved.endings.items() if key in numbers}
        working = cls(**saved.model_dump(exclude={"stage", "endings"}), endings=endings)
        if saved.stage in numbers:
            working.stage = numbers[saved.stage]
        else:
            working.stage = next(n for n in count() if n not in endings)
            working.turns_in_stage, working.completion = 0, 0
        for line in working.lines:
            if line.move not in MOVES:
                line.move = None
        working.forget({*working.made, *working.passed_over} - MOVES.keys())
        return working

    def saved(self) -> SavedCourse:
        return SavedCourse(
            **self.model_dump(exclude={"stage", "endings"}),
            stage=None if self.finished else self.current.key,
            endings={self.stages[number].key: ending for number, ending in self.endings.items()},
        )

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
        """What was heard in the last line; empty unless the client spoke last."""
        return (self.so_far[-1].heard if self.so_far else None) or Heard()

    @property
    def to_answer(self) -> str:
        """The kind of reply that needs a response. So does a question that a risk cut short."""
        before = self.so_far[-3].heard if self.so_far[2:] else None
        if before and before.alerts and before.reply.startswith("asks") and not self.last_move:
            return before.reply
        return self.last_heard.reply

    def times_told(self, kind: ConcernKind) -> int:
        heard = (line.heard.concern for line in self.so_far if line.heard)
        return sum(each.kind is kind for each in heard if each)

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
    def last_move(self) -> str | None:
        return self.spoken[-1].move if self.spoken else None

    @property
    def path(self) -> ConcernKind | None:
        """The kind of concern that has taken the place of the protocol's own work, if any."""
        held = self.concern
        is_settled = held is not None and (held.sure or held.confirmed)
        return held.kind if held and is_settled and held.kind is not ConcernKind.TESTABLE else None

    @property
    def may_test(self) -> bool:
        return bool(self.concern and self.concern.confirmed and not self.path)

    @property
    def has_tested(self) -> bool:
        return any(MOVES[key].tests for key in self.made)

    @property
    def asked_about_suicide(self) -> bool:
        return any(n.move == ASK_SUICIDE or (n.led and names_suicide(n.text)) for n in self.spoken)

    @property
    def has_disclosed_suicide(self) -> bool:
        return any(f.kind == "suicide" for n in self.so_far if n.heard for f in n.heard.alerts)

    def clear(self, facts: Collection[str]) -> None:
        self.facts = {fact: words for fact, words in self.facts.items() if fact not in facts}
        self.corrected = [fact for fact in self.corrected if fact not in facts]

    def forget(self, moves: Collection[str]) -> None:
        """Lets these moves be offered again."""
        self.made = [key for key in self.made if key not in moves]
        self.passed_over = {key: n for key, n in self.passed_over.items() if key not in moves}

    def add(self, line: Line) -> None:
        self.day = self.day or date.today()
        self.lines.append(line)

    def escalate(self, kinds: list[str]) -> None:
        """Starts an escalation, or puts new kinds of risk ahead of those in it, hiding none."""
        known = self.escalation.kinds if self.escalation else []
        if new := [kind for kind in kinds if kind not in known]:
            self.escalation = Escalation(kinds=[*new, *known], since=self.reflected)

    def turns(self) -> list[Turn]:
        return [Turn(line.role.capitalize(), line.role, line.text) for line in self.lines]


@dataclass(frozen=True)
class Briefing:
    """What the client's record adds to a guided session.

    `targets` are the client's patterns, the one to work on first. `managed` holds what was said of
    each managed kind of risk, and `dangers` of each danger.
    """

    facts: dict[str, str] = field(default_factory=lambda: {"first_session": "yes"})
    documents: dict[Kind, dict[str, str]] = field(default_factory=dict)
    case_form: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    helped: dict[str, str] = field(default_factory=dict)
    plateaued: tuple[str, ...] = ()
    unrated: tuple[str, ...] = ()
    not_helped: dict[str, str] = field(default_factory=dict)
    managed: dict[str, list[str]] = field(default_factory=dict)
    dangers: tuple[str, ...] = ()

    def managing(self, flags: Sequence[Flag]) -> "Briefing":
        said = {f.kind: [g.span.quote for g in flags if g.kind == f.kind] for f in flags}
        return replace(self, managed=self.managed | said)

    def danger_in(self, working: Working) -> str:
        """The words that tell of a danger, from this course or the record; empty if none do."""
        return working.danger or next(iter(self.dangers), "")

    def known(self, working: Working) -> dict[str, str]:
        """Every fact known so far, by name.

        They come from the record, then the documents that this stage reads, then this course's
        conversation, each overriding the one before.
        """
        read = (self.documents.get(kind, {}) for kind in working.current.reads)
        first = {"first_session": "yes"} if PROTOCOLS[working.protocol].is_first_session else {}
        return (
            first | self.facts | {k: v for facts in read for k, v in facts.items()} | working.facts
        )
