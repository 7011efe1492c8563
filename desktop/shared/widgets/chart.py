"""A line chart."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.domain.line_chart import Chart
from desktop.shared.theme import colour

_TONES = ("accent", "caution", "third")
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


class ChartView(QWidget):
    def __init__(self, chart: Chart, height: int = 150) -> None:
        super().__init__()
        self._chart = chart
        self.setFixedHeight(height)
        self.setAccessibleName(chart.description)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            labels = self._chart.x_label_lines * painter.fontMetrics().lineSpacing()
            self._plot(painter, self.height() - labels - 7 - self._legend(painter))

    def _plot(self, painter: QPainter, bottom: float) -> None:
        chart, width_of = self._chart, painter.fontMetrics().horizontalAdvance
        left = max(width_of(text) for _, text in chart.y_labels) + 8
        right = self.width() - (width_of(chart.threshold[1]) + 8 if chart.threshold else 0)

        def place(x: float, y: float) -> QPointF:
            return QPointF(left + 16 + x * (right - left - 40), bottom - y * (bottom - 9))

        for position, text in chart.y_labels:
            y = place(0, position).y()
            painter.setPen(colour("line"))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            painter.setPen(colour("muted"))
            painter.drawText(QPointF(left - 6 - width_of(text), y + 4), text)
        if chart.threshold:
            position, text = chart.threshold
            y = place(0, position).y()
            painter.setPen(QPen(colour("caution"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            painter.drawText(QPointF(right + 6, y + 4), text)
        painter.setPen(colour("muted"))
        for position, text in chart.x_labels:
            area = QRectF(place(position, 0).x() - 40, bottom + 4, 80, self.height())
            painter.drawText(area, Qt.AlignmentFlag.AlignHCenter, text)
        for index, series in enumerate(chart.series):
            shift = QPointF(4 * (index - (len(chart.series) - 1) / 2), 0)
            points = [place(*point) + shift for point in series.points]
            painter.setPen(_pen(index))
            painter.drawPolyline(points)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(_TONES[index]))
            for point in points:
                painter.drawEllipse(point, 3.2, 3.2)

    def _legend(self, painter: QPainter) -> int:
        """Draws the legend from the bottom up, and returns its height."""
        if [series.name for series in self._chart.series] == [self._chart.title]:
            return 0
        x, y = 0, self.height() - 4
        for index, series in enumerate(self._chart.series):
            width = painter.fontMetrics().horizontalAdvance(series.name) + 36
            x, y = (0, y - 15) if x + width - 12 > self.width() else (x, y)
            painter.setPen(_pen(index))
            painter.drawLine(x, y - 4, x + 18, y - 4)
            painter.setPen(colour("muted"))
            painter.drawText(x + 23, y, series.name)
            x += width
        return self.height() - y + 12


def _pen(index: int) -> QPen:
    return QPen(colour(_TONES[index]), 1.8, _DASHES[index])
