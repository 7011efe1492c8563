"""Cuts a session into overlapping windows of turns, in plain words, with speakers marked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.reading.passages import lead_in, windows
from core.text.english.risk_words import names_risk
from core.text.english.sentences import Range, sentences
from core.text.english.shorthand import risk_spelled_out
from core.text.english.trim import as_sentence
from models.values import Passage

# In UTF-8 bytes other than spaces, which bound the number of tokens. A window is about 100 words.
WINDOW_BYTES, _OVERLAP_BYTES = 420, 130
# Spelling out lengthens a line, and it must still fit a window.
_LONGEST_LINE = 400
_LAST_SENTENCES = 2
# Anyone else speaks about the client, as a note does.
_SPEAKERS = {Role.CLIENT: "Client: ", Role.THERAPIST: "Therapist: "}
_NOTE = "Note: "
_A_DATE = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}\W*")


@dataclass(frozen=True)
class Line:
    """A sentence, or a part of a long one, and the words that the readers are given for it."""

    span: Span
    role: Role
    plain: str

    @property
    def may_disclose(self) -> bool:
        return self.role is not Role.THERAPIST


@dataclass(frozen=True)
class Window:
    lines: tuple[Line, ...]

    @cached_property
    def _parts(self) -> list[str]:
        before = (None, *(line.role for line in self.lines))
        return [
            f"{'' if line.role is last else _SPEAKERS.get(line.role, _NOTE)}{line.plain} "
            for last, line in zip(before, self.lines, strict=False)
        ]

    @property
    def passage(self) -> Passage:
        return Passage("", "".join(self._parts).rstrip())

    def with_only(self, line: Line) -> "Window":
        """A window of that line, after the therapist's question if it follows one."""
        before = self.lines[: self.lines.index(line)][-1:]
        return Window((*(each for each in before if not each.may_disclose), line))

    @property
    def ranges(self) -> list[Range]:
        """Where each line stands in the passage."""
        ends = accumulate(map(len, self._parts))
        return [
            (end - len(line.plain) - 1, end - 1) for line, end in zip(self.lines, ends, strict=True)
        ]


def lines_of(turns: Sequence[Turn]) -> Iterator[Line]:
    for index, turn in enumerate(turns):
        assert turn.role is not None
        if index + 1 < len(turns) and lead_in(turns, index + 1)[1]:
            continue  # A "Mm-hm" in mid-sentence would hide that sentence.
        for sentence in _worth_reading(turn):
            for start, end in windows(turn.text, *sentence):
                span = Span.cut(turns, index, start, end)
                plain = risk_spelled_out(span.quote)
                plain = plain if len(plain.encode()) <= _LONGEST_LINE else span.quote
                # The encoder sees no line breaks, and a form's lines must not run together.
                is_noted = turn.role not in _SPEAKERS and end == sentence[1]
                yield Line(span, turn.role, as_sentence(plain) if is_noted else plain)


def _worth_reading(turn: Turn) -> list[Range]:
    """All of a turn but, of a therapist's, only what the client's next words could answer."""
    found = sentences(turn.text)
    if turn.role is Role.RECAP:
        return [(start, end) for start, end in found if not _A_DATE.fullmatch(turn.text[start:end])]
    if turn.role is not Role.THERAPIST:
        return found
    return [
        (start, end)
        for start, end in found
        if (start, end) in found[-_LAST_SENTENCES:] or names_risk(turn.text[start:end])
    ]


def windows_of(turns: Sequence[Turn]) -> list[Window]:
    return windows_from(lines_of(turns))


def windows_from(lines: Iterable[Line]) -> list[Window]:
    """Windows that cover all that could disclose a risk. Each repeats the end of the one before."""
    found: list[Window] = []
    held: list[Line] = []
    for line in lines:
        if held and not _fits([*held, line], WINDOW_BYTES):
            found.append(Window(tuple(held)))
            held = _last(held, _OVERLAP_BYTES) or held[-1:]
            held = _last([*held, line], WINDOW_BYTES)[:-1]
        held.append(line)
    found.append(Window(tuple(held)))
    return [window for window in found if any(line.may_disclose for line in window.lines)]


def _last(lines: Sequence[Line], size: int) -> list[Line]:
    return next(([*lines[n:]] for n in range(len(lines)) if _fits(lines[n:], size)), [])


def _fits(lines: Sequence[Line], size: int) -> bool:
    return len(Window(tuple(lines)).passage.text.replace(" ", "").encode()) <= size
