"""The cards at the top of the screen: a bar for each questionnaire, appointments and endings."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from core.workflows.outcomes import wording
from core.workflows.outcomes.change import Change, Tally
from core.workflows.outcomes.overview import Outcomes
from desktop.shared.theme import colour
from desktop.shared.widgets.basics import STRETCH, Label, Part, card, column, row

_FILLS = {Change.IMPROVED: "accent", Change.UNCHANGED: "line", Change.WORSE: "alert"}
_NO_SCORES = "No scores yet. Open a client, and enter or import them under Patterns."
_MEANING = (
    "Improved and worse mean a reliable change. Recovery is out of those who began in the "
    "clinical range."
)


class Bar(QWidget):
    """One bar, shared among the changes in proportion."""

    def __init__(self, changes: Mapping[Change, int], description: str = "") -> None:
        super().__init__()
        self._changes = changes
        self.setFixedHeight(12)
        self.setMinimumWidth(12)
        self.setAccessibleName(description)

    def paintEvent(self, event: QPaintEvent) -> None:
        outline, left = QPainterPath(), 0.0
        outline.addRoundedRect(QRectF(self.rect()), 3, 3)
        with QPainter(self) as painter:
            painter.setClipPath(outline)
            for change, count in self._changes.items():
                width = self.width() * count / sum(self._changes.values())
                painter.fillRect(QRectF(left, 0, width, self.height()), colour(_FILLS[change]))
                left += width


def cards(shown: Outcomes) -> list[Part]:
    scores: list[Part] = [Label(_NO_SCORES, "muted")]
    if shown.tallies:
        scores = [_grid(shown.tallies), Label(_MEANING, "muted")]
    if slips := wording.slips(shown):
        scores.append(Label(f"{slips} The Caseload marks that as worse.", "caution"))
    return [
        card("From first score to last", *scores),
        row(
            (card("Appointments", _side_by_side(wording.attendance_lines(shown))), 1),
            (card("Endings", _side_by_side(wording.ending_lines(shown))), 1),
            spacing=10,
        ),
    ]


def _grid(tallies: list[Tally]) -> QLayout:
    grid, titles = QGridLayout(), (*wording.CHANGES.values(), *wording.RECOVERIES)
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(2, 1)
    keys = [Bar({change: 1}) for change in wording.CHANGES]
    for place, title in enumerate(titles):
        heading = row(*keys[place : place + 1], Label(title, "muted", wrap=False), STRETCH)
        grid.addLayout(heading, 0, 3 + place)
    for line, tally in enumerate(tallies, start=1):
        figures = wording.figures(tally)
        grid.addWidget(Label(tally.instrument.name, "strong", wrap=False), line, 0)
        grid.addWidget(Label(wording.basis(tally), "muted", wrap=False), line, 1)
        if tally.changes is None:
            grid.addWidget(Label(wording.NO_FIGURE, "muted"), line, 2)
        elif tally.paired:
            said = ", ".join(map(" ".join, zip(titles, figures, strict=True)))
            grid.addWidget(Bar(tally.changes, f"{tally.instrument.name}: {said}"), line, 2)
        for place, figure in enumerate(figures):
            grid.addWidget(Label(figure, wrap=False), line, 3 + place)
    return grid


def _side_by_side(lines: Mapping[str, str]) -> QLayout:
    return row(
        *(
            (column(Label(title, "muted", wrap=False), Label(figure, wrap=False), spacing=0), 1)
            for title, figure in lines.items()
        )
    )
