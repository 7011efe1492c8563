"""The engine conducts a case. Each side knows only what the other has said aloud."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.memory.recording import Statement
from core.practice import client
from core.practice.roleplay import Roleplay
from core.protocols import engine
from core.protocols.engine import Suggestion
from core.protocols.intentions import Policy
from core.protocols.listening import listen
from core.protocols.working_memory import Briefing, Line, Working
from core.toolkit import Toolkit
from core.vocabulary import Role
from models.values import Writer

MOST_TURNS = 60


@dataclass(frozen=True)
class Spoken:
    role: Role
    text: str
    stage: str
    move: str | None
    by_model: bool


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
        return said_goodbye or len(self.working.spoken) >= MOST_TURNS

    def speak(self, toolkit: Toolkit, *, by_model: bool) -> Suggestion:
        working = self.working
        self._leave_the_escalation()
        if engine.wants_school(working):
            working.school = engine.route(working, self.briefing, toolkit).school or "CBT"
        offered = engine.suggest(working, self.briefing, self.policy)
        parting = [each for each in offered if each.move == "goodbye" and working.finished]
        best = (
            offered[0]
            if offered[0].guidance or offered[0].move == "ask_suicide"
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
        """Once its questions have been asked, or the first has been answered with no risk."""
        working = self.working
        if working.escalation is None:
            return
        since = working.so_far[working.escalation.since - 1 :]
        asked = sum(line.role is Role.THERAPIST for line in since)
        answers = [line.heard for line in since[1:] if line.heard]
        guidance = engine.suggest(working, self.briefing)[0].guidance
        confirmed = any(flag.likely for heard in answers for flag in heard.risks)
        if guidance and asked >= (len(guidance.say) if confirmed else 1):
            flags = [flag for line in since if line.heard for flag in line.heard.risks]
            known = {f.kind: [g.span.quote for g in flags if g.kind == f.kind] for f in flags}
            self.briefing = replace(self.briefing, managed=self.briefing.managed | known)
            engine.resume(working)


@dataclass
class Simulation:
    """With no `writer`, both seats use authored words, which is far quicker."""

    therapist: Conducted
    roleplay: Roleplay
    toolkit: Toolkit
    writer: Writer | None = None
    spoken: list[Spoken] = field(default_factory=list)

    def step(self) -> None:
        stage = self.therapist.working.current.key
        said = self.therapist.speak(self.toolkit, by_model=self.writer is not None)
        exchange = client.respond(self.roleplay, said.text, self.toolkit, self.writer)
        self.roleplay.exchanges.append(exchange)
        self.therapist.hear(exchange.client, self.toolkit)
        self.spoken += [
            Spoken(Role.THERAPIST, said.text, stage, said.move, said.by_model),
            Spoken(Role.CLIENT, exchange.client, stage, None, exchange.by_model),
        ]

    def steps(self) -> Iterator[None]:
        while not self.therapist.is_over:
            self.step()
            yield

    def run(self) -> "Simulation":
        for _ in self.steps():
            pass
        return self


def simulation_of(
    roleplay: Roleplay, protocol: str, toolkit: Toolkit, writer: Writer | None = None
) -> Simulation:
    return Simulation(Conducted(Working(protocol=protocol)), roleplay, toolkit, writer)
