"""The list of what is due. A click on a row goes to where it is dealt with."""

from datetime import date, datetime

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.chart.diary import bookings
from core.chart.sessions.record import waive_note
from core.domain.dates import long_date
from core.workflows.due import PAGE, Due, DueList, Duty, due_list
from desktop.shared.backend import Backend
from desktop.shared.destination import Destination
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, row
from desktop.shared.widgets.fields import Choice
from desktop.shared.widgets.lists import Item, ItemList

_WIDTH, _MARGINS, _BUTTON_WIDTH = 320, 40, 88
_VIEWS = {
    "Everything": tuple(Duty),
    "Risk": (Duty.RISK, Duty.CHECK),
    "Calls": (Duty.CALL,),
    "Reviews": (Duty.REVIEW,),
    "Write-ups": (Duty.WRITE_UP,),
    "Notes": (Duty.RETURNED, Duty.UNSIGNED, Duty.NO_NOTE),
}
_SHORTCUTS = {
    Duty.CALL: ("done", bookings.mark_done),
    Duty.WRITE_UP: ("missed", bookings.record_missed),
    Duty.NO_NOTE: ("done", waive_note),
}
_EMPTY = "Nothing is due. Open risks, promised calls, reviews and unfinished notes appear here."


class _RowButton(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing: by the second click, the next row has moved up under the pointer."""


class DuePanel(QWidget):
    wanted = Signal(object)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend, self._shown, self._most = backend, DueList([], False), PAGE
        self.list = ItemList("Due", _EMPTY)
        # No row is measured, so that every risk can be listed however many there are.
        self.list.setUniformItemSizes(True)
        self._view = Choice({title: title for title in _VIEWS}, name="Show what is due")
        self.setFixedWidth(_WIDTH)
        heading = row((Label("Due", "heading"), 1), self._view)
        self.setLayout(column(heading, self.list, spacing=5))
        self._view.on_edit(self.refresh)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(self._open)
        self.list.verticalScrollBar().valueChanged.connect(self._serve_the_view)

    def refresh(self) -> None:
        duties = _VIEWS[self._view.value()]
        self._backend.ask(due_list, datetime.now(), duties, most=self._most).then(self, self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._serve_the_view()

    def _show(self, shown: DueList) -> None:
        # Filling the list scrolls it, which must find no rows that are not yet there.
        self._shown = DueList([], False)
        self.list.fill([self._item(due) for due in shown.rows])
        self._shown = shown
        self._serve_the_view()

    def _item(self, due: Due) -> Item:
        room = _WIDTH - _MARGINS - (_BUTTON_WIDTH if due.duty in _SHORTCUTS else 0)
        what = self.fontMetrics().elidedText(due.what, Qt.TextElideMode.ElideRight, room)
        day = "Today" if due.day == date.today() else long_date(due.day)
        key = f"{due.duty}/{due.subject_id or due.client_id + due.detail}"
        return Item(key, due.name, what, day, _tone(due))

    def _shortcut(self, due: Due) -> QWidget:
        outcome, use_case = _SHORTCUTS[due.duty]
        backend, which = self._backend, f"{due.name}, {long_date(due.day)}"

        def settle() -> None:
            job = backend.change(use_case, due.subject_id)
            job.then(self, lambda _: backend.said.emit(f"Marked {outcome}: {which}."))

        button = _RowButton(f"Mark {outcome}", settle, "link")
        button.setAccessibleName(f"Mark {outcome}: {which}")
        corner = boxed(column(STRETCH, row(STRETCH, button)))
        corner.setContentsMargins(0, 0, 3, 7)
        return corner

    def _serve_the_view(self) -> None:
        """Gives the rows in view their buttons, and asks for more rows once the last is reached."""
        view, rows = self.list.viewport().rect(), self._shown.rows
        first, last = (self.list.indexAt(at).row() for at in (view.topLeft(), view.bottomLeft()))
        last = last if 0 <= last < len(rows) else len(rows) - 1
        for place in range(max(first, 0), last + 1):
            item = self.list.item(place)
            if rows[place].duty in _SHORTCUTS and not self.list.itemWidget(item):
                self.list.setItemWidget(item, self._shortcut(rows[place]))
        if self._shown.has_more and last == len(rows) - 1:
            # No more is asked for until this has come.
            self._shown, self._most = DueList(rows, False), 2 * self._most
            self.refresh()

    def _open(self, index: QModelIndex) -> None:
        if self.isVisible():
            self.wanted.emit(_destination(self._shown.rows[index.row()]))


def _tone(due: Due) -> str:
    if due.duty is Duty.RISK:
        return "alert"
    is_late = due.duty in (Duty.CALL, Duty.REVIEW) and due.day <= date.today()
    return "caution" if is_late or due.duty in (Duty.CHECK, Duty.RETURNED) else "muted"


def _destination(due: Due) -> Destination:
    match due.duty:
        case Duty.RETURNED | Duty.UNSIGNED:
            return Destination(due.client_id, document_id=due.subject_id)
        case Duty.NO_NOTE:
            return Destination(due.client_id, session_id=due.subject_id)
        case Duty.WRITE_UP:
            return Destination(due.client_id, write_up=(due.day, ""))
    return Destination(due.client_id)
