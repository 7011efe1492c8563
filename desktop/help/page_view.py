"""One page of the manual. It follows links and loads pictures only within the manual."""

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from desktop.help import manual
from desktop.help.typesetting import PICTURE_WIDTH, blocks, typeset


class PageView(QTextBrowser):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setUndoRedoEnabled(False)
        self.titles = manual.titles()
        self.name = ""
        # The pages read before this one, and how far down each was.
        self.trail: list[tuple[str, int]] = []
        self.setAccessibleName("The page")
        self.setMinimumWidth(PICTURE_WIDTH + 70)
        self.document().setDocumentMargin(16)
        self._margins = self.document().rootFrame().frameFormat()
        self.anchorClicked.connect(lambda link: self.follow(self._resolved(link.toString())))

    def follow(self, link: str) -> None:
        """Goes to a place such as "guide/records.md#locking", if it is in the manual."""
        if not self._is_in_the_manual(link):
            return
        name, _, anchor = link.partition("#")
        if self.name:
            self.trail.append((self.name, self.verticalScrollBar().value()))
        self._show(name)
        for block in blocks(self.document()):
            if block.blockFormat().headingLevel() and manual.anchor_of(block.text()) == anchor:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self._scroll_to(int(top) - 8)
                break

    def go_back(self) -> None:
        if self.trail:
            self._show(*self.trail.pop())

    def find_next(self, words: str) -> bool:
        """Selects the next place that has the words, going round to the top after the last."""
        for start in (self.textCursor().position(), 0):
            if not (found := self.document().find(words, start)).isNull():
                self.setTextCursor(found)
                return True
        return False

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        file = manual.picture(QUrl(name).toString())
        if kind != QTextDocument.ResourceType.ImageResource or file is None:
            # Given nothing, Qt would go on to look for the file by itself.
            blank = QImage(PICTURE_WIDTH, 1, QImage.Format.Format_ARGB32)
            blank.fill(Qt.GlobalColor.transparent)
            return blank
        width = round(PICTURE_WIDTH * self.devicePixelRatio())
        return QImage(file).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible() and self.name:
            self._show(self.name, self.verticalScrollBar().value())

    def _is_in_the_manual(self, link: str) -> bool:
        return link.partition("#")[0] in self.titles

    def _resolved(self, link: str) -> str:
        return manual.resolve(link, self.name)

    def _scroll_to(self, top: int) -> None:
        """Brings this height to the top of the view, adding room below a short last section."""
        document = self.document()
        lacking = top + self.viewport().height() - document.size().height()
        if lacking > 0:
            frame = document.rootFrame().frameFormat()
            frame.setBottomMargin(frame.bottomMargin() + lacking)
            document.rootFrame().setFrameFormat(frame)
            document.documentLayout().blockBoundingRect(document.lastBlock())
        self.verticalScrollBar().setValue(top)

    def _show(self, name: str, place: int = 0) -> None:
        self.name = name
        self.setMarkdown(manual.markdown_of(name))
        self.document().rootFrame().setFrameFormat(self._margins)
        typeset(self.document(), lambda link: self._is_in_the_manual(self._resolved(link)))
        # Qt lays out a long page bit by bit, and cannot scroll to what it has not reached.
        self.document().documentLayout().blockBoundingRect(self.document().lastBlock())
        self.verticalScrollBar().setValue(place)
        self.moved.emit()
