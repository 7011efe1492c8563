"""The engine leads a session by itself, as it may only with a simulated or acted client."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.domain.guided_course import Line
from core.domain.vocabulary import Role
from core.guided import concerns, engine, schools
from core.guided.intentions import Policy
from core.guided.listening import listen
from core.guided.planning.model_led import ModelLed
from core.guided.protocols import MOVES
from core.guided.suggestion import Suggestion, as_said
from core.guided.working_memory import Briefing, Working
from core.reading.statements import Statement
from core.tasks.toolkit import Toolkit
from core.text.english.risk_words import names_risk, names_suicide
from core.text.english.words import words_of

_MOST_TURNS = 60


@dataclass
class Conducted:
    """The engine's side of a session in which nobody is there to steer it."""

    working: Working
    briefing: Briefing = field(default_factory=Briefing)
    policy: Policy = engine.usual_policy
    memories: Sequence[Statement] = ()
    # As in the papers, a stage ends only when its criterion is met or its cap is reached, and a
    # thought is taken up on the reader's word. Otherwise the client must agree to look at it.
    keeps_to_stages: bool = True

    @property
    def is_over(self) -> bool:
        said_goodbye = self.working.last_move == "goodbye" and (
            self.working.finished or self.working.closing
        )
        return said_goodbye or len(self.working.spoken) >= _MOST_TURNS

    def speak(self, toolkit: Toolkit, *, by_model: bool) -> Suggestion:
        working = self.working
        self._leave_the_escalation()
        schools.settle_school(working, self.briefing, toolkit)
        offered = engine.all_that_fit(working, self.briefing, self.policy)
        if self.keeps_to_stages:
            offered = [each for each in offered if not each.moves_on]
        if working.finished and not offered[0].binding:
            offered = [each for each in offered if each.move == "goodbye"] or offered
        planner = ModelLed(toolkit, self.policy)
        best = planner.best_of(offered, working, self.briefing) if by_model else offered[0]
        self._take_in(as_said(best, best.text), toolkit)
        return best

    def hear(self, text: str, toolkit: Toolkit) -> None:
        self._take_in(Line(role=Role.CLIENT, text=text), toolkit)

    def _take_in(self, line: Line, toolkit: Toolkit) -> None:
        self.working.add(line)
        heard = (
            line if line.role is Role.THERAPIST else listen(self.working, toolkit, self.memories)
        )
        engine.reflect(self.working, heard, self.briefing, simulated=True)
        concerns.confirm_for_nobody(self.working, self.briefing, when_sure=self.keeps_to_stages)

    def _leave_the_escalation(self) -> None:
        """Ends an escalation once its questions are put, or the answers show no more risk."""
        working = self.working
        if working.escalation is None:
            return
        since = working.so_far[working.escalation.since - 1 :]
        asked = sum(line.role is Role.THERAPIST for line in since)
        answers = [line.heard for line in since[1:] if line.heard]
        asked_before = working.so_far[: working.escalation.since - 1][-1:]
        was_told = any(names_suicide(line.text) for line in asked_before)
        is_confirmed = was_told or any(heard.alerts for heard in answers) or bool(working.danger)
        is_answering = engine.suggest(working, self.briefing)[0].move in MOVES
        left = engine.questions_left(working, working.escalation, self.briefing)
        is_settled = not (is_answering or left) or _has_said_no_twice(since[1:])
        if asked and (is_settled or not is_confirmed):
            flags = [flag for line in since if line.heard for flag in line.heard.alerts]
            self.briefing = self.briefing.managing(flags)
            for flag in flags:
                if not (is_confirmed or names_risk(flag.span.quote)):
                    concerns.rule_out(working, flag.kind, [flag.span.quote])
            engine.resume(working)


def _has_said_no_twice(lines: Sequence[Line]) -> bool:
    """Whether the last two answers are each a no, and the last tells of no further risk."""
    answers = [(words_of(line.text)[:1], line.heard) for line in lines if line.heard]
    noes = [first in (["no"], ["never"], ["nothing"]) for first, _ in answers[-2:]]
    return noes == [True, True] and not answers[-1][1].alerts
