"""A vector line chart."""

from itertools import pairwise

from reportlab.platypus import Flowable

from core.charts import Chart
from reports.palette import MUTED, RULE, SERIES
from reports.text import Style, draw_line, width_of

_LABEL = Style(6.6, colour=MUTED)
# Dashes tell the lines apart on a black-and-white print.
_DASHES: tuple[list[float], ...] = ([], [4, 2], [1.2, 1.8])


class ChartBlock(Flowable):  # type: ignore[misc]
    def __init__(self, chart: Chart, height: float) -> None:
        super().__init__()
        self._chart, self.height = chart, height
        self.spaceAfter = 4

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        return width, self.height

    def draw(self) -> None:
        chart, canvas = self._chart, self.canv
        left = max(width_of(text, _LABEL) for _, text in chart.y_labels) + 5
        bottom, top = 12 + self._legend(), self.height - 5

        def place(x: float, y: float) -> tuple[float, float]:
            return left + 10 + x * (self.width - left - 24), bottom + y * (top - bottom)

        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        for position, text in chart.y_labels:
            y = place(0, position)[1]
            canvas.line(left, y, self.width, y)
            draw_line(canvas, left - 4 - width_of(text, _LABEL), y - 2.3, [(text, _LABEL)])
        for position, text in chart.x_labels:
            x = place(position, 0)[0] - width_of(text, _LABEL) / 2
            draw_line(canvas, x, bottom - 10, [(text, _LABEL)])
        for index, series in enumerate(chart.series):
            self._pen(index)
            # A small sideways step keeps equal values from hiding one another.
            shift = 2.6 * (index - (len(chart.series) - 1) / 2)
            points = [(x + shift, y) for x, y in (place(*point) for point in series.points)]
            for start, end in pairwise(points):
                canvas.line(*start, *end)
            for point in points:
                canvas.circle(*point, 1.9, stroke=0, fill=1)

    def _legend(self) -> float:
        """Draws it from the bottom up, and returns its height."""
        if len(self._chart.series) == 1 and self._chart.series[0].name == self._chart.title:
            return 0
        x, y = 0.0, 2.0
        for index, series in enumerate(self._chart.series):
            width = width_of(series.name, _LABEL) + 22
            x, y = (0, y + 9) if x + width - 8 > self.width else (x, y)
            self._pen(index)
            self.canv.line(x, y + 2.3, x + 11, y + 2.3)
            draw_line(self.canv, x + 14, y, [(series.name, _LABEL)])
            x += width
        self.canv.setDash([])
        return y + 9

    def _pen(self, index: int) -> None:
        self.canv.setStrokeColor(SERIES[index])
        self.canv.setFillColor(SERIES[index])
        self.canv.setLineWidth(1.2)
        self.canv.setDash(_DASHES[index])
