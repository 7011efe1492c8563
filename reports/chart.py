"""A vector line chart."""

from functools import partial
from itertools import pairwise

from reportlab.pdfgen.canvas import Canvas

from core.domain.line_chart import Chart
from reports.galley import Block, Galley, Place
from reports.palette import CAUTION, MUTED, RULE, SERIES
from reports.text import Style, draw_line, width_of

_LABEL = Style(6.6, colour=MUTED)
_THRESHOLD = Style(6.6, colour=CAUTION)
_LEADING = 7.5
# Dashes tell the lines apart on a black-and-white print.
_DASHES: tuple[list[float], ...] = ([], [4, 2], [1.2, 1.8])


class ChartBlock(Block):
    after = 4

    def __init__(self, chart: Chart, height: float) -> None:
        self._chart, self._height = chart, height

    def lay(self, galley: Galley, at: Place) -> float:
        return galley.mark(at, self._height, partial(self._draw, width=at.width))

    def _draw(self, canvas: Canvas, width: float) -> None:
        chart = self._chart
        left = max(width_of(text, _LABEL) for _, text in chart.y_labels) + 5
        right = width - (width_of(chart.threshold[1], _THRESHOLD) + 4 if chart.threshold else 0)
        bottom = self._legend(canvas, width) + chart.x_label_lines * _LEADING + 4
        top = self._height - 5

        def place(x: float, y: float) -> tuple[float, float]:
            return left + 10 + x * (right - left - 24), bottom + y * (top - bottom)

        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        for position, text in chart.y_labels:
            y = place(0, position)[1]
            canvas.line(left, y, right, y)
            draw_line(canvas, left - 4 - width_of(text, _LABEL), y - 2.3, text, _LABEL)
        if chart.threshold:
            position, text = chart.threshold
            y = place(0, position)[1]
            canvas.setStrokeColor(CAUTION)
            canvas.setDash([2, 2])
            canvas.line(left, y, right, y)
            draw_line(canvas, right + 4, y - 2.3, text, _THRESHOLD)
        for position, text in chart.x_labels:
            for index, line in enumerate(text.splitlines()):
                x = place(position, 0)[0] - width_of(line, _LABEL) / 2
                draw_line(canvas, x, bottom - 10 - index * _LEADING, line, _LABEL)
        for index, series in enumerate(chart.series):
            _pen(canvas, index)
            # A small sideways step keeps equal values from hiding one another.
            shift = 2.6 * (index - (len(chart.series) - 1) / 2)
            points = [(x + shift, y) for x, y in (place(*point) for point in series.points)]
            for start, end in pairwise(points):
                canvas.line(*start, *end)
            for point in points:
                canvas.circle(*point, 1.9, stroke=0, fill=1)

    def _legend(self, canvas: Canvas, room: float) -> float:
        """Draws the legend from the bottom up, and returns its height."""
        if len(self._chart.series) == 1 and self._chart.series[0].name == self._chart.title:
            return 0
        x, y = 0.0, 2.0
        for index, series in enumerate(self._chart.series):
            width = width_of(series.name, _LABEL) + 22
            x, y = (0, y + 9) if x + width - 8 > room else (x, y)
            _pen(canvas, index)
            canvas.line(x, y + 2.3, x + 11, y + 2.3)
            draw_line(canvas, x + 14, y, series.name, _LABEL)
            x += width
        canvas.setDash([])
        return y + 9


def _pen(canvas: Canvas, index: int) -> None:
    canvas.setStrokeColor(SERIES[index])
    canvas.setFillColor(SERIES[index])
    canvas.setLineWidth(1.2)
    canvas.setDash(_DASHES[index])
