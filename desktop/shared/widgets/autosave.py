"""Saves what is being typed within a second, and at once before a lock or a change of screen."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from desktop.shared.backend import Backend

DELAY_MS = 800


class Autosave(QObject):
    def __init__(self, owner: QObject, backend: Backend, save: Callable[[], object]) -> None:
        super().__init__(owner)
        self._save = save
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(lambda: save())
        backend.saving.connect(self.flush)

    def touch(self) -> None:
        # Not restarted by each key, or someone who never pauses would never be saved.
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._save()

    def cancel(self) -> None:
        self._timer.stop()
