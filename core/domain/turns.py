"""Turns, stretches of them, and who is who."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from core.domain.errors import Refusal
from core.domain.vocabulary import Role

MAX_WORDS = 200_000
_MAX_CHARACTERS = 10 * MAX_WORDS
_OPPOSITE = {Role.CLIENT: Role.THERAPIST, Role.THERAPIST: Role.CLIENT}
_INTERPRETER = re.compile(r"\b(?:interp(?:reter)?|translator)\b", re.IGNORECASE)


class UnknownRoles(Refusal):
    pass


@dataclass(frozen=True)
class Turn:
    """A speaker's turn, or a recap. The role is None until the text or the user says who spoke.

    A turn from a recording has its times, in seconds.
    """

    speaker: str
    role: Role | None
    text: str
    start: float | None = None
    end: float | None = None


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
    # The start of its sentence, which was said before the listener's "Mm-hm".
    lead: str = ""

    @property
    def text(self) -> str:
        return f"{self.lead} {self.span.quote}".lstrip()

    @property
    def attributed(self) -> str:
        """The words in quotation marks or, if they are from a recap, after "Your note:".

        Words from a recap are the clinician's, so they are not shown as the client's speech.
        """
        return f"Your note: {self.text}" if self.role is Role.RECAP else f"“{self.text}”"

    @property
    def in_context(self) -> str:
        if self.role is Role.LEFT_OUT:
            return f"In text that was left out: {self.attributed}"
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
        words = re.compile(rf"(?<!\w){re.escape(self.span.quote)}(?!\w)")
        places = [
            Span(index, match.start(), match.end(), self.span.quote)
            for index, turn in enumerate(turns)
            if turn.role is self.role and self._still_answers(turns, index)
            for match in words.finditer(turn.text)
        ]
        here = self.span
        places.sort(key=lambda place: (abs(place.turn - here.turn), abs(place.start - here.start)))
        return replace(self, span=places[0], revision=revision) if places else None


def speakers(turns: Sequence[Turn]) -> list[str]:
    return list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))


def with_roles(
    turns: Sequence[Turn], named: Mapping[str, Role], interpreters: Collection[str] = ()
) -> list[Turn]:
    """Gives named speakers their roles. Of two speakers, naming one settles the other.

    The empty name stands for turns with no speaker. An interpreter, whether listed or labelled as
    one, speaks for whoever they interpret.
    """
    present = {speaker.casefold(): speaker for speaker in speakers(turns)}

    def found(name: str, role: str) -> str:
        if (key := " ".join(name.split()).casefold()) and key not in present:
            raise UnknownRoles(f"No speaker has the name given for the {role}.")
        return present.get(key, "")

    relaying = {found(name, "interpreter") for name in interpreters}
    relaying |= {name for name in present.values() if is_interpreter(name)}
    roles = {found(name, role): role for name, role in named.items()}
    people = [name for name in present.values() if name not in relaying]
    given = [roles[name] for name in people if name in roles]
    if len(people) == 2 and len(given) == 1 and given[0] in _OPPOSITE:
        roles = dict.fromkeys(people, _OPPOSITE[given[0]]) | roles
    cast = [
        replace(turn, role=roles.get(turn.speaker, turn.role))
        if turn.speaker or turn.role is None
        else turn
        for turn in turns
    ]
    return [
        replace(turn, role=_spoken_for(cast, index, relaying)) if turn.speaker in relaying else turn
        for index, turn in enumerate(cast)
    ]


def is_interpreter(speaker: str) -> bool:
    return _INTERPRETER.search(speaker) is not None


def _spoken_for(turns: Sequence[Turn], index: int, relaying: Collection[str]) -> Role | None:
    """Whose words an interpreter's turn gives.

    They are the therapist's only if the client answers them: a transcript may leave out all that
    was not said in English.
    """
    before, after = (
        turns[n].role if 0 <= n < len(turns) and turns[n].speaker not in relaying else Role.RECAP
        for n in (index - 1, index + 1)
    )
    if before is Role.THERAPIST:
        return after and (before if after in (Role.CLIENT, Role.OTHER) else Role.CLIENT)
    return Role.CLIENT if before is Role.RECAP else before


def with_left_out(turns: Sequence[Turn], left_out: Sequence[str]) -> list[Turn]:
    text = "\n".join(left_out).strip()
    return [*turns, Turn("", Role.LEFT_OUT, text)] if text and turns else list(turns)


def without_left_out(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn.role is not Role.LEFT_OUT]


def require_roles(turns: Sequence[Turn]) -> None:
    if unknown := sum(turn.role is None for turn in turns):
        raise UnknownRoles(f"Say who is who first: {unknown} of {len(turns)} turns have no role.")


def require_within_limit(text: str, allowance: int = 1) -> None:
    if len(text) > _MAX_CHARACTERS * allowance or len(text.split()) > MAX_WORDS * allowance:
        raise Refusal(f"This is longer than the limit of {MAX_WORDS:,} words for one session.")


def has_speech(turns: Sequence[Turn]) -> bool:
    return any(turn.role not in (Role.RECAP, Role.LEFT_OUT) for turn in turns)
