"""Cuts turns into passages that the encoder can read whole, each with its context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.text.english.sentences import Range, sentences
from models.values import Passage

# In UTF-8 bytes, which bound the number of tokens in any script.
PASSAGE_BYTES = 260
_CONTEXT_BYTES = 130
_OVERLAP_WORDS = 8
_HESITATIONS, _HESITATION_WORDS = 2, 5
_WORD = re.compile(r"\S{1,30}")
# Someone else in the room speaks about the client, as a note does.
_VOICES = {
    Role.CLIENT: "client",
    Role.THERAPIST: "therapist",
    Role.RECAP: "note",
    Role.OTHER: "note",
}

THERAPISTS_CONTEXT = f"{_VOICES[Role.THERAPIST]}:"


@dataclass(frozen=True)
class PlacedPassage:
    span: Span
    role: Role
    previous: str

    @property
    def passage(self) -> Passage:
        return Passage(context_for(self.role, self.previous), self.span.quote)


def context_for(role: Role, previous: str) -> str:
    tail = " ".join(previous.split()).encode()[-_CONTEXT_BYTES:].decode(errors="ignore")
    return f"{_VOICES[role]}: {tail}".strip()


def passages_of(turns: Sequence[Turn]) -> Iterator[PlacedPassage]:
    for index, turn in enumerate(turns):
        assert turn.role is not None
        for number, (start, end) in enumerate(_pack(turn.text)):
            previous = turn_answered(turns, index) if number == 0 else ""
            yield PlacedPassage(Span.cut(turns, index, start, end), turn.role, previous)


def turn_answered(turns: Sequence[Turn], index: int) -> str:
    """The other party's last words, even if a "Hmm." came between them and this turn."""
    role = turns[index].role
    for earlier in reversed(turns[max(index - _HESITATIONS - 1, 0) : index]):
        if {role, earlier.role} == {Role.CLIENT, Role.THERAPIST}:
            return earlier.text
        if earlier.role is not role or len(earlier.text.split()) > _HESITATION_WORDS:
            break
    return ""


def _fits(text: str, start: int, end: int) -> bool:
    return len(text[start:end].encode()) <= PASSAGE_BYTES


def _pack(text: str) -> list[Range]:
    packed: list[Range] = []
    for start, end in sentences(text):
        if packed and _fits(text, packed[-1][0], end):
            packed[-1] = (packed[-1][0], end)
        else:
            packed += windows(text, start, end)
    return packed


def windows(text: str, start: int, end: int) -> Iterator[Range]:
    """Cuts a stretch of text into ranges that the encoder can read whole.

    The windows of a run-on overlap, so that no cut hides a thought.
    """
    words = [word.span() for word in _WORD.finditer(text, start, end)]
    first = 0
    while True:
        last = first
        while last + 1 < len(words) and _fits(text, words[first][0], words[last + 1][1]):
            last += 1
        yield words[first][0], words[last][1]
        if last + 1 == len(words):
            return
        first = last + 1 - min(_OVERLAP_WORDS, (last - first) // 2)
