"""A session's text, with its evidence highlighted."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from desktop.shared.theme import colour
from desktop.shared.widgets.highlights import highlight, qt_length, underline


class SessionText(QTextEdit):
    # The words from a click to the end of their turn.
    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("The session's text")
        self.setTextInteractionFlags(
            self.textInteractionFlags() | self.textInteractionFlags().TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(10)
        self._turns: Sequence[Turn] = ()
        self._starts: list[int] = []
        self._marks: list[tuple[Span, str]] = []
        self._doubts: Sequence[Span] = ()
        self._current: Span | None = None

    def show_turns(self, turns: Sequence[Turn], *, numbered: bool = False) -> None:
        if turns == self._turns:
            return
        kept = len(self._turns) if turns[: len(self._turns)] == self._turns else 0
        if not kept:
            self.clear()
        self._turns, self._starts = turns, self._starts[:kept]
        cursor, spacing = self.textCursor(), QTextBlockFormat()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        spacing.setBottomMargin(7)
        name, number = QTextCharFormat(), QTextCharFormat()
        number.setForeground(colour("muted"))
        name.setFontWeight(700)
        cursor.beginEditBlock()
        cursor.setBlockFormat(spacing)
        for index, turn in enumerate(turns[kept:], start=kept):
            if index:
                cursor.insertBlock()
            cursor.insertText(f"{index + 1}  " if numbered else "", number)
            cursor.insertText(f"{speaker_label(turn)}  ", name)
            self._starts.append(cursor.position())
            cursor.insertText(turn.text, QTextCharFormat())
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def highlight(self, marks: Sequence[tuple[Span, str]]) -> None:
        """Highlights these spans. Each comes with the name of a colour in the theme."""
        self._marks = list(marks)
        self._paint(None)

    def doubt(self, spans: Sequence[Span]) -> None:
        self._doubts = spans
        self._paint(self._current)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        if (
            self._turns
            and event.button() == Qt.MouseButton.LeftButton
            and not cursor.hasSelection()
        ):
            index = self._turn_at(cursor.block().position() + cursor.block().length() - 1)
            start = self._offset_in(index, cursor.position())
            self.clicked.emit(Span.cut(self._turns, index, start, len(self._turns[index].text)))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.extraSelections():
            self._paint(None)

    def point_at(self, span: Span) -> None:
        if self._holds(span):
            self._paint(span)
            top = self.cursorRect(self._cursor(span)).top()
            if not 40 < top < self.viewport().height() - 40:
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + top - self.viewport().height() // 2)

    def point_at_turn(self, index: int) -> None:
        self.point_at(Span.cut(self._turns, index, 0, len(self._turns[index].text)))

    def show_the_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)

    def selected(self) -> Span | None:
        """The selected words, kept within the turn in which they start."""
        cursor = self.textCursor()
        if not cursor.hasSelection() or not self._turns:
            return None
        index = self._turn_at(cursor.selectionStart())
        if cursor.selectionStart() >= self._starts[index] + qt_length(self._turns[index].text):
            index = min(index + 1, len(self._turns) - 1)
        start = self._offset_in(index, cursor.selectionStart())
        end = self._offset_in(index, cursor.selectionEnd())
        span = Span.cut(self._turns, index, start, end)
        return span if span.quote else None

    def _turn_at(self, position: int) -> int:
        return max(bisect_right(self._starts, position) - 1, 0)

    def _offset_in(self, index: int, position: int) -> int:
        """A position as an offset in a turn's text. Qt counts an emoji as two characters."""
        text = self._turns[index].text.encode("utf-16-le")
        return len(text[: 2 * max(position - self._starts[index], 0)].decode("utf-16-le", "ignore"))

    def _holds(self, span: Span) -> bool:
        return (
            span.turn < len(self._turns)
            and self._turns[span.turn].text[span.start : span.end] == span.quote
        )

    def _cursor(self, span: Span) -> QTextCursor:
        start = self._starts[span.turn] + qt_length(self._turns[span.turn].text[: span.start])
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(start + qt_length(span.quote), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _paint(self, current: Span | None) -> None:
        self._current, selections = current, []
        for span, tone in [*self._marks, *([(current, "accent")] if current else [])]:
            if self._holds(span):
                selections.append(highlight(self._cursor(span), tone))
        for cursor in map(self._cursor, filter(self._holds, self._doubts)):
            selections.append(underline(self.document(), cursor.anchor(), cursor.position()))
        self.setExtraSelections(selections)


def speaker_label(turn: Turn) -> str:
    role = (
        "Your recap"
        if turn.role is Role.RECAP
        else (turn.role or "unknown").replace("_", " ").capitalize()
    )
    named = turn.speaker and turn.speaker.casefold() != role.casefold() and len(turn.speaker) > 2
    return f"{role} ({turn.speaker})" if named else role
