"""The manual's window: a list of its pages, the page, and a box to find words in them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.help import manual
from desktop.help.page_view import PageView
from desktop.shared.widgets.basics import Button, Label, column, on_key, row
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.lists import Item, ItemList


class Viewer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Thoughtline help")
        self.resize(1200, 680)
        self.page = PageView()
        self._pages = ItemList("Pages", "No page has those words. Try fewer, or another spelling.")
        self._pages.setFixedWidth(220)
        self._words, self._result = Line(hint="Find in the manual"), Label(kind="muted", wrap=False)
        self._words.setClearButtonEnabled(True)
        self._back = Button("Back", self.page.go_back)
        top = row((self._words, 1), self._result, Button("Find next", self._find_next), self._back)
        layout = column(top, (row(self._pages, (self.page, 1)), 1))
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.page.moved.connect(self._list_pages)
        self._pages.chosen.connect(self._open_chosen)
        self._words.on_edit(self._list_pages)
        self._words.on_edit(self._find_afresh)
        self._words.returnPressed.connect(self._find_next)
        for keys, action in {
            "Ctrl+F": lambda: self._words.setFocus(Qt.FocusReason.ShortcutFocusReason),
            "Alt+Left": self.page.go_back,
            "Escape": self.close,
        }.items():
            on_key(self, keys, action, Qt.ShortcutContext.WindowShortcut)
        self.page.setFocus()

    def _list_pages(self) -> None:
        """Lists the pages that have the words looked for, which with none is all of them."""
        words, titles = self._words.value().strip(), self.page.titles
        names = [name for name in titles if manual.mentions(name, words)]
        items = [
            Item(name, titles[name], "" if manual.is_in_the_guide(name) else "Technical reference")
            for name in names
        ]
        self._pages.fill(items, self.page.name)
        if self.page.name not in names:
            self._pages.setCurrentRow(-1)
        self._back.setEnabled(bool(self.page.trail))

    def _open_chosen(self) -> None:
        if self._pages.key:
            self.page.follow(self._pages.key)
            if self._words.value():
                self._find_afresh()

    def _find_afresh(self) -> None:
        """Looks again from the start of the match, so that typing on does not skip it."""
        cursor = self.page.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self.page.setTextCursor(cursor)
        self._find_next()

    def _find_next(self) -> None:
        words = self._words.value().strip()
        is_missing = bool(words) and not self.page.find_next(words)
        self._result.setText("Not on this page" if is_missing else "")
