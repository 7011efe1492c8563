"""Cuts turns into passages that the encoder can read whole, each with its context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.text.english.sentences import Range, sentences
from core.text.english.words import is_backchannel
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
    Role.LEFT_OUT: "note",
}

THERAPISTS_CONTEXT = f"{_VOICES[Role.THERAPIST]}:"


@dataclass(frozen=True)
class PlacedPassage:
    span: Span
    role: Role
    previous: str
    lead: str = ""

    @property
    def passage(self) -> Passage:
        room = _CONTEXT_BYTES - len(self.lead.encode())
        text = f"{self.lead} {self.span.quote}" if self.lead else self.span.quote
        return Passage(context_for(self.role, _tail(self.previous, room)), text)


def context_for(role: Role, previous: str) -> str:
    return f"{_VOICES[role]}: {_tail(previous, _CONTEXT_BYTES)}".strip()


def _tail(text: str, size: int) -> str:
    data = " ".join(text.split()).encode()
    return data[max(len(data) - size, 0) :].decode(errors="ignore")


def passages_of(turns: Sequence[Turn]) -> Iterator[PlacedPassage]:
    for index, turn in enumerate(turns):
        assert turn.role is not None
        for number, (start, end) in enumerate(packed_ranges(turn.text)):
            began, lead = lead_in(turns, index) if number == 0 else (index, "")
            previous = turn_answered(turns, began) if number == 0 else ""
            yield PlacedPassage(Span.cut(turns, index, start, end), turn.role, previous, lead)


def lead_in(turns: Sequence[Turn], index: int) -> tuple[int, str]:
    """The start of a sentence that this turn finishes after a "Mm-hm", and the turn it began in."""
    lead = ""
    while index > 1 and len(lead) < _CONTEXT_BYTES and _is_resumed(*turns[index - 2 : index + 1]):
        index -= 2
        text = turns[index].text[-2 * _CONTEXT_BYTES :]
        start = sentences(text)[-1][0]
        lead = f"{text[start:].rstrip('.…-–— ')} {lead}"
        if start:
            break
    whole = lead.strip()
    kept = _tail(whole, _CONTEXT_BYTES)
    return index, kept if kept == whole else kept.partition(" ")[2]


def _is_resumed(broken: Turn, listener: Turn, resumed: Turn) -> bool:
    is_same = (broken.speaker, broken.role) == (resumed.speaker, resumed.role)
    if not (is_same and broken.text.strip() and is_backchannel(listener.text)):
        return False
    is_finished = broken.text.rstrip("\"”’') ").endswith((".", "?", "!"))
    goes_on = broken.text.endswith("...") or (
        resumed.text[:1].islower() and not broken.text.islower()
    )
    return listener.role is not resumed.role and (goes_on or not is_finished)


def turn_answered(turns: Sequence[Turn], index: int) -> str:
    """The other party's last words, even if a "Hmm." came between them and this turn."""
    role, speaker = turns[index].role, turns[index].speaker
    for earlier in reversed(turns[max(index - _HESITATIONS - 1, 0) : index]):
        # An interpreter answers the question as it was first put, not their own rendering of it.
        if earlier.speaker and (earlier.speaker == speaker) != (earlier.role is role):
            continue
        if {role, earlier.role} == {Role.CLIENT, Role.THERAPIST}:
            return earlier.text
        if earlier.role is not role or len(earlier.text.split()) > _HESITATION_WORDS:
            break
    return ""


def _fits(text: str, start: int, end: int, size: int) -> bool:
    return len(text[start:end].encode()) <= size


def packed_ranges(text: str, size: int = PASSAGE_BYTES) -> list[Range]:
    packed: list[Range] = []
    for start, end in sentences(text):
        if packed and _fits(text, packed[-1][0], end, size):
            packed[-1] = (packed[-1][0], end)
        else:
            packed += windows(text, start, end, size)
    return packed


def windows(text: str, start: int, end: int, size: int = PASSAGE_BYTES) -> Iterator[Range]:
    """Cuts a stretch of text into ranges that the encoder can read whole.

    The windows of a run-on overlap, so that no cut hides a thought.
    """
    words = [word.span() for word in _WORD.finditer(text, start, end)]
    first = 0
    while True:
        last = first
        while last + 1 < len(words) and _fits(text, words[first][0], words[last + 1][1], size):
            last += 1
        yield words[first][0], words[last][1]
        if last + 1 == len(words):
            return
        first = last + 1 - min(_OVERLAP_WORDS, (last - first) // 2)
