"""Says when the app has been left alone too long, or the computer has slept."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QWindow

_TICK_MS = 1000
# Timers stop while a computer sleeps, so a long gap between two ticks means that it slept.
_SLEPT_SECONDS = 20
_INPUT = {
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
}


class IdleWatch(QObject):
    due = Signal()

    def __init__(self, parent: QObject, clock: Callable[[], float] = time.time) -> None:
        super().__init__(parent)
        self.minutes = 10
        self._clock = clock
        self._last_tick, self._idle_seconds = clock(), 0.0
        timer = QTimer(self, interval=_TICK_MS)
        timer.timeout.connect(self.tick)
        timer.start()
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)
        for window in app.topLevelWindows():
            self._watch(window)

    def tick(self) -> None:
        now = self._clock()
        gap, self._last_tick = now - self._last_tick, now
        # A tick is time spent idle, even if the clock has been set back.
        self._idle_seconds += gap if gap > 0 else _TICK_MS / 1000
        if gap > _SLEPT_SECONDS or self._idle_seconds >= 60 * self.minutes:
            self.due.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.reset()
        return False

    def reset(self) -> None:
        self._idle_seconds = 0

    def _watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)
