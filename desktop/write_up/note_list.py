"""The note as it stands, whose entries move to another heading with a key or by dragging."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu

from core.domain.document import Content, Entry, Section
from core.workflows.write_up import Move
from desktop.shared.theme import colour
from desktop.shared.widgets.basics import literal, on_key

_NUMBER_KEYS = range(1, 10)


class NoteList(QListWidget):
    moved = Signal(Move)
    # The span that the chosen entry came from.
    pointed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._note = Content(())
        self._is_signed = False
        # For each row: its section, and its entry unless it is the heading.
        self._rows: list[tuple[Section, Entry | None]] = []
        self.setAccessibleName("The note")
        self.setProperty("kind", "note")
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_headings)
        self.currentRowChanged.connect(lambda _: self._point())
        self.clicked.connect(self._point)
        for number in _NUMBER_KEYS:
            on_key(self, str(number), partial(self._move_to, number - 1))
        on_key(self, "Alt+Up", partial(self._move_by, -1))
        on_key(self, "Alt+Down", partial(self._move_by, 1))

    def show_note(self, note: Content, *, is_signed: bool) -> None:
        """Lists the note's headings and entries, keeping the chosen entry and scroll position."""
        if (note, is_signed) == (self._note, self._is_signed):
            return
        chosen, place = self._chosen(), self.verticalScrollBar().value()
        self._note, self._is_signed, self._rows = note, is_signed, []
        self.blockSignals(True)
        self.clear()
        for number, section in enumerate(note.sections, start=1):
            self._add_heading(number, section)
            for entry in section.entries:
                item = self._add(entry.text, section, entry)
                if chosen and entry.key == chosen.key:
                    self.setCurrentItem(item)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
        self.blockSignals(False)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """Asks for the dragged entry to be moved to the section that it was dropped on.

        The list is redrawn from the note, so Qt is not allowed to move the row itself.
        """
        row = self.indexAt(event.position().toPoint()).row()
        self._move_to(self._note.sections.index(self._rows[row][0]))
        event.setDropAction(Qt.DropAction.IgnoreAction)

    def _add_heading(self, number: int, section: Section) -> None:
        title = (
            f"{number}  {section.title}"
            if number in _NUMBER_KEYS and not self._is_signed
            else section.title
        )
        if not (section.entries or section.optional):
            title += f" · {self._note.in_place_of_entries(section)}"
        item, font = self._add(title, section, None), self.font()
        font.setBold(bool(section.entries))
        item.setFont(font)
        item.setForeground(colour("accent" if section.entries else "muted"))
        item.setFlags(Qt.ItemFlag.ItemIsDropEnabled)

    def _add(self, text: str, section: Section, entry: Entry | None) -> QListWidgetItem:
        self._rows.append((section, entry))
        return QListWidgetItem(text, self)

    def _chosen(self) -> Entry | None:
        return self._rows[self.currentRow()][1] if self.currentRow() >= 0 else None

    def _point(self) -> None:
        if (entry := self._chosen()) and entry.source:
            self.pointed.emit(entry.source.span)

    def _move_by(self, step: int) -> None:
        if self._chosen():
            self._move_to(self._note.sections.index(self._rows[self.currentRow()][0]) + step)

    def _move_to(self, place: int) -> None:
        entry, sections = self._chosen(), self._note.sections
        is_elsewhere = 0 <= place < len(sections) and entry not in sections[place].entries
        if entry and is_elsewhere and not self._is_signed:
            self.moved.emit(Move(entry.key, sections[place].key))

    def _offer_headings(self, at: QPoint) -> None:
        if self._chosen() and not self._is_signed:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for place, section in enumerate(self._note.sections):
                menu.addAction(literal(f"Move to {section.title}"), partial(self._move_to, place))
            menu.popup(self.viewport().mapToGlobal(at))
