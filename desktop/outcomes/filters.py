"""The fields that choose whose outcomes are shown, and for when."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from dateutil.relativedelta import relativedelta
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from core.domain.instruments import Instrument
from core.workflows.outcomes.scope import Scope, Who
from core.workflows.outcomes.wording import WHO
from desktop.shared.widgets.basics import STRETCH, Label, boxed, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice

_ALL = {"": "All questionnaires"}
_CHOSEN = "chosen"
# By the number of months.
_PERIODS = {"": "All time", "3": "Last 3 months", "12": "Last 12 months", _CHOSEN: "Between dates"}


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offered = _ALL
        self._instrument = Choice(_ALL, name="Questionnaire")
        self._who = Choice({str(who): title for who, title in WHO.items()}, name="Clients to count")
        self._period = Choice(_PERIODS, name="Period")
        today = date.today()
        self._since, self._until = Day(today - relativedelta(years=1)), Day(today)
        for day, name in ((self._since, "From"), (self._until, "To")):
            day.setAccessibleName(name)
            day.on_edit(partial(self._follow, day))
            day.editingFinished.connect(self.changed)
        self._dates = boxed(row(self._since, Label("to", wrap=False), self._until))
        self._dates.hide()
        self._period.on_edit(lambda: self._dates.setVisible(self._period.value() == _CHOSEN))
        for choice in (self._instrument, self._who, self._period):
            choice.setMinimumWidth(170)
            choice.on_edit(self.changed.emit)
        self.setLayout(row(self._instrument, self._who, self._period, self._dates, STRETCH))

    def scope(self) -> Scope:
        """Refuses dates that make no period."""
        since = until = None
        if (period := self._period.value()) == _CHOSEN:
            since, until = self._since.day(), self._until.day()
        elif period:
            since = date.today() - relativedelta(months=int(period), days=-1)
        return Scope(self._instrument.value(), Who(self._who.value()), since, until)

    def offer(self, instruments: Mapping[str, Instrument]) -> None:
        options = _ALL | {key: instrument.name for key, instrument in instruments.items()}
        if options != self._offered:
            self._offered = options
            with QSignalBlocker(self._instrument):
                self._instrument.offer(options, self._instrument.value())

    def _follow(self, day: Day) -> None:
        """A day from the calendar counts at once, and a typed one when the typing is done."""
        if not day.isModified():
            self.changed.emit()
