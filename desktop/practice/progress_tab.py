"""The Progress tab: every practice attempt, and how they have changed."""

from PySide6.QtCore import Signal

from core.domain.attempt import Summary
from core.domain.dates import long_date
from core.domain.line_chart import Chart
from core.practice.attempts import history, progress
from core.workflows import session_removal
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, card, column, row
from desktop.shared.widgets.chart import ChartView
from desktop.shared.widgets.fields import Choice
from desktop.shared.widgets.form import confirm
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen


class ProgressTab(Screen):
    opened = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._ids: list[str] = []
        self._charts: dict[str, Chart] = {}
        self._skill, self._chart = Choice({}, name="Skill"), Scroller()
        self._skill.on_edit(self._show_chart)
        self._chart.setFixedHeight(215)
        self.table = Table("Attempts", ("Session", "Date", "Turns", "Trust", "Rating", "Safety"), 0)
        self._buttons = (Button("Delete…", self._delete), Button("Open", self._open))
        choosing, buttons = row(self._skill, STRETCH), row(STRETCH, *self._buttons)
        self.lay_out(column(choosing, self._chart, (self.table, 1), buttons))
        self.table.activated.connect(lambda _: self._open())

    def refresh(self) -> None:
        self.backend.ask(history.summaries).then(self, self._show)

    def _show(self, listed: dict[str, Summary]) -> None:
        self._ids, self._charts = list(listed)[::-1], progress.charts_of(listed.values())
        self._skill.offer({title: title for title in self._charts}, self._skill.value())
        self._skill.setVisible(bool(self._charts))
        self._show_chart()
        self.table.fill([_cells(listed[key]) for key in self._ids])
        for button in self._buttons:
            button.setEnabled(bool(listed))

    def _show_chart(self) -> None:
        if chart := self._charts.get(self._skill.value()):
            self._chart.show_parts(card(chart.title, ChartView(chart)))
        else:
            advice = Label("End a practice session, and your progress is charted here.", "muted")
            self._chart.show_parts(card("Progress, by attempt", advice))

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
        _safety(summary),
    ]


def _safety(summary: Summary) -> str | tuple[str, str]:
    if summary.unsafe or summary.risk_missed:
        return ("Unsafe" if summary.unsafe else "Missed a risk", "alert")
    return "" if summary.drill else "Asked"
