"""The forms that book, move and export."""

from collections.abc import Callable, Mapping
from datetime import date, time

from PySide6.QtCore import QTime, Signal
from PySide6.QtWidgets import QTimeEdit, QWidget

from core.chart.diary import bookings
from core.chart.diary.agenda import BookingView, bookings_between
from core.chart.diary.bookings import Clash, Repeat, Slot
from core.domain.errors import Refusal
from core.workflows.calendar_file import LOOK_BACK
from desktop.diary.calendar_export import calendar_export
from desktop.shared.backend import Backend
from desktop.shared.export_preview import save_as
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.form import Form

USUAL_START = time(9)
_REPEATS = {
    "": "Does not repeat",
    Repeat.WEEKLY: "Weekly",
    Repeat.FORTNIGHTLY: "Fortnightly",
    Repeat.MONTHLY: "Monthly, on the same weekday",
}
_EXPORT = (
    "The file holds the last four weeks and all that is ahead, as times with no names. Import a "
    "newer file into the same calendar to bring it up to date."
)


class _Clock(QWidget):
    """A field for a time of day, or none."""

    def __init__(self, at: time | None) -> None:
        super().__init__()
        self._time, self._none = QTimeEdit(QTime(USUAL_START.hour, 0)), Tick("No set time")
        self._time.setDisplayFormat("HH:mm")
        self._time.setAccessibleName("Starts at")
        self._none.toggled.connect(self._time.setDisabled)
        self.setLayout(row(self._time, self._none, STRETCH))
        self.set_value(f"{at:%H:%M}" if at else "")

    def value(self) -> str:
        return "" if self._none.isChecked() else self._time.time().toString("HH:mm")

    def set_value(self, value: str) -> None:
        self._none.setChecked(not value)
        if value:
            self._time.setTime(QTime.fromString(value, "HH:mm"))

    def on_edit(self, callback: Callable[[], object]) -> None:
        self._none.on_edit(callback)
        self._time.timeChanged.connect(lambda _: callback())


class _SlotForm(Form):
    """A form with a booking's day, time, length and note, which warns of a clash."""

    # The booking's id and day.
    saved = Signal(str, object)

    def _add_slot(self, slot: Slot) -> None:
        self._day = self.add("Day", Day(slot.day, ahead=True))
        self._clock = self.add("Time", _Clock(slot.at))
        self._minutes = self.add("Minutes", Line(str(slot.minutes)))
        self._minutes.setFixedWidth(70)
        self._note = self.add("Note", Line(slot.note, "Optional; never exported to a calendar"))
        self._anyway = Tick("Book it anyway")
        self._anyway.hide()
        # The word was given for one clash, and not for the next.
        for field in (self._day, self._clock, self._minutes):
            field.on_edit(lambda: self._anyway.setChecked(False))

    def _slot(self) -> Slot:
        at = time.fromisoformat(clock) if (clock := self._clock.value()) else None
        return Slot(self._day.day(), at, self._minutes.number("Minutes") or 0, self._note.value())

    def complain(self, error: BaseException) -> None:
        self._anyway.setVisible(isinstance(error, Clash))
        super().complain(error)


class BookForm(_SlotForm):
    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        clients: Mapping[str, str],
        slot: Slot,
        *,
        is_call: bool,
    ) -> None:
        super().__init__(parent, "Add a call" if is_call else "Book an appointment")
        self._backend, self._is_call = backend, is_call
        self._client = self.add("Client", Choice({"": "Choose a client", **clients}))
        self._add_slot(slot)
        self._repeat = self.add("Repeat", Choice(_REPEATS))
        self._times = self.add("How many in all", Line("6"))
        self._times.setFixedWidth(70)
        self._times.setEnabled(False)
        self._repeat.on_edit(lambda: self._times.setEnabled(bool(self._repeat.value())))
        self.offer("Add" if is_call else "Book", self._book, self._anyway)

    def _book(self) -> Job[dict[str, date]]:
        if not self._client.value():
            raise Refusal("Choose the client.")
        repeat = self._repeat.value()
        return self._backend.change(
            bookings.book,
            self._client.value(),
            self._slot(),
            is_call=self._is_call,
            repeat=Repeat(repeat or Repeat.WEEKLY),
            times=(self._times.number("How many") or 0) if repeat else 1,
            anyway=self._anyway.isChecked(),
        ).then(self, lambda made: self.saved.emit(*next(iter(made.items()))))


class MoveForm(_SlotForm):
    def __init__(self, parent: QWidget, backend: Backend, booking: BookingView) -> None:
        super().__init__(parent, "Move or change", booking.name)
        self._backend, self._booking_id = backend, booking.id
        self._add_slot(Slot(booking.day, booking.at, booking.minutes, booking.note))
        self._rest = Tick("This and the rest of the series")
        if booking.series:
            self.add("", self._rest)
        self.offer("Save", self._move, self._anyway)

    def _move(self) -> Job[str]:
        slot = self._slot()
        return self._backend.change(
            bookings.reschedule,
            self._booking_id,
            slot,
            and_the_rest=self._rest.isChecked(),
            anyway=self._anyway.isChecked(),
        ).then(self, lambda booking_id: self.saved.emit(booking_id, slot.day))


def export_form(parent: QWidget, backend: Backend) -> None:
    form = Form(parent, "Export to a calendar", _EXPORT)
    names = form.add("", Tick("Add clients' names, for anyone who sees that calendar to read"))

    def gather() -> None:
        form.wait_for(backend.ask(bookings_between, date.today() - LOOK_BACK, date.max), make)

    def make(found: list[BookingView]) -> None:
        is_named = names.isChecked()
        job = backend.chores.run(lambda: calendar_export(found, names=is_named))
        form.wait_for(job, lambda export: save_as(form, backend, export, form.accept))

    form.offer("Save…", gather)
