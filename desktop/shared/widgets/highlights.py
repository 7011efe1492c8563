"""Marking words in a text box."""

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from desktop.shared.theme import colour


def highlight(cursor: QTextCursor, tone: str) -> QTextEdit.ExtraSelection:
    """A highlight over the cursor's selection. `tone` is the name of a colour in the theme."""
    selection, look = QTextEdit.ExtraSelection(), QTextCharFormat()
    look.setBackground(colour(tone))
    look.setForeground(colour("on_accent" if tone == "accent" else "ink"))
    selection.cursor, selection.format = cursor, look
    return selection


def qt_length(text: str) -> int:
    """The text's length in Qt's positions. Qt counts an emoji as two, and Python as one."""
    return len(text.encode("utf-16-le")) // 2
