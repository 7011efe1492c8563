"""All that the client could say at this moment. Nothing that is still locked is in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.domain.case import MEMORY_KINDS, PERCEPTIONS, Memory
from core.domain.interviewing import GROUP_OF
from core.practice.client.reaction import Reaction

FOR_ANYONE = ("life", "health", "problem")


@dataclass(frozen=True)
class Line:
    text: str
    # The question that it answers or the person whom it describes, or else its event.
    subject: str = ""
    event: str = ""
    memory: Memory | None = None
    on_risk: bool = False

    def tell(self, reaction: Reaction) -> None:
        state = reaction.state
        if self.memory:
            reaction.recall(self.memory)
            return
        if self.text in reaction.roleplay.client_words:
            reaction.say_again(self.text)
        elif self.subject in reaction.case.answers:
            reaction.give(self.subject, self.text)
        else:
            reaction.lines.append(self.text)
        if self.subject or self.event:
            state.subject, state.event = self.subject or state.subject, self.event
        elif not self.on_risk and GROUP_OF.get(state.subject) == "risk":
            state.subject = "problem"
        reaction.fixed |= self.on_risk


def sayable(reaction: Reaction) -> dict[str, Line]:
    """The lines by their text."""
    return {line.text: line for line in _lines(reaction)}


def _lines(reaction: Reaction) -> Iterator[Line]:
    case, state = reaction.case, reaction.state
    yield from map(Line, (*case.details, *case.tangents, *state.added))
    yield from (Line(person.about, person.name) for person in case.people)
    for question, answers in case.answers.items():
        on_risk = GROUP_OF[question] == "risk"
        is_open = state.risk_found if on_risk else f"{question}/0" in state.told
        if is_open or GROUP_OF[question] in FOR_ANYONE:
            yield from (Line(text, question, on_risk=on_risk) for text in answers)
    if case.risk and state.risk_found:
        yield from (Line(text, on_risk=True) for text in case.risk.details)
    for event in case.events:
        is_told = f"{event.id}.what" in state.revealed
        memories = (Memory(event, kind) for kind in (MEMORY_KINDS if is_told else ("what",)))
        yield from (Line(m.text, event=event.id, memory=m) for m in memories if reaction.is_open(m))
        # A detail may show what was thought or felt.
        if is_told and all(reaction.is_open(Memory(event, kind)) for kind in PERCEPTIONS):
            yield from (Line(text, event=event.id) for text in event.details)
