"""Marking words in a text box."""

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from desktop.shared.theme import colour


def highlight(cursor: QTextCursor, tone: str) -> QTextEdit.ExtraSelection:
    """A highlight over the cursor's selection. `tone` is the name of a colour in the theme."""
    selection, look = QTextEdit.ExtraSelection(), QTextCharFormat()
    look.setBackground(colour(tone))
    look.setForeground(colour("on_accent" if tone == "accent" else "ink"))
    selection.cursor, selection.format = cursor, look
    return selection


def underline(document: QTextDocument, start: int, end: int) -> QTextEdit.ExtraSelection:
    """A wavy line under words that may have been misheard."""
    selection, look, cursor = QTextEdit.ExtraSelection(), QTextCharFormat(), QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    look.setUnderlineColor(colour("alert"))
    selection.cursor, selection.format = cursor, look
    return selection


def qt_length(text: str) -> int:
    """The text's length in Qt's positions. Qt counts an emoji as two, and Python as one."""
    return len(text.encode("utf-16-le")) // 2
