"""The Progress tab: every practice attempt, and how they have changed."""

from PySide6.QtCore import Signal

from core.domain.attempt import Summary
from core.domain.dates import long_date
from core.practice.attempts import history
from core.workflows import session_removal
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, card, column, row
from desktop.shared.widgets.chart import ChartView
from desktop.shared.widgets.form import confirm
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen


class ProgressTab(Screen):
    opened = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._ids: list[str] = []
        self._chart = Scroller()
        self._chart.setFixedHeight(215)
        self.table = Table("Attempts", ("Session", "Date", "Turns", "Trust", "Rating", "Risk"), 0)
        self._buttons = (Button("Delete…", self._delete), Button("Open", self._open))
        self.lay_out(column(self._chart, (self.table, 1), row(STRETCH, *self._buttons)))
        self.table.activated.connect(lambda _: self._open())

    def refresh(self) -> None:
        self.backend.ask(history.summaries).then(self, self._show)

    def _show(self, listed: dict[str, Summary]) -> None:
        self._ids, chart = list(listed)[::-1], history.progress_chart(listed)
        advice = Label("End a practice session, and your progress is charted here.", "muted")
        self._chart.show_parts(card("Progress, by attempt", ChartView(chart) if chart else advice))
        self.table.fill([_cells(listed[key]) for key in self._ids])
        for button in self._buttons:
            button.setEnabled(bool(listed))

    def _open(self) -> None:
        self.opened.emit(self._ids[self.table.currentRow()])

    def _delete(self) -> None:
        chosen = self._ids[self.table.currentRow()]
        about = "Its conversation, its debrief and its time in the log are deleted for good."
        confirm(
            self,
            "Delete this attempt",
            about,
            "Delete",
            lambda: self.backend.change(session_removal.delete_attempt, chosen),
        )


def _cells(summary: Summary) -> list[str | tuple[str, str]]:
    facts = [summary.title, long_date(summary.day), str(summary.turns), f"{summary.trust:.0%}"]
    if not summary.ended:
        return [*facts, ("Under way", "muted"), ""]
    return [
        *facts,
        "–" if summary.total is None else f"{summary.total:.0f}",
        ("Missed", "alert") if summary.risk_missed else "Asked",
    ]
