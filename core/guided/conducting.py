"""The engine leads a session by itself, as it may only with a simulated or acted client."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.domain.guided_course import Line
from core.domain.vocabulary import Role
from core.guided import engine, schools
from core.guided.engine import Suggestion
from core.guided.intentions import Policy
from core.guided.listening import listen
from core.guided.protocols import ASK_SUICIDE
from core.guided.working_memory import Briefing, Working
from core.reading.statements import Statement
from core.tasks.toolkit import Toolkit

_MOST_TURNS = 60


@dataclass
class Conducted:
    """The engine's side of a session in which nobody is there to steer it."""

    working: Working
    briefing: Briefing = field(default_factory=Briefing)
    policy: Policy = engine.usual_policy
    memories: Sequence[Statement] = ()

    @property
    def is_over(self) -> bool:
        said_goodbye = self.working.finished and self.working.made[-1:] == ["goodbye"]
        return said_goodbye or len(self.working.spoken) >= _MOST_TURNS

    def speak(self, toolkit: Toolkit, *, by_model: bool) -> Suggestion:
        working = self.working
        self._leave_the_escalation()
        schools.settle_school(working, self.briefing, toolkit)
        offered = engine.suggest(working, self.briefing, self.policy)
        parting = [each for each in offered if each.move == "goodbye" and working.finished]
        best = (
            offered[0]
            if offered[0].guidance or offered[0].move == ASK_SUICIDE
            else (parting or offered)[0]
        )
        best = engine.in_the_models_words(best, working, toolkit) if by_model else best
        self._take_in(engine.as_said(best, best.text), toolkit)
        return best

    def hear(self, text: str, toolkit: Toolkit) -> None:
        self._take_in(Line(role=Role.CLIENT, text=text), toolkit)

    def _take_in(self, line: Line, toolkit: Toolkit) -> None:
        self.working.add(line)
        heard = (
            line if line.role is Role.THERAPIST else listen(self.working, toolkit, self.memories)
        )
        engine.reflect(self.working, heard, self.briefing, simulated=True)

    def _leave_the_escalation(self) -> None:
        """Ends an escalation once its questions are put, or the first is answered with no risk."""
        working = self.working
        if working.escalation is None:
            return
        since = working.so_far[working.escalation.since - 1 :]
        asked = sum(line.role is Role.THERAPIST for line in since)
        answers = [line.heard for line in since[1:] if line.heard]
        guidance = engine.suggest(working, self.briefing)[0].guidance
        confirmed = any(heard.alerts for heard in answers)
        if guidance and asked >= (len(guidance.say) if confirmed else 1):
            flags = [flag for line in since if line.heard for flag in line.heard.alerts]
            self.briefing = self.briefing.managing(flags)
            engine.resume(working)
