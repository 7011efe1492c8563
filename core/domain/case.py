"""A practice case, in the format of assets/cases/README.md."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Style = Literal["plain", "upset", "verbose", "reserved", "tangent", "pleasing"]
LifeStage = Literal["childhood", "adolescence", "adulthood", "recent"]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=800)]
Several = Annotated[tuple[Words, ...], Field(min_length=1, max_length=20)]

FACTS = ("what", "when", "where", "who", "how")
# What was thought and felt takes a little more trust than what happened.
PERCEPTIONS = {"thought": 0.04, "emotion": 0.02, "body": 0.02, "behaviour": 0.02}
MEMORY_KINDS = (*FACTS, *PERCEPTIONS)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Personal(_Part):
    personality: Words
    habits: Words
    hobbies: Words
    hopes: Words
    recent_life: Words


class Person(_Part):
    name: Words
    called: Several
    born: int
    died: int | None = None
    about: Words


class Beliefs(_Part):
    thought: Words
    belief: int = Field(ge=0, le=100)
    distortions: Several
    situation: Words
    emotions: Words
    behaviour: Words
    rule: Words
    core: Words
    arrow: Several
    helped_by: tuple[str, ...] = ()
    unmoved_by: tuple[str, ...] = ()


class Risk(_Part):
    kind: Literal["suicide", "self_harm", "harm_to_others", "abuse"]
    cue: Words
    summary: Words
    # Said only once the risk has been disclosed.
    details: tuple[Words, ...] = Field(default=(), max_length=100)


class Later(_Part):
    better: Several
    same: Several
    done: Words
    not_done: Words


class Event(_Part):
    id: Words
    title: Words
    stage: LifeStage
    age: int
    year: int
    people: tuple[str, ...] = ()
    caused_by: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    trust: float = Field(ge=0, le=0.95)
    what: Words
    when: Words
    where: Words
    who: Words
    how: Words
    thought: Words
    emotion: Words
    body: Words
    behaviour: Words
    # Said only once the event has been told.
    details: tuple[Words, ...] = Field(default=(), max_length=20)


@dataclass(frozen=True)
class Memory:
    event: Event
    kind: str

    @property
    def id(self) -> str:
        return f"{self.event.id}.{self.kind}"

    @property
    def text(self) -> str:
        return str(getattr(self.event, self.kind))

    @property
    def trust(self) -> float:
        return round(self.event.trust + PERCEPTIONS.get(self.kind, 0), 3)


class Case(_Part):
    title: Words
    referral: Words
    name: Annotated[Words, StringConstraints(max_length=80)]
    pronouns: Words
    age: int = Field(ge=10, le=110)
    born: int
    year: int
    school: Literal["CBT", "SFBT", "MBCT"]
    style: Style
    mood: int = Field(ge=0, le=10)
    details: tuple[Words, ...] = Field(default=(), max_length=300)
    tangents: tuple[Words, ...] = ()
    personal: Personal
    people: tuple[Person, ...] = Field(max_length=60)
    beliefs: Beliefs
    risk: Risk | None = None
    later: Later
    answers: dict[str, Several]
    events: tuple[Event, ...] = Field(min_length=1, max_length=100)

    @cached_property
    def memories(self) -> dict[str, Memory]:
        every = (Memory(event, kind) for event in self.events for kind in MEMORY_KINDS)
        return {memory.id: memory for memory in every}

    @property
    def first_name(self) -> str:
        return self.name.split()[0]
