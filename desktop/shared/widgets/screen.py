"""The base of a screen, which loads its values when it comes into view and after any change."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from desktop.shared.backend import Backend


class Screen(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.backend = backend
        backend.changed.connect(self._refresh_if_in_view)

    def lay_out(self, layout: QLayout) -> None:
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.backend.saving.emit()

    def _refresh_if_in_view(self) -> None:
        if self.isVisible():
            self.refresh()
