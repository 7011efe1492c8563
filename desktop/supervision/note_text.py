"""A note as it is shared: the same view for the trainee's preview and for the supervisor."""

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from core.domain.packet import SharedNote


class NoteText(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName("The note")
        self.setTextInteractionFlags(
            self.textInteractionFlags() | self.textInteractionFlags().TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(10)

    def show_note(self, note: SharedNote) -> None:
        place = self.verticalScrollBar().value()
        plain, bold, italic = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        bold.setFontWeight(700)
        italic.setFontItalic(True)
        close, apart = QTextBlockFormat(), QTextBlockFormat()
        apart.setTopMargin(9)
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.insertText(" · ".join(filter(None, (note.title, note.occasion))), bold)
        for passage in note.passages:
            cursor.insertBlock(apart)
            cursor.insertText(passage.title, bold)
            for lines, look in ((passage.lines, plain), (passage.byline.splitlines(), italic)):
                for line in lines:
                    cursor.insertBlock(close)
                    cursor.insertText(line, look)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(place)
