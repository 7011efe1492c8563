"""The formulation at a glance: a line from causes to costs, its loop, and what holds it up."""

import math

from reportlab.platypus import Flowable

from core.documents.content import Content
from core.vocabulary import NOT_DOCUMENTED
from core.wording.trim import shorten
from reports.palette import ACCENT, CAUTION, CAUTION_TINT, MUTED, RULE, TINT
from reports.text import Style, Text

_GAP, _PADDING = 20, 7
_ROW, _BASE = 84, 50
_BODY = Style(7.6)


class Formulation(Flowable):  # type: ignore[misc]
    def __init__(self, case_form: Content) -> None:
        super().__init__()
        self._content = case_form
        self.height, self.spaceBefore = 2 * _ROW + _BASE + _GAP + 10, 4

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        return width, self.height

    def draw(self) -> None:
        wide = (self.width - 2 * _GAP) / 3
        left, middle, right = 0, wide + _GAP, 2 * (wide + _GAP)
        lower = _BASE + 10
        upper = lower + _ROW + _GAP
        self._box("predisposing", "Made vulnerable by", (left, lower, wide, _ROW))
        self._box("precipitating", "Set off by", (left, upper, wide, _ROW))
        self._box("problems", "The problem", (middle, upper, wide, _ROW), ACCENT, TINT)
        self._box(
            "perpetuating", "Kept going by", (middle, lower, wide, _ROW), CAUTION, CAUTION_TINT
        )
        self._box("impact", "What it costs", (right, upper, wide, _ROW))
        self._box("goals", "Where we are heading", (right, lower, wide, _ROW))
        self._box("protective", "Held up by", (0, 0, self.width, _BASE), ACCENT, TINT)
        level, between = upper + _ROW / 2, (lower + _ROW + 3, upper - 3)
        self._arrow(wide / 2, between[0], wide / 2, between[1])
        self._arrow(wide + 3, level, middle - 3, level)
        self._arrow(middle + wide + 3, level, right - 3, level)
        self._arrow(middle + wide * 0.6, between[1], middle + wide * 0.6, between[0])
        self._arrow(middle + wide * 0.4, between[0], middle + wide * 0.4, between[1])

    def _box(
        self,
        key: str,
        title: str,
        frame: tuple[float, float, float, float],
        colour: str = MUTED,
        fill: str = "#ffffff",
    ) -> None:
        x, bottom, width, height = frame
        self.canv.setStrokeColor(RULE if colour == MUTED else colour)
        self.canv.setFillColor(fill)
        self.canv.setLineWidth(0.7)
        self.canv.roundRect(*frame, 5, fill=1)
        entries = [
            shorten(" ".join(e.text.split()), 18) for e in self._content.section(key).entries
        ]
        lines = [Text((entry, _BODY), marker="•") for entry in entries if entry]
        y = bottom + height - _PADDING + 2
        heading = Text((title, _BODY.bold.coloured(colour)))
        for line in (heading, *(lines or [Text((NOT_DOCUMENTED, _BODY.italic.coloured(MUTED)))])):
            needed = line.wrap(width - 2 * _PADDING, height)[1]
            if y - needed >= bottom + 3:
                y -= needed + 1
                line.drawOn(self.canv, x + _PADDING, y)

    def _arrow(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.canv.setStrokeColor(MUTED)
        self.canv.setLineWidth(0.9)
        self.canv.line(x1, y1, x2, y2)
        for side in (-0.5, 0.5):
            angle = math.atan2(y2 - y1, x2 - x1) + side
            self.canv.line(x2, y2, x2 - 4.5 * math.cos(angle), y2 - 4.5 * math.sin(angle))
