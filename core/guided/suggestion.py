"""A move with its words, as it is offered to the clinician."""

import typing
from dataclasses import dataclass

from core.domain.guided_course import Line
from core.domain.vocabulary import Role
from core.guided.escalation import Guidance
from core.guided.protocols import ASK_SUICIDE, MOVES
from core.guided.working_memory import Briefing, Working
from core.text.english.risk_words import names_suicide
from core.text.english.words import words_of

_LIGHT_EDIT = 0.5


@dataclass(frozen=True)
class Suggestion:
    """A move offered for the therapist's next turn, with its reason and its wordings.

    With guidance, the move is not one of a protocol's and the words are always authored. No model
    may choose another in place of one that is `binding`.
    """

    move: str
    title: str
    why: str
    wordings: list[str]
    intention: str = ""
    lead: str = ""
    by_model: bool = False
    guidance: Guidance | None = None
    binding: bool = True
    moves_on: bool = False

    @property
    def text(self) -> str:
        return self.wordings[0]

    @property
    def authored(self) -> list[str]:
        """The wordings without the model's."""
        return self.wordings[1:] if self.by_model else self.wordings

    @property
    def plans(self) -> list[str]:
        """The wordings without their lead."""
        return [wording.removeprefix(self.lead) for wording in self.wordings]


class Planner(typing.Protocol):
    def __call__(self, working: Working, briefing: Briefing) -> list[Suggestion]:
        """Up to three different moves for the therapist's next turn, best first."""


def as_said(suggestion: Suggestion, text: str) -> Line:
    """The therapist's line for what they said after this suggestion.

    A light edit is still the suggested move; anything more is left for the models to read.
    """
    words, suggested = {*words_of(text)}, {*words_of(suggestion.text)}
    kept = len(words & suggested) >= _LIGHT_EDIT * len(suggested)
    if suggestion.move == ASK_SUICIDE:
        kept = kept and names_suicide(text)
    move = suggestion.move if kept and suggestion.move in MOVES else None
    return Line(role=Role.THERAPIST, text=text, move=move, led=kept)
