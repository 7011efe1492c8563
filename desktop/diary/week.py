"""Seven days side by side, with one booking chosen among them."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.chart.diary.agenda import BookingView
from core.domain.dates import long_date
from desktop.shared.widgets.basics import STRETCH, Button, Label, column, row
from desktop.shared.widgets.lists import Item, ItemList

_DAYS, _SATURDAY = 7, 5
_BADGES = {
    "attended": ("seen", "accent"),
    "done": ("done", "accent"),
    "missed": ("missed", "caution"),
}


class _Day(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.day = date.min
        self.list, self.add = ItemList(""), Button("+", kind="link")
        self._title = Label(wrap=False)
        self.list.setMinimumWidth(60)
        self.setLayout(column(row(self._title, STRETCH, self.add, spacing=0), self.list, spacing=3))

    def show_day(self, day: date, bookings: Sequence[BookingView]) -> None:
        self.day, name = day, f"{day:%A} {long_date(day)}"
        self._title.setText(f"{day:%a} {day.day}")
        kind = "current" if day == date.today() else "stage"
        if kind != self._title.property("kind"):
            self._title.setProperty("kind", kind)
            self._title.style().polish(self._title)
            # Polishing alone leaves the label without its new padding.
            QCoreApplication.sendEvent(self._title, QEvent(QEvent.Type.StyleChange))
        self.list.setAccessibleName(name)
        self.add.setAccessibleName(f"Book on {name}")
        self.list.fill([_item(booking) for booking in bookings])

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A name wraps differently at another width, which a list does not notice by itself.
        self.list.scheduleDelayedItemsLayout()

    def choose(self, key: str) -> None:
        keys = [item.key for item in self.list.items_shown]
        self.list.setCurrentRow(keys.index(key) if key in keys else -1)


class Week(QWidget):
    chosen = Signal()
    activated = Signal()
    booking_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self._days = [_Day() for _ in range(_DAYS)]
        self._columns = row(*self._days, spacing=5)
        self.setLayout(self._columns)
        for each in self._days:
            each.list.chosen.connect(partial(self._follow, each.list))
            each.list.itemActivated.connect(self.activated)
            each.add.clicked.connect(lambda _, each=each: self.booking_wanted.emit(each.day))

    def show_week(self, days: Sequence[date], bookings: Sequence[BookingView]) -> None:
        for place, (each, day) in enumerate(zip(self._days, days, strict=True)):
            own = [booking for booking in bookings if booking.day == day]
            each.show_day(day, own)
            # A weekend with nothing in it leaves its room to the working days.
            self._columns.setStretch(place, 2 if own or place < _SATURDAY else 1)
        self._choose(self.key)

    def focus_the_choice(self) -> None:
        for each in self._days:
            if each.list.key:
                each.list.setFocus()

    def _follow(self, listed: ItemList) -> None:
        if listed.key and listed.key != self.key:
            self._choose(listed.key)

    def _choose(self, key: str) -> None:
        self.key = key
        for each in self._days:
            each.choose(key)
        self.chosen.emit()


def _item(booking: BookingView) -> Item:
    clock = f"{booking.at:%H:%M}" if booking.at else ""
    who = f"Call {booking.name}" if booking.is_call else booking.name
    # At a glance, it must not look like one that is going ahead.
    if booking.standing == "cancelled":
        return Item(booking.id, "Cancelled", who, clock)
    badge = ("clash", "alert") if booking.clashes else _BADGES.get(booking.standing, ("", "muted"))
    return Item(booking.id, clock or "No time", who, *badge)
