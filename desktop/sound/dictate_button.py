"""Offers dictation in whichever long field has the focus."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

import assets
from core.chart.recordings import hint_about
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, column, row
from desktop.sound.dictating import KEYS, Dictating, LongField
from models.catalog import SPEECH

_NAME = "Dictate here"
# A shorter field has no room for the button, and takes the keys alone.
_LOWEST = 44


def dictate(field: LongField, backend: Backend, client_id: str | None) -> None:
    def begin(hint: str) -> None:
        if not field.window().findChild(Dictating):
            Dictating(field, backend, hint)

    job = backend.hearing.run(backend.toolkit.ears)
    job.then(field, lambda _: backend.ask(hint_about, client_id, dictated=True).then(field, begin))


class DictateAnywhere(QObject):
    def __init__(
        self, owner: QWidget, backend: Backend, client_id: Callable[[], str | None]
    ) -> None:
        super().__init__(owner)
        self._backend, self._client_id = backend, client_id
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, field: QWidget | None) -> None:
        if (
            not isinstance(field, LongField)
            or field.isReadOnly()
            or field.findChild(QShortcut, _NAME)
        ):
            return

        def begin() -> None:
            dictate(field, self._backend, self._client_id())

        keys = QShortcut(QKeySequence(KEYS), field, context=Qt.ShortcutContext.WidgetShortcut)
        keys.setObjectName(_NAME)
        keys.activated.connect(begin)
        if field.height() >= _LOWEST and self._backend.toolkit.store.has(SPEECH.id):
            button = QToolButton(autoRaise=True)
            button.setIcon(QIcon(str(assets.path("icons", "microphone.svg"))))
            button.setAccessibleName(_NAME)
            button.setToolTip(f"{_NAME} ({KEYS})")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(begin)
            field.setLayout(corner := column(STRETCH, row(STRETCH, button)))
            corner.setContentsMargins(0, 0, 14, 4)
