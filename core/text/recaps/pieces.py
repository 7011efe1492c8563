"""Cuts a recap at its own punctuation, line breaks and labels."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import assets
from core.text.recaps.labels import Label, TypedLabel, labels_in

_ASSET = assets.toml("english", "punctuation.toml")
_TITLES = frozenset(_ASSET["titles"].split())
_ABBREVIATIONS = frozenset(_ASSET["abbreviations"].split())
_BULLET = re.compile(r"\s*(?:[*•·]+|[-–]+>?(?!\d|ve\b)|>+(?! ?\d)|\d{1,2}[.)](?= ))\s*")
_STOP = re.compile(
    r"""(?<=[^\s.?!…])[.?!…]+["”’')\]]*(?=\s)|(?<=[a-z/\d][a-z\d])\.(?=[A-Z][a-zA-Z])"""
)
_ASIDE = re.compile(r'"[^"]{1,300}"|“[^”]{1,300}”|\([^()]{1,300}\)')
_NUMBERED = re.compile(r"(?<!\S)(\d)\) ")
_MOST_ON_A_LINE = 6
_LAST_WORD = re.compile(r"[\w.]*$")


class Grip(Enum):
    """How surely a label is meant for a sentence."""

    # The label opens it, or heads its section, its list or its short line.
    FIRM = auto()
    # It is further along a paragraph in which a heading came before it.
    CLOSE = auto()
    # It comes after a label such as "Meds:", which seldom covers more than a sentence.
    LOOSE = auto()


@dataclass(frozen=True)
class Piece:
    """A sentence or list item. It begins at `start`, and its own words at `words`.

    Between the two lie its bullet, and any label that only names a heading. `section` is the part
    of a form, such as "Subjective", that it is in; `label` is any other label over it.
    """

    start: int
    words: int
    end: int
    section: Label | None
    label: TypedLabel | None
    grip: Grip


def pieces_of(text: str) -> list[Piece]:
    """The sentences and list items of a recap, whose text has already been made legible.

    Every letter and digit is in a piece, but for a heading over nothing.
    """
    labels = deque(labels_in(text))
    scope, pieces = _Scope(text, _is_a_form(labels)), list[Piece]()
    for line in re.finditer(r"^.*$", text, re.MULTILINE):
        own = []
        while labels and labels[0].start < line.end():
            own.append(labels.popleft())
        scope.begin_line(line[0])
        cuts = [line.start(), *(typed.start for typed in own), line.end()]
        for typed, (start, end) in zip([None, *own], pairwise(cuts), strict=True):
            if typed:
                scope.open(typed, end)
            pieces += scope.pieces(typed.end if typed else start, end)
    return pieces


def _is_a_form(labels: Iterable[TypedLabel]) -> bool:
    """Whether the recap is laid out in sections. A lone "Plan:" labels only its own line."""
    letters = {typed.label.letter for typed in labels if typed.label.section}
    return len(letters) > 2 or (len(letters) == 2 and not letters.isdisjoint("sodb"))


class _Scope:
    """Follows which labels hold, from line to line."""

    def __init__(self, text: str, is_form: bool) -> None:
        self._text, self._is_form = text, is_form
        self._section: Label | None = None
        self._label: TypedLabel | None = None
        self._heads_a_list = False
        # A label whose first words have not come yet.
        self._waiting: TypedLabel | None = None

    def begin_line(self, line: str) -> None:
        carries_on = line.strip() and (self._heads_a_list or _BULLET.match(line))
        if not (self._waiting or carries_on):
            self._label = None

    def open(self, typed: TypedLabel, end: int) -> None:
        if typed.label.section and self._is_form:
            self._section, self._label = typed.label, None
        else:
            self._label = typed
        self._heads_a_list = not self._text[typed.end : end].strip()
        self._waiting = typed

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        sentences = list(_sentences(self._text, start, end))
        if self._waiting and not sentences and (signs := self._text[start:end].rstrip()).strip():
            sentences = [(start, start + len(signs))]  # "Risk: ?" says something too.
        numbered = _items(self._text, start, end)
        for first, last in sentences:
            bullet = _BULLET.match(self._text, first, last)
            words = bullet.end() if bullet and bullet.end() < last else first
            grip = self._grip(is_item=bool(bullet), is_short=len(sentences) <= _MOST_ON_A_LINE)
            if first in numbered:
                grip = Grip.FIRM
            if opening := self._waiting:
                first, self._waiting = opening.start, None
                if opening.label.kept and not (bullet and self._heads_a_list):
                    words = opening.name
            yield Piece(first, words, last, self._section, self._label, grip)

    def _grip(self, *, is_item: bool, is_short: bool) -> Grip:
        typed = self._label
        if self._waiting or typed is None or (is_item and self._heads_a_list):
            return Grip.FIRM
        if typed.label.kept or is_item:
            return Grip.LOOSE
        return Grip.FIRM if self._heads_a_list or (typed.opens_line and is_short) else Grip.CLOSE


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    asides = [aside.span() for aside in _ASIDE.finditer(text, start, end)]
    stops = [
        stop.end()
        for stop in _STOP.finditer(text, start, end)
        if _ends_a_sentence(stop, start, end) and not any(a < stop.end() < b for a, b in asides)
    ]
    for first, last in pairwise([start, *sorted({*stops, *_items(text, start, end)}), end]):
        words = text[first:last]
        if any(map(str.isalnum, words)):
            yield last - len(words.lstrip()), first + len(words.rstrip())


def _items(text: str, start: int, end: int) -> list[int]:
    """Where each item after the first begins, in a list such as "1) walk 2) swim"."""
    numbered = list(_NUMBERED.finditer(text, start, end))
    is_a_list = [int(each[1]) for each in numbered] == list(range(1, len(numbered) + 1))
    return [each.start() for each in numbered[1:]] if is_a_list else []


def _ends_a_sentence(stop: re.Match[str], start: int, end: int) -> bool:
    before = stop.string[max(start, stop.start() - 20) : stop.start()]
    after = stop.string[stop.end() : min(end, stop.end() + 20)].lstrip()
    word = _LAST_WORD.search(before)
    assert word is not None
    if word[0].isdigit() and before.strip() == word[0]:
        return False  # It numbers an item in a list.
    if stop[0] == "." and word[0].lower() in _TITLES:
        return False
    is_weak = stop[0][-1] != "." or ".." in stop[0] or word[0].lower() in _ABBREVIATIONS
    return not is_weak or after[:1].isupper() or after[:1] in '"“'
