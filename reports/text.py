"""A paragraph that never reads its text as markup, and sets any script in the right order."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import arabic_reshaper
from bidi import get_display
from reportlab.platypus import Flowable

from reports import fonts
from reports.palette import INK

_LEADING = 1.36
_ARABIC = arabic_reshaper.ArabicReshaper({"delete_harakat": False, "support_ligatures": False})


@dataclass(frozen=True)
class Style:
    size: float = 9.5
    font: str = fonts.REGULAR
    colour: str = INK

    @property
    def bold(self) -> "Style":
        return replace(self, font=fonts.BOLD)

    @property
    def italic(self) -> "Style":
        return replace(self, font=fonts.ITALIC)

    def coloured(self, colour: str) -> "Style":
        return replace(self, colour=colour)

    def scaled(self, factor: float) -> "Style":
        return replace(self, size=self.size * factor)


Run = tuple[str, Style]


def width_of(text: str, style: Style) -> float:
    return sum(width for *_, width in fonts.runs(text, style.font, style.size))


def draw_line(canvas: Any, x: float, y: float, line: Sequence[Run]) -> None:
    """Runs that `prepared` has been through, in reading order."""
    for text, style in line:
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
            words = text.strip(" ")
            text = text.replace(words, str(get_display(words)))
        canvas.setFillColor(style.colour)
        for font, characters, width in fonts.runs(text, style.font, style.size):
            canvas.setFont(font, style.size)
            drawn = canvas.beginText(x, y)
            drawn.textOut(characters)
            canvas.drawText(drawn)
            x += width


def prepared(text: str) -> str:
    text = fonts.printable(text)
    return fonts.printable(_ARABIC.reshape(text)) if re.search("[\u0600-\u06ff]", text) else text


class Text(Flowable):  # type: ignore[misc]
    """The marker, such as a bullet, hangs in the margin of the first line."""

    def __init__(self, *runs: Run, marker: str = "", after: float = 2.5) -> None:
        super().__init__()
        self._runs = [(prepared(text), style) for text, style in runs]
        self._style = runs[0][1]
        self._leading = _LEADING * max(style.size for _, style in runs)
        self._marker, self._indent = marker, 1.25 * self._style.size * bool(marker)
        self._lines: list[list[Run]] = []
        self.width, self.spaceAfter = -1.0, after

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        # The parts of a split paragraph have no runs, and keep the lines that they were given.
        if self._runs and width != self.width:
            self.width, self._lines = width, _lines(self._runs, width - self._indent)
        self.height = len(self._lines) * self._leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list["Text"]:
        # A table offers its cell's width with the padding here, and without it to `wrap`.
        self.wrap(self.width if self._lines else width, height)
        # No line is left alone at the top of a page.
        fitting = min(int(height / self._leading), len(self._lines) - 2)
        return [self._part(0, fitting), self._part(fitting, None)] if fitting > 0 else []

    def draw(self) -> None:
        y = self.height - 0.76 * self._leading
        draw_line(
            self.canv, 0, y, [(self._marker, Style(self._style.size, colour=self._style.colour))]
        )
        for line in self._lines:
            draw_line(self.canv, self._indent, y, line)
            y -= self._leading

    def _part(self, start: int, end: int | None) -> "Text":
        part = copy(self)
        part._runs, part._lines = [], self._lines[start:end]
        part.__dict__.pop("_postponed", None)
        part._marker = "" if start else self._marker
        return part


def _lines(runs: Sequence[Run], width: float) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    used = 0.0
    for word, style in _words(runs, width):
        if word == "\n" or (used and used + width_of(word.rstrip(" "), style) > width):
            lines.append([])
            used = 0
        if word != "\n":
            line = lines[-1]
            line.append((line.pop()[0] + word if line and line[-1][1] == style else word, style))
            used += width_of(word, style)
    return lines


def _words(runs: Sequence[Run], width: float) -> Iterator[Run]:
    """A word wider than the line, as in Chinese, comes a character at a time."""
    for text, style in runs:
        for word in re.findall(r"\n|[^ \n]+ *| +", text):
            yield from ((p, style) for p in (word if width_of(word, style) > width else [word]))


def one_line(text: str, style: Style, width: float) -> str:
    """As much as fits, for a running header or a label."""
    line = prepared(" ".join(text.split()))[:300]
    while len(line) > 1 and width_of(line, style) > width:
        line = line[:-2] + "…"
    return line
