"""A reaction as it is put together, before it has any style."""

from dataclasses import dataclass, field, replace

from core.domain.case import Case, Memory
from core.domain.roleplay import Roleplay, Said, State
from core.practice.client import phrases
from models.values import Classifier, Embedder


@dataclass
class Reaction:
    """The client's reply to one turn, as it is put together.

    It changes `state` as it goes, so it is built in a fork.
    """

    roleplay: Roleplay
    said: Said
    text: str
    state: State
    embedder: Embedder
    coach: Classifier
    # Whether a model will answer in its own words what the case does not.
    improvises: bool = False
    kind: str = "answer"
    lines: list[str] = field(default_factory=list)
    revealed: list[str] = field(default_factory=list)
    # Answers about risk, and numbers, are said exactly as they are.
    fixed: bool = False

    @property
    def case(self) -> Case:
        return self.roleplay.case

    @property
    def last_reply(self) -> str:
        return self.roleplay.last_reply

    @property
    def after_deflection(self) -> bool:
        """Whether "that" now points at something that the client would not speak of."""
        last = self.roleplay.exchanges[-1:]
        return any(e.reaction == "deflect" and e.said.question != "arrow" for e in last)

    def fork(self) -> "Reaction":
        """A copy in which a reply can be tried."""
        state = self.state.model_copy(deep=True)
        return replace(self, state=state, lines=[*self.lines], revealed=[*self.revealed])

    def pick(self, lines: list[str]) -> str:
        start = self.roleplay.seed + len(self.roleplay.exchanges)
        return phrases.freshest(lines, self.roleplay.client_words, start)

    def phrase(self, name: str, kind: str = "", **slots: object) -> None:
        self.lines.append(self.pick(phrases.lines_for(self.roleplay.style, name)).format(**slots))
        self.kind = kind or self.kind

    def say_again(self, line: str) -> None:
        self.lines.append(joined(self.pick(phrases.lines_for("plain", "again")), line))

    def is_open(self, memory: Memory) -> bool:
        return memory.trust <= self.state.trust or memory.id in self.state.revealed

    def recall(self, memory: Memory) -> None:
        """Tells a memory if it is open, or else deflects. No memory reaches a reply another way."""
        if not self.is_open(memory):
            self.phrase("deflect", "deflect")
            return
        self.kind, self.state.event = "recall", memory.event.id
        self.state.knows_thought |= memory.kind == "thought" and memory.event.stage == "recent"
        if memory.text in self.roleplay.client_words:
            self.say_again(memory.text)
        else:
            self.lines.append(memory.text)
        if memory.id not in self.state.revealed:
            self.state.revealed.append(memory.id)
            self.revealed.append(memory.id)

    def unsaid_answers(self, question: str) -> list[str]:
        answers = enumerate(self.case.answers.get(question, ()))
        return [line for number, line in answers if f"{question}/{number}" not in self.state.told]

    def give(self, question: str, line: str) -> None:
        self.state.told.append(f"{question}/{self.case.answers[question].index(line)}")
        self.lines.append(line)

    def say_thought(self) -> None:
        self.phrase("thought", thought=self.case.beliefs.thought.rstrip("."))
        self.state.knows_thought = True


def joined(opener: str, line: str) -> str:
    """The opener and the line as one text.

    After a comma, a line that opens with a common word loses its capital; "I" or a name keeps it.
    """
    first = line.split()[0].partition("'")[0].strip(",.").lower()
    lowered = opener.endswith(",") and first in _COMMON_OPENINGS
    return f"{opener} {line[0].lower() if lowered else line[0]}{line[1:]}"


_COMMON_OPENINGS = frozenset(
    """a an the it my we he she they there that this if when most mostly just not no yes about at
    in on after before since last every some sometimes nobody nothing maybe probably only""".split()
)
