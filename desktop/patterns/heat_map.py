"""A heat map of distortions by sessions, each cell shaded by its highest severity."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
)

from core.brief.patterns import Patterns
from core.domain.dates import stacked_date
from desktop.shared.theme import colour

_ROW_HEIGHT = 30


class HeatMap(QTableWidget):
    def __init__(self, patterns: Patterns) -> None:
        super().__init__(len(patterns.targets), len(patterns.counted))
        self.setAccessibleName("Highest severity of each pattern in each session")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet(
            "QTableView, QHeaderView::section, QTableCornerButton::section { border: none; }"
        )
        self.setVerticalHeaderLabels([target.name for target in patterns.targets])
        days = [stacked_date(session.day) for session in patterns.counted]
        self.setHorizontalHeaderLabels(
            [
                f"{day} ({s.number})" if days.count(day) > 1 else day
                for day, s in zip(days, patterns.counted, strict=True)
            ]
        )
        self.horizontalHeader().setMinimumSectionSize(62)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(len(patterns.targets) * _ROW_HEIGHT + header + 22)
        self.setItemDelegate(_Shaded(self))
        for row, target in enumerate(patterns.targets):
            for column, severity in enumerate(target.severities):
                self.setItem(row, column, QTableWidgetItem(str(severity or "")))


class _Shaded(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: Any, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        severity = int(index.data() or 0)
        shade = colour("accent")
        shade.setAlphaF(severity / 5)
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour("ink") if focused else Qt.PenStyle.NoPen)
        painter.setBrush(shade if severity else colour("page"))
        painter.drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 5, 5)
        painter.setPen(colour("on_accent" if severity > 3 else "ink"))
        painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, index.data())
        painter.restore()
