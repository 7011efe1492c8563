"""Tabs that are each built when first wanted, so that opening a screen does not stall."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QTabWidget, QWidget

from desktop.shared.widgets.basics import boxed, column


class Tabs(QTabWidget):
    def __init__(self, makers: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._makers, self._titles = list(makers.values()), list(makers)
        self._places = [column() for _ in makers]
        for title, place in zip(makers, self._places, strict=True):
            self.addTab(boxed(place), title)
        self.currentChanged.connect(self._build)
        self._build(0)

    def go_to(self, title: str) -> None:
        self.setCurrentIndex(self._titles.index(title))

    def _build(self, index: int) -> None:
        if not self._places[index].count():
            self._places[index].addWidget(tab := self._makers[index]())
            tab.show()
