"""Form fields for a day, and for an appointment."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time

from PySide6.QtCore import QDate, Qt, QTime
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCalendarWidget, QLineEdit, QMenu, QTimeEdit, QWidget, QWidgetAction

import assets
from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.text.written_dates import typed_day
from desktop.shared.widgets.basics import STRETCH, row
from desktop.shared.widgets.fields import Line, Tick


class Day(Line):
    """A date, typed in any usual spelling or picked from a calendar.

    One typed without its year is the last such day or, if `ahead`, the next.
    """

    def __init__(self, day: date, *, ahead: bool = False) -> None:
        super().__init__(long_date(day))
        self._ahead = ahead
        self.setAccessibleName("Date")
        self.setFixedWidth(150)
        icon = QIcon(str(assets.path("icons", "calendar.svg")))
        pick = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        pick.setText("Pick from a calendar")
        pick.triggered.connect(self._show_calendar)
        self.editingFinished.connect(lambda: self.set_value(self.value()))

    def day(self) -> date:
        return typed_day(self.text(), date.today(), ahead=self._ahead)

    def value(self) -> str:
        """The day in ISO form, or what was typed if that is not yet a day."""
        try:
            return self.day().isoformat()
        except Refusal:
            return self.text()

    def set_value(self, value: str) -> None:
        self.setText(value)
        with suppress(Refusal):
            self.setText(long_date(self.day()))

    def _show_calendar(self) -> None:
        menu, calendar = QMenu(self), QCalendarWidget()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        calendar.setSelectedDate(QDate.fromString(self.value(), Qt.DateFormat.ISODate))
        for chosen in (calendar.clicked, calendar.activated):
            chosen.connect(lambda day: self.set_value(day.toString(Qt.DateFormat.ISODate)))
            chosen.connect(menu.close)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


class Appointment(QWidget):
    """A field for a date and time, or none."""

    def __init__(self, moment: datetime | None) -> None:
        super().__init__()
        self._booked, self._day = Tick("Booked"), Day(date.today(), ahead=True)
        self._time = QTimeEdit(QTime(9, 0))
        self._time.setDisplayFormat("HH:mm")
        for field, name in ((self._day, "Day"), (self._time, "Time")):
            field.setAccessibleName(f"{name} of the next appointment")
            field.setEnabled(False)
            self._booked.toggled.connect(field.setEnabled)
        self.setLayout(row(self._booked, self._day, self._time, STRETCH))
        self.set_value(moment.isoformat() if moment else "")

    @property
    def _clock(self) -> str:
        return self._time.time().toString("HH:mm")

    def moment(self) -> datetime | None:
        at = time.fromisoformat(self._clock)
        return datetime.combine(self._day.day(), at) if self._booked.isChecked() else None

    def value(self) -> str:
        return f"{self._day.value()}T{self._clock}:00" if self._booked.isChecked() else ""

    def set_value(self, value: str) -> None:
        self._booked.set_value(value)
        if value:
            day, _, at = value.rpartition("T")
            self._day.set_value(day)
            self._time.setTime(QTime.fromString(at[:5], "HH:mm"))

    def on_edit(self, callback: Callable[[], object]) -> None:
        self._booked.on_edit(callback)
        self._day.on_edit(callback)
        self._time.timeChanged.connect(lambda _: callback())
