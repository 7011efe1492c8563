"""The small window that takes dictation into a field."""

from functools import cache

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTextEdit

from core.domain.errors import plain_message
from core.reading.speech.dictation import Dictated, Dictation
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, column, on_key, row
from desktop.shared.widgets.highlights import qt_length, underline
from desktop.sound.level import level_meter
from desktop.sound.listener import Listener
from models.errors import ModelError

LongField = QPlainTextEdit | QTextEdit
KEYS = "Ctrl+M"
_ADVICE = "You can say “full stop”, “comma” or “new line”. No sound is kept."
_WIDTH, _GAP = 470, 6


class Dictating(QDialog):
    """It is modal, so that nothing can be saved or closed while words are still on their way."""

    def __init__(self, field: LongField, backend: Backend, hint: str) -> None:
        super().__init__(field.window())
        self._field, self._backend, self._is_ending = field, backend, False
        self._from, self._text = field.textCursor().selectionEnd(), ""
        dictation = cache(lambda: Dictation(backend.toolkit.ears(), hint))
        self._listener = Listener(
            self, backend, lambda sound, is_last: dictation().hear(sound, is_last=is_last)
        )
        self._state, self._advice = Label(kind="strong", wrap=False), Label(_ADVICE, "muted")
        self._pause, self._done = (
            Button("Pause", self._pause_or_resume),
            Button("Done", self.reject, "primary"),
        )
        self._lay_out()
        self._listener.read.connect(self._type)
        self._listener.rested.connect(self._rest)
        self._listener.failed.connect(self._complain)
        on_key(self, KEYS, self.reject, Qt.ShortcutContext.WindowShortcut)
        self.open()
        self._pause_or_resume()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._listener.microphone.stop()

    def reject(self) -> None:
        """Done, Escape and closing the window all keep the words, once the last have come."""
        self._is_ending = True
        self._state.setText("Finishing…")
        self._pause.setEnabled(False)
        self._listener.stop()

    def _lay_out(self) -> None:
        self.setWindowTitle("Dictation")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        meter = level_meter(self._listener.microphone)
        self.setLayout(
            layout := column(row((self._state, 1), meter, self._pause, self._done), self._advice)
        )
        layout.setContentsMargins(14, 10, 14, 10)
        self._done.setDefault(True)
        self.setFixedWidth(_WIDTH)
        field, window = self._field, self._field.window()
        below = field.mapTo(window, QPoint(0, field.height() + _GAP))
        room = window.size() - self.sizeHint().expandedTo(self.minimumSize())
        self.move(
            window.mapToGlobal(QPoint(min(below.x(), room.width()), min(below.y(), room.height())))
        )

    def _pause_or_resume(self) -> None:
        listener = self._listener
        try:
            listener.stop() if listener.microphone.is_on else listener.start()
            self._advice.setText(_ADVICE)
        except ModelError as error:
            self._advice.setText(plain_message(error))
        self._show_state()

    def _show_state(self) -> None:
        is_on = self._listener.microphone.is_on
        self._state.setText("Listening…" if is_on else "Paused")
        self._pause.setText("Pause" if is_on else "Resume")

    def _type(self, dictated: Dictated) -> None:
        """Puts the text in the field as it stands, so that a lock or a crash finds it saved."""
        cursor = QTextCursor(self._field.document())
        before = self._field.document().characterAt(self._from - 1) if self._from else ""
        text = (
            f" {dictated.text}"
            if before.strip() and dictated.text[:1].strip(".,;:?!\n")
            else dictated.text
        )
        if text != self._text:
            self._backend.spoken_to.emit()
            cursor.setPosition(self._from)
            cursor.setPosition(self._from + qt_length(self._text), cursor.MoveMode.KeepAnchor)
            cursor.insertText(text)
            self._text = text
            self._field.setTextCursor(cursor)
        start = self._from + len(text) - len(dictated.text)
        marks = (
            underline(self._field.document(), start + a, start + b) for a, b in dictated.doubts
        )
        self._field.setExtraSelections([*marks])

    def _rest(self) -> None:
        if self._is_ending:
            self.accept()

    def _complain(self, error: BaseException) -> None:
        self._advice.setText(plain_message(error))
        self._show_state()
        if self._is_ending:
            self._backend.said.emit(f"The last words may be missing. {plain_message(error)}")
            self.accept()
