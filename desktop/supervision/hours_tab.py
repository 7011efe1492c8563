"""The log of hours."""

from datetime import date

from core.domain.dates import long_date
from core.supervision import hours
from core.supervision.hours import Spent
from desktop.shared.backend import Backend
from desktop.shared.export_preview import ExportPreview
from desktop.shared.widgets.basics import Button, Label, column, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen
from desktop.supervision import exports

_EMPTY = "Practice is timed for you. Add supervision and client work by hand."


class HoursTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._log: list[Spent] = []
        self._totals, self.table = Label(), Table("Hours", ("Date", "Kind", "Time", "Note"), 3)
        top = row(
            (self._totals, 1),
            Button("Remove", self._remove),
            Button(
                "Export PDF…",
                lambda: ExportPreview(self, backend, lambda _: backend.ask(exports.hours)),
            ),
            Button("Add hours", self._add, "primary"),
        )
        self.lay_out(column(top, (self.table, 1)))

    def refresh(self) -> None:
        self.backend.ask(hours.hours_log).then(self, self._show)

    def _show(self, log: list[Spent]) -> None:
        self._log = log
        summed = " · ".join(f"{kind}: {time}" for kind, time in hours.totals(log).items())
        self._totals.setText(summed or _EMPTY)
        self.table.fill(
            [(long_date(s.day), s.kind, hours.duration(s.minutes), s.note) for s in log]
        )

    def _add(self) -> None:
        form = KeptForm(self, self.backend, "Add hours", "Name no client here.", client_id=None)
        day, kind = (
            form.add("Date", Day(date.today())),
            form.add("Kind", Choice({k: k for k in hours.KINDS})),
        )
        minutes, note = form.add("Minutes", Line()), form.add("Note", Line())
        form.offer(
            "Save",
            lambda: self.backend.change(
                hours.add_hours, day.day(), kind.value(), minutes.number("The time"), note.value()
            ),
        )

    def _remove(self) -> None:
        if self._log and (entry_id := self._log[self.table.currentRow()].id):
            self.backend.change(hours.remove_hours, entry_id)
        else:
            self.backend.said.emit(
                "Choose an entry that you added. Practice goes with its attempt."
            )
