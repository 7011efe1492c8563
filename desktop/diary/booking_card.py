"""The chosen booking, and what can be done with it."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.diary import bookings
from core.chart.diary.agenda import BookingView
from core.chart.diary.bookings import Clash
from core.domain.dates import long_date
from desktop.diary.forms import MoveForm
from desktop.shared.backend import Backend
from desktop.shared.destination import Destination
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, MenuButton, boxed, column, row
from desktop.shared.widgets.form import confirm

_STANDINGS = {"attended": "Seen", "missed": "Missed", "cancelled": "Cancelled", "done": "Done"}
_LEAST_HEIGHT = 104


class BookingCard(QWidget):
    wanted = Signal(object)
    # The booking's id and day.
    moved = Signal(str, object)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._shown: tuple[BookingView | None, str] = (None, "")
        self._title, self._about = Label(kind="strong"), Label(kind="muted")
        self._buttons = row(spacing=6)
        words = column(self._title, self._about, spacing=1)
        self.setLayout(column(boxed(column(words, row(self._buttons, STRETCH)), 12, "card")))
        # So that the week does not jump when a booking is chosen.
        self.setMinimumHeight(_LEAST_HEIGHT)

    def show_booking(self, booking: BookingView | None, advice: str) -> None:
        if (booking, advice) == self._shown:
            return
        self._shown = booking, advice
        self._title.say(_title(booking) if booking else "")
        self._about.setText(_about(booking) if booking else advice)
        while (place := self._buttons.takeAt(0)) and (old := place.widget()):
            old.hide()
            old.deleteLater()
        for button in self._buttons_for(booking) if booking else ():
            self._buttons.addWidget(button)
            button.show()

    def _buttons_for(self, booking: BookingView) -> list[Button]:
        client = Destination(booking.client_id)
        return [
            *self._actions(booking),
            Button("Open the client", partial(self.wanted.emit, client)),
        ]

    def _actions(self, booking: BookingView) -> list[Button]:
        change, client_id = self._backend.change, booking.client_id
        if booking.standing == "cancelled":
            return [_for_a_series("Undo the cancellation", booking, self._restore)]
        if booking.session_id:
            session = Destination(client_id, session_id=booking.session_id)
            return [Button("Open the session", partial(self.wanted.emit, session), "primary")]
        # A call may be made before its day.
        day, kind = min(booking.day, date.today()), "phone" if booking.is_call else ""
        write_up = partial(self.wanted.emit, Destination(client_id, write_up=(day, kind)))
        if booking.standing == "done":
            undo = Button("Not done after all", partial(change, bookings.restore, booking.id))
            return [Button("Write up", write_up), undo]
        done, settling = partial(change, bookings.mark_done, booking.id), []
        if booking.is_call:
            settling = [Button("Done", done, "primary")]
        elif booking.day <= date.today():
            settling = [
                Button("Write up", write_up, "primary"),
                Button("Missed", partial(change, bookings.record_missed, booking.id)),
                Button("No write-up needed", done),
            ]
        cancel = _for_a_series("Cancel", booking, self._cancel)
        return [*settling, Button("Move…", partial(self._move, booking)), cancel]

    def _move(self, booking: BookingView) -> None:
        MoveForm(self, self._backend, booking).saved.connect(self.moved)

    def _cancel(self, booking_id: str, and_the_rest: bool) -> None:
        self._backend.change(bookings.cancel, booking_id, and_the_rest=and_the_rest)

    def _restore(self, booking_id: str, and_the_rest: bool) -> None:
        backend = self._backend

        def restore(anyway: bool = False) -> Job[None]:
            return backend.change(
                bookings.restore, booking_id, and_the_rest=and_the_rest, anyway=anyway
            )

        def ask(error: BaseException) -> None:
            if isinstance(error, Clash):
                anyway = partial(restore, anyway=True)
                confirm(self, "That time is taken", str(error), "Book it anyway", anyway)
            else:
                backend.failed.emit(error)

        restore().otherwise(self, ask)


def _for_a_series(title: str, booking: BookingView, do: Callable[[str, bool], None]) -> Button:
    """A button for the action which, in a series, asks how much of it is meant."""
    one, rest = partial(do, booking.id, False), partial(do, booking.id, True)
    if booking.series:
        return MenuButton(title, {"This one": one, "This and the rest": rest})
    return Button(title, one)


def _title(booking: BookingView) -> str:
    name = f"Call {booking.name}" if booking.is_call else booking.name
    return " · ".join(filter(None, [name, booking.record_number]))


def _about(booking: BookingView) -> str:
    facts = [
        f"{booking.day:%a} {long_date(booking.day)}",
        booking.hours or "No set time",
        _STANDINGS.get(booking.standing),
        "Clashes with another booking" if booking.clashes else "",
        "In a series" if booking.series else "",
        "The client is archived" if booking.archived else "",
        booking.note,
    ]
    return " · ".join(filter(None, facts))
