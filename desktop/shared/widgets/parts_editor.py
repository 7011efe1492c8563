"""Edits a nested record one part at a time: the parts on the left, their fields on the right."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.shared.widgets.basics import Label, Scroller, column, row
from desktop.shared.widgets.fields import Choice, Line, Lines, Ticks
from desktop.shared.widgets.lists import Item, ItemList

Record = dict[str, Any]


@dataclass(frozen=True)
class Slot:
    """One field. A list gets a line for each item or, if there are options, a tick."""

    label: str
    options: Mapping[str, str] | None = None
    several: bool = False


@dataclass(frozen=True)
class Part:
    title: str
    values: Record
    slots: Mapping[str, Slot]
    badge: str = ""


class PartsEditor(QWidget):
    edited = Signal()

    def __init__(self, record: Record, parts_of: Callable[[Record], list[Part]]) -> None:
        super().__init__()
        self.record, self._parts_of = record, parts_of
        self.parts, self._fields = ItemList("Parts"), Scroller()
        self.parts.setFixedWidth(270)
        self.setMinimumHeight(470)
        self.setAccessibleName("Everything in it")
        self.setLayout(row(self.parts, (self._fields, 1), spacing=14))
        self.parts.chosen.connect(self._show_fields)
        self.reload()

    @property
    def chosen(self) -> Record:
        return self._parts_of(self.record)[self.parts.currentRow()].values

    def reload(self, choose: Record | None = None) -> None:
        self._list_parts(choose)
        self._show_fields()

    def value(self) -> str:
        return json.dumps(self.record)

    def set_value(self, value: str) -> None:
        self.record = json.loads(value)
        self.reload()

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.edited.connect(callback)

    def _list_parts(self, choose: Record | None = None) -> None:
        parts = self._parts_of(self.record)
        items = [
            Item(str(n), part.title, badge=part.badge, tone="caution")
            for n, part in enumerate(parts)
        ]
        self.parts.fill(
            items, next((str(n) for n, p in enumerate(parts) if p.values is choose), None)
        )

    def _show_fields(self) -> None:
        part = self._parts_of(self.record)[self.parts.currentRow()]
        self._fields.verticalScrollBar().setValue(0)
        self._fields.show_parts(
            *(
                column(Label(slot.label, "muted"), self._field(part.values, key, slot), spacing=2)
                for key, slot in part.slots.items()
            )
        )

    def _field(self, values: Record, key: str, slot: Slot) -> QWidget:
        value = values.get(key)
        text = "\n".join(value or ()) if slot.several else "" if value is None else str(value)
        field: Line | Lines | Choice | Ticks
        if slot.options is not None:
            field = Ticks(slot.options, text) if slot.several else Choice(slot.options, text)
        else:
            field = (
                Lines(text, rows=3 if slot.several else 2)
                if slot.several or len(text) > 70
                else Line(text)
            )
        field.setAccessibleName(slot.label)
        field.on_edit(partial(self._take, values, key, slot, field.value))
        return field

    def _take(self, values: Record, key: str, slot: Slot, typed: Callable[[], str]) -> None:
        lines = [line.strip() for line in typed().split("\n") if line.strip()]
        values[key] = lines if slot.several else " ".join(lines) or None
        self._list_parts()
        self.edited.emit()
