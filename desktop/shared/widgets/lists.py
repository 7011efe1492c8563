"""A list of small cards, and a read-only table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QTableWidget,
)

from desktop.shared.theme import colour

_PAD = 9
_WRAP = int(Qt.TextFlag.TextWordWrap)
_TONE = Qt.ItemDataRole.UserRole
_MOST_BODY = 420
_ROWS_MEASURED = 100
Cell = str | tuple[str, str]


@dataclass(frozen=True)
class Item:
    """One card in an ItemList. `tone` is the name of the theme's colour for its badge."""

    key: str
    title: str
    body: str = ""
    badge: str = ""
    tone: str = "muted"


class ItemList(QListWidget):
    chosen = Signal()

    def __init__(self, name: str, empty: str = "", *, whole: bool = False) -> None:
        """Makes an empty list. Unless `whole`, a card's long body is cut short."""
        super().__init__()
        self.whole = whole
        self.items_shown: list[Item] = []
        self._empty = empty
        self.setAccessibleName(name)
        self.setItemDelegate(_Cards(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(lambda _: self.chosen.emit())

    @property
    def key(self) -> str | None:
        return self.items_shown[self.currentRow()].key if self.currentRow() >= 0 else None

    def fill(self, items: Sequence[Item], choose: str | None = None) -> None:
        """Replaces the items, keeping the scroll position and emitting nothing.

        The choice is kept too, unless `choose` gives another key.
        """
        choose, place = choose or self.key, self.verticalScrollBar().value()
        keys = [item.key for item in items]
        self.blockSignals(True)
        self.clear()
        self.items_shown = list(items)
        for item in items:
            # The text is for screen readers; the delegate paints the item.
            QListWidgetItem(". ".join(filter(None, (item.title, item.badge, item.body))), self)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
        self.setCurrentRow(keys.index(choose) if choose in keys else 0 if items else -1)
        self.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                painter.drawText(
                    self.viewport().rect().adjusted(12, 12, -12, 0), _WRAP, self._empty
                )


class _Cards(QStyledItemDelegate):
    def __init__(self, view: ItemList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: Any, index: QModelIndex | QPersistentModelIndex) -> QSize:
        width, metrics = self._view.viewport().width(), self._view.fontMetrics()
        body = self._body(self._view.items_shown[index.row()])
        area = metrics.boundingRect(QRect(0, 0, width - 2 * _PAD, 9999), _WRAP, body)
        body_height = area.height() if body else 0
        return QSize(width, metrics.height() + body_height + 2 * _PAD - 2)

    def paint(
        self, painter: QPainter, option: Any, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        item, font = self._view.items_shown[index.row()], QFont(self._view.font())
        area = option.rect.adjusted(_PAD, _PAD - 2, -_PAD, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("tint"))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 7, 7)
        metrics = QFontMetrics(font)
        painter.setPen(colour(item.tone))
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, item.badge)
        painter.setPen(colour("ink"))
        painter.drawText(area.adjusted(0, metrics.height(), 0, 0), _WRAP, self._body(item))
        font.setBold(True)
        painter.setFont(font)
        room = area.width() - metrics.horizontalAdvance(item.badge) - 6
        painter.drawText(
            area, 0, QFontMetrics(font).elidedText(item.title, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()

    def _body(self, item: Item) -> str:
        cut = not self._view.whole and len(item.body) > _MOST_BODY
        return f"{item.body[:_MOST_BODY]}…" if cut else item.body


class _Toned(QStyledItemDelegate):
    """Paints a cell in its colour from the theme, so that a risk stays red in the chosen row."""

    def initStyleOption(self, option: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        palette = option.palette
        for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
            palette.setColor(role, colour(index.data(_TONE) or "ink"))
        option.palette = palette


class Table(QTableWidget):
    """A read-only table. A cell is its text, or its text and the name of a colour in the theme."""

    def __init__(self, name: str, headings: Sequence[str], stretched: int) -> None:
        super().__init__(0, len(headings))
        self._rows: Sequence[Sequence[Cell]] = ()
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(list(headings))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setItemDelegate(_Toned(self))
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(40)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setMaximumSectionSize(620)
        # Left to size themselves, the columns would be measured again for every cell that is set.
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)

    def fill(self, rows: Sequence[Sequence[Cell]]) -> None:
        """Sets only the rows that differ, since a long list is filled again after any change."""
        before, self._rows = self._rows, [[*cells] for cells in rows]
        self.setRowCount(len(rows))
        for row, cells in enumerate(self._rows):
            if row >= len(before) or cells != before[row]:
                self._set_row(row, cells)
        for column in range(self.columnCount()):
            self.resizeColumnToContents(column)
        if rows and self.currentRow() < 0:
            self.setCurrentCell(0, 0)

    def _set_row(self, row: int, cells: Sequence[Cell]) -> None:
        # Through the model, since items that Python made take ten times as long to delete.
        model, role = self.model(), Qt.ItemDataRole
        for column, cell in enumerate(cells):
            text, tone = (cell, "ink") if isinstance(cell, str) else cell
            font = self.font()
            font.setBold(tone == "alert" or (column == 0 and tone == "ink"))
            data: dict[int, object] = {role.DisplayRole: text, role.FontRole: font, _TONE: tone}
            model.setItemData(model.index(row, column), data)
