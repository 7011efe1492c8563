"""Labels, buttons and layouts. Every label is plain text, so a user's words are never markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)


class _Stretch:
    pass


STRETCH = _Stretch()
# A pair gives a part its share of the spare room. None is left out.
Part = QWidget | QLayout | _Stretch | tuple[QWidget | QLayout, int] | None


class Label(QLabel):
    def __init__(self, text: str = "", kind: str = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("kind", kind)
        if wrap:
            # Otherwise one very long word would widen the whole window.
            self.setMinimumWidth(40)
            self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def say(self, text: str) -> None:
        """Sets the text, and hides the label if that is empty, so that it takes up no room."""
        self.setText(text)
        self.setVisible(bool(text))


class Button(QPushButton):
    def __init__(
        self, text: str, pressed: Callable[[], object] | None = None, kind: str = ""
    ) -> None:
        super().__init__(literal(text))
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if kind != "nav":
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if pressed:
            self.clicked.connect(lambda: pressed())


class MenuButton(Button):
    def __init__(
        self, text: str, actions: Mapping[str, Callable[[], object]], kind: str = ""
    ) -> None:
        super().__init__(f"{text} ", kind=kind)
        self.setMenu(QMenu(self))
        self.offer(actions)

    def offer(self, actions: Mapping[str, Callable[[], object]]) -> None:
        self.menu().clear()
        for title, action in actions.items():
            self.menu().addAction(literal(title)).triggered.connect(lambda _, act=action: act())


def literal(text: str) -> str:
    """The text with "&" escaped, since buttons and menus take it for the start of a shortcut."""
    return text.replace("&", "&&")


def on_key(
    widget: QWidget,
    keys: str,
    action: Callable[[], object],
    context: Qt.ShortcutContext = Qt.ShortcutContext.WidgetShortcut,
) -> None:
    QShortcut(QKeySequence(keys), widget, context=context).activated.connect(action)


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, QWidget):
            layout.addWidget(item, share)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        elif item is STRETCH:
            layout.addStretch(1)
    return layout


def or_else(parts: Iterable[Part], advice: str) -> list[Part]:
    """The parts or, if there are none, a label with advice on what to do next."""
    return [*parts] or [Label(advice, "muted")]


def boxed(layout: QLayout, margin: int = 0, kind: str = "", width: int | None = None) -> QFrame:
    frame = QFrame()
    frame.setProperty("kind", kind)
    layout.setContentsMargins(margin, margin * 3 // 4, margin, margin * 3 // 4)
    frame.setLayout(layout)
    if width:
        frame.setFixedWidth(width)
    return frame


def card(title: str, *parts: Part, kind: str = "card", action: QWidget | None = None) -> QFrame:
    heading = (
        row((Label(title, "heading" if kind == "card" else kind), 1), action) if title else None
    )
    return boxed(column(heading, *parts, STRETCH, spacing=5), 14, kind)


def grid(
    headings: Sequence[str], rows: Iterable[Sequence[str | QWidget]], shares: Sequence[int]
) -> QLayout:
    layout = QGridLayout()
    layout.setVerticalSpacing(4)
    for number, cells in enumerate([[Label(title, "muted") for title in headings], *rows]):
        for place, cell in enumerate(cells):
            layout.addWidget(Label(cell) if isinstance(cell, str) else cell, number, place)
            layout.setColumnStretch(place, shares[place])
    return layout


def captioned(lines: Mapping[str, str]) -> QLayout:
    """A grid with each text beside its caption."""
    layout = QGridLayout()
    layout.setVerticalSpacing(3)
    layout.setColumnStretch(1, 1)
    layout.setColumnMinimumWidth(0, 110)
    for number, (caption, text) in enumerate(lines.items()):
        layout.addWidget(Label(caption, "strong", wrap=False), number, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(Label(text), number, 1)
    return layout


class Scroller(QScrollArea):
    """Holds content that is built afresh on each refresh, and keeps the reader's place."""

    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.show_parts(*parts)

    def show_parts(self, *parts: Part, spacing: int = 10) -> None:
        place = self.verticalScrollBar().value()
        if old := self.takeWidget():
            old.deleteLater()
        content = boxed(column(*parts, STRETCH, spacing=spacing))
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.verticalScrollBar().setValue(place)
