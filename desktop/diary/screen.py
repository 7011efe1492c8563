"""The week of appointments, and what is due."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import Qt, Signal

from core.chart.diary.agenda import BookingView, bookings_between, week_of
from core.chart.diary.bookings import CALL_MINUTES, Slot
from core.domain.dates import long_date
from core.domain.vocabulary import BookingState
from core.workflows.caseload import client_names
from desktop.diary.booking_card import BookingCard
from desktop.diary.due_panel import DuePanel
from desktop.diary.forms import USUAL_START, BookForm, export_form
from desktop.diary.week import Week
from desktop.shared.backend import Backend
from desktop.shared.destination import Destination
from desktop.shared.widgets.basics import Button, Label, column, on_key, row
from desktop.shared.widgets.fields import Tick
from desktop.shared.widgets.screen import Screen

_EMPTY = "Nothing is booked this week. Choose Book to make an appointment."
_CHOOSE = "Choose an appointment to write it up, move it or cancel it."


class DiaryScreen(Screen):
    wanted = Signal(object)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        # With no day, the week in view is this week, however long the app stays open.
        self._day: date | None = None
        self._shown: dict[str, BookingView] = {}
        self.week, self.due, self._card = Week(), DuePanel(backend), BookingCard(backend)
        self._dates, self._cancelled = Label(kind="heading"), Tick("Show cancelled", ticked=True)
        top = row(
            (Label("Diary", "title", wrap=False), 1),
            Button("Export to a calendar…", lambda: export_form(self, backend)),
            Button("Add a call", self._add_call),
            Button("Book", self._book, "primary"),
        )
        weeks = row(
            self._turner("‹", "Previous week", "Alt+Left", -1),
            Button("This week", partial(self._go_to, "", None)),
            self._turner("›", "Next week", "Alt+Right", 1),
            (self._dates, 1),
            self._cancelled,
        )
        body = row((column(weeks, (self.week, 1), self._card), 1), self.due, spacing=14)
        self.lay_out(column(top, (body, 1), spacing=10))
        self._cancelled.on_edit(self.load_week)
        self.week.chosen.connect(self._show_chosen)
        self.week.activated.connect(self._open_chosen)
        self.week.booking_wanted.connect(self._book)
        self._card.moved.connect(self._go_to)
        self._card.wanted.connect(self.wanted)
        self.due.wanted.connect(self.wanted)
        on_key(self, "Ctrl+N", self._book, Qt.ShortcutContext.WindowShortcut)

    @property
    def _days(self) -> list[date]:
        return week_of(self._day or date.today())

    def refresh(self) -> None:
        self.load_week()
        self.due.refresh()

    def load_week(self) -> None:
        days = self._days
        self.backend.ask(bookings_between, days[0], days[-1]).then(self, partial(self._show, days))

    def _turner(self, sign: str, name: str, keys: str, weeks: int) -> Button:
        button = Button(sign, lambda: self._go_to("", self._days[0] + timedelta(weeks=weeks)))
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({keys})")
        button.setShortcut(keys)
        return button

    def _go_to(self, booking_id: str, day: date | None) -> None:
        self.week.key = booking_id
        self._day = None if day in week_of(date.today()) else day
        self.load_week()

    def _show(self, days: list[date], found: list[BookingView]) -> None:
        hidden = None if self._cancelled.isChecked() else BookingState.CANCELLED
        self._shown = {each.id: each for each in found if each.state is not hidden}
        self._dates.setText(f"{long_date(days[0])} to {long_date(days[-1])}")
        self.week.show_week(days, list(self._shown.values()))

    def _show_chosen(self) -> None:
        had_focus = self._card.isAncestorOf(self.focusWidget() or self)
        self._card.show_booking(self._shown.get(self.week.key), _CHOOSE if self._shown else _EMPTY)
        if had_focus:
            self.week.focus_the_choice()

    def _open_chosen(self) -> None:
        if booking := self._shown.get(self.week.key):
            self.wanted.emit(Destination(booking.client_id))

    def _book(self, day: date | None = None) -> None:
        self._ask(Slot(day or self._day or date.today(), USUAL_START), is_call=False)

    def _add_call(self) -> None:
        self._ask(Slot(self._day or date.today(), minutes=CALL_MINUTES), is_call=True)

    def _ask(self, slot: Slot, *, is_call: bool) -> None:
        def ask(clients: dict[str, str]) -> None:
            if clients:
                form = BookForm(self, self.backend, clients, slot, is_call=is_call)
                form.saved.connect(self._go_to)
            else:
                self.backend.said.emit("Add a client under Caseload first.")

        self.backend.ask(client_names).then(self, ask)
