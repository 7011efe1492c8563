"""A paragraph that never reads its text as markup, and sets any script in the right order."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from reports import fonts
from reports.direction import by_direction, turned
from reports.galley import Block, Galley, Place
from reports.palette import INK, rgb

_LEADING = 1.36
# Text is taken a passage at a time, so that no step is too long to wait for when cancelling.
_PASSAGE = re.compile(r".{1,1000}\S{0,1000} ?", re.DOTALL)
_WORD = re.compile(r"\n|[^ \n]+ *| +")


@dataclass(frozen=True)
class Style:
    size: float = 9.5
    font: str = fonts.REGULAR
    colour: str = INK
    from_the_right: bool = False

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
    if fonts.PLAIN.issuperset(text) and not style.from_the_right:
        return fonts.plain_width(text, style.font, style.size)
    return sum(glyphs.width for glyphs in _glyphs_of(text, style))


def draw_line(canvas: Canvas, x: float, y: float, text: str, style: Style) -> None:
    """Draws printable text on one line."""
    _draw_runs(canvas, x, y, _directed([(text, style)]))


def _directed(runs: Iterable[Run]) -> Iterator[Run]:
    """The runs, cut wherever the direction changes."""
    for text, style in runs:
        for piece, from_the_right in by_direction(text):
            yield piece, replace(style, from_the_right=True) if from_the_right else style


def _glyphs_of(text: str, style: Style) -> list[fonts.Glyphs]:
    return fonts.glyphs_of(turned(text) if style.from_the_right else text, style.font, style.size)


def _draw_runs(canvas: Canvas, x: float, y: float, line: Iterable[Run]) -> None:
    for text, style in line:
        canvas.setFillColor(rgb(style.colour))
        for glyphs in _glyphs_of(text, style):
            canvas.setFont(glyphs.font, style.size)
            drawn = canvas.beginText(x, y)
            drawn.textLine(glyphs.drawn)
            if glyphs.is_shaped:
                _draw_spelled(canvas, drawn, glyphs.text)
            else:
                canvas.drawText(drawn)
            x += glyphs.width


def _draw_spelled(canvas: Canvas, shaped: PDFTextObject, text: str) -> None:
    """Tells a viewer what shaped glyphs spell, so that they can be searched for and copied."""
    canvas.addLiteral(f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC")
    canvas.drawText(shaped)
    canvas.addLiteral("EMC")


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
                galley.mark(at.lowered_to(top), self._leading, partial(self._draw, marker, line))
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
            draw_line(canvas, 0, baseline, marker, replace(self._style, font=fonts.REGULAR))
        _draw_runs(canvas, self._indent, baseline, line)


def _lines(runs: Sequence[Run], width: float) -> Iterator[list[Run]]:
    line: list[Run] = []
    used = 0.0
    for passage, style in _passages(runs):
        whole = math.inf if "\n" in passage else width_of(passage, style)
        fits = used + whole <= width
        for word, room in [(passage, whole)] if fits else _words(passage, style, width):
            # The spaces after a word may hang over the edge.
            if word == "\n" or (
                used and used + room > width and used + width_of(word.rstrip(" "), style) > width
            ):
                yield line
                line, used = [], 0
            if word != "\n":
                goes_on = line and (line[-1][1] is style or line[-1][1] == style)
                line.append((line.pop()[0] + word if goes_on else word, style))
                used += room
    yield line


def _passages(runs: Sequence[Run]) -> Iterator[Run]:
    for text, style in _directed(runs):
        for passage in _PASSAGE.findall(text):
            if shown := fonts.printable(passage):
                yield shown, style


def _words(passage: str, style: Style, width: float) -> Iterator[tuple[str, float]]:
    """The words and line ends of a passage, each with its width.

    A word wider than the line, as in Chinese or Thai, comes a cluster at a time.
    """
    for word in _WORD.findall(passage):
        if (room := 0 if word == "\n" else width_of(word, style)) <= width:
            yield word, room
        else:
            yield from ((part, width_of(part, style)) for part in fonts.clusters(word))


def one_line(text: str, style: Style, width: float) -> str:
    """As much of the text as fits on one line, for a running header or a label."""
    line = fonts.printable(" ".join(text.split())[:300])[:300]
    while len(line) > 1 and width_of(line, style) > width:
        line = "".join(fonts.clusters(line)[:-2]) + "…"
    return line
