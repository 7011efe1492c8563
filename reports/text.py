"""A paragraph that never reads its text as markup, and sets any script in the right order."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import arabic_reshaper
from bidi import get_display
from reportlab.pdfgen.canvas import Canvas

from reports import fonts
from reports.galley import Block, Galley, Place
from reports.palette import INK

_LEADING = 1.36
# Text is taken a passage at a time, so that no step is too long to wait for when cancelling.
_PASSAGE = re.compile(r".{1,1000}\S{0,1000} ?", re.DOTALL)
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


def draw_line(canvas: Canvas, x: float, y: float, line: Sequence[Run]) -> None:
    """Draws a line of runs, which are in reading order and have been through `prepared`."""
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


class Text(Block):
    """A wrapped paragraph. The marker, such as a bullet, hangs in the margin of the first line."""

    def __init__(self, *runs: Run, marker: str = "", after: float = 2.5) -> None:
        self._runs, self._marker, self.after = runs, marker, after
        self._style = runs[0][1]
        self._leading = _LEADING * max(style.size for _, style in runs)
        self._indent = 1.25 * self._style.size if marker else 0

    def lay(self, galley: Galley, at: Place) -> float:
        first, top, marker = len(galley.marks), at.top, self._marker
        for line in _lines(self._runs, at.width - self._indent):
            # A blank line leaves no mark, so that a run of them cannot make a blank page.
            if marker or any(text.strip() for text, _ in line):
                galley.mark(replace(at, top=top), self._leading, partial(self._draw, marker, line))
            else:
                galley.pause()
            top, marker = top + self._leading, ""
        # No line is left alone at the top of a page, or at the bottom.
        galley.keep(max(first, len(galley.marks) - 2))
        galley.keep(first, at.top + 1.5 * self._leading)
        return top

    def _draw(self, marker: str, line: Sequence[Run], canvas: Canvas) -> None:
        baseline = 0.24 * self._leading
        if marker:
            draw_line(canvas, 0, baseline, [(marker, replace(self._style, font=fonts.REGULAR))])
        draw_line(canvas, self._indent, baseline, line)


def _lines(runs: Sequence[Run], width: float) -> Iterator[list[Run]]:
    line: list[Run] = []
    used = 0.0
    for word, style in _words(runs, width):
        if word == "\n" or (used and used + width_of(word.rstrip(" "), style) > width):
            yield line
            line, used = [], 0
        if word != "\n":
            line.append((line.pop()[0] + word if line and line[-1][1] == style else word, style))
            used += width_of(word, style)
    yield line


def _words(runs: Sequence[Run], width: float) -> Iterator[Run]:
    """The words of the runs, each with its style.

    A word wider than the line, as in Chinese, comes a character at a time.
    """
    for text, style in runs:
        for passage in _PASSAGE.findall(text):
            for word in re.findall(r"\n|[^ \n]+ *| +", prepared(passage)):
                for part in word if width_of(word, style) > width else [word]:
                    yield part, style


def one_line(text: str, style: Style, width: float) -> str:
    """As much of the text as fits on one line, for a running header or a label."""
    line = prepared(" ".join(text.split())[:300])[:300]
    while len(line) > 1 and width_of(line, style) > width:
        line = line[:-2] + "…"
    return line
