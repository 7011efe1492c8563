"""One entry of a document, edited in place."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTextEdit

from core.domain.document import Entry
from desktop.shared.backend import Backend
from desktop.shared.widgets.autosave import Autosave


class EntryEdit(QTextEdit):
    entered = Signal()

    def __init__(
        self, backend: Backend, entry: Entry, heading: str, save: Callable[[str], object] | None
    ) -> None:
        """Makes a box that saves the entry as it is typed, or is read-only if `save` is None."""
        super().__init__()
        self.entry = entry
        self.setProperty("kind", "entry")
        self.setAccessibleName(f"Entry under {heading}")
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPlaceholderText("Type here")
        self.setPlainText(entry.text)
        self.setReadOnly(save is None)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()
        if save:
            self.autosave = Autosave(self, backend, lambda: save(self.toPlainText()))
            self.textChanged.connect(self.autosave.touch)

    def show_entry(self, entry: Entry) -> None:
        """Shows the entry's text, unless the user is typing over it. The cursor keeps its place."""
        self.entry = entry
        if entry.text == self.toPlainText() or (self.hasFocus() and self.document().isModified()):
            return
        anchor, position = self.textCursor().anchor(), self.textCursor().position()
        # Or it would be saved, and so become the clinician's own.
        with QSignalBlocker(self):
            self.setPlainText(entry.text)
        cursor, end = self.textCursor(), self.document().characterCount() - 1
        cursor.setPosition(min(anchor, end))
        cursor.setPosition(min(position, end), cursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def _fit(self) -> None:
        self.setFixedHeight(
            max(int(self.document().size().height()), self.fontMetrics().height() + 4) + 3
        )
