"""Form fields. Each can give its value as text and take it back, so that any form can be kept."""

from collections.abc import Callable, Mapping
from itertools import compress
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
)

from core.domain.errors import Refusal
from desktop.shared.widgets.basics import STRETCH, Label, literal, row


class Field(Protocol):
    def value(self) -> str: ...

    def set_value(self, value: str) -> None: ...

    def on_edit(self, callback: Callable[[], object]) -> None: ...


class Line(QLineEdit):
    def __init__(self, value: str = "", hint: str = "", *, secret: bool = False) -> None:
        super().__init__(value)
        self.setCursorPosition(0)
        self.setPlaceholderText(hint)
        self.setAccessibleName(hint)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)

    def value(self) -> str:
        return self.text()

    def set_value(self, value: str) -> None:
        self.setText(value)

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.textChanged.connect(lambda _: callback())

    def number(self, what: str) -> int | None:
        text = self.text().strip().removesuffix("%")
        if text and not text.isdecimal():
            raise Refusal(f"{what} must be a whole number.")
        return int(text[:9]) if text else None


class Lines(QPlainTextEdit):
    def __init__(self, value: str = "", hint: str = "", *, rows: int | None = 3) -> None:
        super().__init__(value)
        self.setPlaceholderText(hint)
        self.setAccessibleName(hint)
        self.setTabChangesFocus(True)
        if rows:
            self.setFixedHeight(self.fontMetrics().lineSpacing() * rows + 22)

    def value(self) -> str:
        return self.toPlainText()

    def set_value(self, value: str) -> None:
        self.setPlainText(value)

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.textChanged.connect(callback)


class Choice(QComboBox):
    """A drop-down list. `options` maps each value to what the user sees."""

    def __init__(
        self, options: Mapping[str, str], value: str | None = None, name: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self.setMinimumContentsLength(12)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options, value)

    def offer(self, options: Mapping[str, str], value: str | None = None) -> None:
        self.clear()
        for key, title in options.items():
            self.addItem(title, str(key))
        self.set_value(value or "")

    def value(self) -> str:
        return str(self.currentData() or "")

    def set_value(self, value: str) -> None:
        self.setCurrentIndex(max(self.findData(str(value)), 0))

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.currentIndexChanged.connect(lambda _: callback())


class Tick(QCheckBox):
    def __init__(self, text: str, ticked: bool = False) -> None:
        super().__init__(literal(text))
        self.setChecked(ticked)

    def value(self) -> str:
        return "yes" if self.isChecked() else ""

    def set_value(self, value: str) -> None:
        self.setChecked(bool(value))

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.toggled.connect(lambda _: callback())


class Ticks(QListWidget):
    """A list in which any options can be ticked. The value is their keys, one on each line."""

    def __init__(self, options: Mapping[str, str], value: str = "") -> None:
        super().__init__()
        self._keys = list(options)
        self.addItems(list(options.values()))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.set_value(value)
        self.setFixedHeight(min(len(options), 6) * max(self.sizeHintForRow(0), 0) + 12)

    def value(self) -> str:
        states = (self.item(n).checkState() == Qt.CheckState.Checked for n in range(self.count()))
        return "\n".join(compress(self._keys, states))

    def set_value(self, value: str) -> None:
        for number, key in enumerate(self._keys):
            ticked = key in value.split("\n")
            self.item(number).setCheckState(
                Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
            )

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.itemChanged.connect(lambda _: callback())


def labelled(label: str, field: Line | Lines | Choice) -> QLayout:
    caption = Label(label)
    caption.setFixedWidth(190)
    field.setAccessibleName(label)
    field.setFixedWidth(240 if isinstance(field, Choice) else 480)
    return row(caption, field, STRETCH)
