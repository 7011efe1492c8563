"""The formulation at a glance: a line from causes to costs, its loop, and what holds it up."""

import math
from dataclasses import dataclass
from functools import partial

from reportlab.pdfgen.canvas import Canvas

from core.domain.document import Content
from core.domain.vocabulary import NOT_DOCUMENTED
from core.text.english.trim import shorten
from reports.galley import Block, Galley, Place
from reports.palette import ACCENT, CAUTION, CAUTION_TINT, MUTED, RULE, TINT
from reports.text import Style, Text

_GAP, _PADDING = 20, 7
_ROW, _BASE = 84, 50
_UPPER, _LOWER = _BASE + 10 + _ROW + _GAP, _BASE + 10
_HEIGHT = _UPPER + _ROW
_BODY = Style(7.6)


@dataclass(frozen=True)
class _Box:
    """One box of the diagram. `frame` is its left, bottom, width and height within the diagram."""

    key: str
    title: str
    frame: tuple[float, float, float, float]
    colour: str = MUTED
    fill: str = "#ffffff"


class Formulation(Block):
    """The case form as a diagram of boxes and arrows.

    Each box shows as much as fits; the sections that follow have it all.
    """

    before = 4

    def __init__(self, case_form: Content) -> None:
        self._content = case_form

    def lay(self, galley: Galley, at: Place) -> float:
        first = len(galley.marks)
        bottom = galley.mark(at, _HEIGHT, partial(_draw_diagram, width=at.width))
        for box in _boxes(at.width):
            x, y, width, height = box.frame
            top = bottom - y - height + _PADDING - 2
            inside = Place(at.left + x + _PADDING, top, width - 2 * _PADDING)
            self._fill(galley, box, inside, floor=bottom - y - 3)
        galley.keep(first)
        return bottom

    def _fill(self, galley: Galley, box: _Box, at: Place, floor: float) -> None:
        entries = [
            shorten(" ".join(e.text.split()), 18) for e in self._content.section(box.key).entries
        ]
        lines = [Text((entry, _BODY), marker="•") for entry in entries if entry]
        heading, top = Text((box.title, _BODY.bold.coloured(box.colour))), at.top
        for line in (heading, *(lines or [Text((NOT_DOCUMENTED, _BODY.italic.coloured(MUTED)))])):
            if top + galley.height_of(line, at.width) <= floor:
                top = line.lay(galley, Place(at.left, top + 1, at.width))


def _columns(width: float) -> tuple[float, float, float]:
    """The width of a box, and where the middle and right ones start."""
    wide = (width - 2 * _GAP) / 3
    return wide, wide + _GAP, 2 * (wide + _GAP)


def _boxes(width: float) -> list[_Box]:
    wide, middle, right = _columns(width)
    return [
        _Box("predisposing", "Made vulnerable by", (0, _LOWER, wide, _ROW)),
        _Box("precipitating", "Set off by", (0, _UPPER, wide, _ROW)),
        _Box("problems", "The problem", (middle, _UPPER, wide, _ROW), ACCENT, TINT),
        _Box("perpetuating", "Kept going by", (middle, _LOWER, wide, _ROW), CAUTION, CAUTION_TINT),
        _Box("impact", "What it costs", (right, _UPPER, wide, _ROW)),
        _Box("goals", "Where we are heading", (right, _LOWER, wide, _ROW)),
        _Box("protective", "Held up by", (0, 0, width, _BASE), ACCENT, TINT),
    ]


def _draw_diagram(canvas: Canvas, width: float) -> None:
    canvas.setLineWidth(0.7)
    for box in _boxes(width):
        canvas.setStrokeColor(RULE if box.colour == MUTED else box.colour)
        canvas.setFillColor(box.fill)
        canvas.roundRect(*box.frame, 5, fill=1)
    wide, middle, right = _columns(width)
    level, low, high = _UPPER + _ROW / 2, _LOWER + _ROW + 3, _UPPER - 3
    _arrow(canvas, wide / 2, low, wide / 2, high)
    _arrow(canvas, wide + 3, level, middle - 3, level)
    _arrow(canvas, middle + wide + 3, level, right - 3, level)
    _arrow(canvas, middle + wide * 0.6, high, middle + wide * 0.6, low)
    _arrow(canvas, middle + wide * 0.4, low, middle + wide * 0.4, high)


def _arrow(canvas: Canvas, x1: float, y1: float, x2: float, y2: float) -> None:
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.9)
    canvas.line(x1, y1, x2, y2)
    for side in (-0.5, 0.5):
        angle = math.atan2(y2 - y1, x2 - x1) + side
        canvas.line(x2, y2, x2 - 4.5 * math.cos(angle), y2 - 4.5 * math.sin(angle))
