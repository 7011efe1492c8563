"""Runs a session in which the guided-session engine is therapist to a simulated client.

Each side knows only what the other has said aloud.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.domain.roleplay import Roleplay
from core.domain.vocabulary import Role
from core.guided.conducting import Conducted
from core.guided.working_memory import Working
from core.practice.client import replying
from core.tasks.toolkit import Toolkit
from models.values import Writer


@dataclass(frozen=True)
class Spoken:
    role: Role
    text: str
    stage: str
    move: str | None
    by_model: bool


@dataclass
class Simulation:
    """A session between the engine and a simulated client, run one exchange at a time.

    The client speaks through `writer`, and the therapist through the toolkit's model if it is
    `by_model`. Authored words are far quicker.
    """

    therapist: Conducted
    roleplay: Roleplay
    toolkit: Toolkit
    writer: Writer | None = None
    by_model: bool = False
    spoken: list[Spoken] = field(default_factory=list)

    def step(self) -> None:
        stage = self.therapist.working.current.key
        said = self.therapist.speak(self.toolkit, by_model=self.by_model)
        exchange = replying.respond(self.roleplay, said.text, self.toolkit, self.writer)
        self.roleplay.exchanges.append(exchange)
        self.therapist.hear(exchange.client, self.toolkit)
        self.spoken += [
            Spoken(Role.THERAPIST, said.text, stage, said.move, said.by_model),
            Spoken(Role.CLIENT, exchange.client, stage, None, exchange.by_model),
        ]

    def fork(self) -> "Simulation":
        """A copy that can go its own way from here."""
        therapist = replace(self.therapist, working=self.therapist.working.model_copy(deep=True))
        roleplay = self.roleplay.model_copy(update={"exchanges": [*self.roleplay.exchanges]})
        return replace(self, therapist=therapist, roleplay=roleplay, spoken=[*self.spoken])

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
    """A new session. With a `writer`, both seats are worded by the model."""
    therapist = Conducted(Working(protocol=protocol))
    return Simulation(therapist, roleplay, toolkit, writer, by_model=writer is not None)
