"""Turns, stretches of them, and who is who."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.domain.errors import Refusal
from core.domain.vocabulary import Role

MAX_WORDS = 200_000
_MAX_CHARACTERS = 10 * MAX_WORDS


class UnknownRoles(Refusal):
    pass


@dataclass(frozen=True)
class Turn:
    """A speaker's turn, or a recap. The role is None until the text or the user says who spoke."""

    speaker: str
    role: Role | None
    text: str


@dataclass(frozen=True)
class Span:
    """Words cut from a turn by position."""

    turn: int
    start: int
    end: int
    quote: str

    @classmethod
    def cut(cls, turns: Sequence[Turn], turn: int, start: int, end: int) -> "Span":
        words = turns[turn].text[start:end]
        start += len(words) - len(words.lstrip())
        return cls(turn, start, start + len(words.strip()), words.strip())

    def overlaps(self, other: "Span") -> bool:
        return self.turn == other.turn and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Quote:
    """Stored evidence. It is out of date once its revision is behind the session's."""

    span: Span
    role: Role
    revision: int
    # What a short answer such as "Yes, most nights" was an answer to.
    question: str = ""

    @property
    def text(self) -> str:
        return self.span.quote

    @property
    def attributed(self) -> str:
        """The words in quotation marks or, if they are from a recap, after "Your note:".

        Words from a recap are the clinician's, so they are not shown as the client's speech.
        """
        return f"Your note: {self.text}" if self.role is Role.RECAP else f"“{self.text}”"

    @property
    def in_context(self) -> str:
        if self.role is Role.OTHER:
            return f"Someone else said: {self.attributed}"
        return f"Asked “{self.question}” {self.attributed}" if self.question else self.attributed

    def _still_answers(self, turns: Sequence[Turn], index: int) -> bool:
        asked = (turn for turn in reversed(turns[:index]) if turn.role is not self.role)
        return not self.question or self.question in " ".join(
            next((t.text for t in asked), "").split()
        )

    def found_again(self, turns: Sequence[Turn], revision: int) -> "Quote | None":
        """The same words from the same role in corrected text, nearest to where they were."""
        words = re.compile(rf"(?<!\w){re.escape(self.text)}(?!\w)")
        places = [
            Span(index, match.start(), match.end(), self.text)
            for index, turn in enumerate(turns)
            if turn.role is self.role and self._still_answers(turns, index)
            for match in words.finditer(turn.text)
        ]
        here = self.span
        places.sort(key=lambda place: (abs(place.turn - here.turn), abs(place.start - here.start)))
        return replace(self, span=places[0], revision=revision) if places else None


def speakers(turns: Sequence[Turn]) -> list[str]:
    return list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))


def with_roles(turns: Sequence[Turn], named: Mapping[str, Role]) -> list[Turn]:
    """Give named speakers their roles. Of two speakers, naming one settles the other."""
    present = {speaker.casefold(): speaker for speaker in speakers(turns)}
    roles = {}
    for name, role in named.items():
        if (speaker := present.get(" ".join(name.split()).casefold())) is None:
            raise UnknownRoles(f"No speaker has the name given for the {role}.")
        roles[speaker] = role
    opposite = {Role.CLIENT: Role.THERAPIST, Role.THERAPIST: Role.CLIENT}
    if len(present) == 2 and len(roles) == 1 and (first := next(iter(roles.values()))) in opposite:
        roles = dict.fromkeys(present.values(), opposite[first]) | roles
    return [replace(turn, role=roles.get(turn.speaker, turn.role)) for turn in turns]


def require_roles(turns: Sequence[Turn]) -> None:
    if unknown := sum(turn.role is None for turn in turns):
        raise UnknownRoles(f"Say who is who first: {unknown} of {len(turns)} turns have no role.")


def require_within_limit(text: str, allowance: int = 1) -> None:
    if len(text) > _MAX_CHARACTERS * allowance or len(text.split()) > MAX_WORDS * allowance:
        raise Refusal(f"This is longer than the limit of {MAX_WORDS:,} words for one session.")


def has_speech(turns: Sequence[Turn]) -> bool:
    return any(turn.role is not Role.RECAP for turn in turns)
