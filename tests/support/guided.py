"""A guided session with scripted models, and a clinician who confirms each thought."""

from core.domain.guided_course import Line
from core.domain.vocabulary import ConcernKind, Role
from core.guided import concerns, engine
from core.guided.intentions import by_rule
from core.guided.listening import listen
from core.guided.planning.model_led import ModelLed
from core.guided.suggestion import as_said
from core.guided.working_memory import Briefing, Working
from tests.support.scripted import ScriptedToolkit


class Session:
    def __init__(self, protocol="cbt", briefing=None, simulated=False, confirms=True, **start):
        self.working, self.toolkit = Working(protocol=protocol, **start), ScriptedToolkit()
        self.briefing, self.simulated = briefing or Briefing(), simulated
        self.confirms = confirms

    @property
    def next(self):
        return engine.suggest(self.working, self.briefing, by_rule)[0]

    @property
    def by_model(self):
        return ModelLed(self.toolkit, by_rule)(self.working, self.briefing)[0]

    def add(self, line):
        self.working.lines.append(line)
        engine.reflect(
            self.working,
            listen(self.working, self.toolkit),
            self.briefing,
            simulated=self.simulated,
        )
        held = self.working.concern
        if self.confirms and held and held.kind is ConcernKind.TESTABLE and not held.confirmed:
            concerns.confirm(self.working, held.kind, held.words)

    def answer(self, text):
        """Says the suggestion, hears the answer, and gives the move that follows."""
        self.add(as_said(self.next, self.next.text))
        self.add(Line(role=Role.CLIENT, text=text))
        return self.next.move

    def until(self, move, answer="It was 80 for me"):
        for _ in range(60):
            if self.next.move == move:
                return self
            self.answer(answer)
        raise AssertionError(f"{move} never came: {self.working.made}")
