"""The microphone, as a stream of samples that stay in memory."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QIODevice, QObject, QTimer, Signal

from desktop.sound.multimedia import SoundFault, library, our_format
from models.speech.values import RATE

_NONE = "No microphone was found; plug one in, or choose one in the computer's sound settings."
_REFUSED = "The microphone could not be opened; check that Thoughtline is allowed to use it."
_LOST = "The microphone stopped; check that it is still plugged in."
# In decibels below full scale, at which the meter is empty.
_FLOOR = 60
_WATCH_MS = 4000


def open_input(
    owner: QObject, lost: Callable[[], object]
) -> tuple[QIODevice, Callable[[], object]]:
    """Starts the default microphone. Returns what to read from, and how to stop it."""
    qt = library()
    if (device := qt.QMediaDevices.defaultAudioInput()).isNull():
        raise SoundFault(_NONE)
    source = qt.QAudioSource(device, our_format(), owner)
    # Enough to lose nothing while the window is busy.
    source.setBufferSize(2 * RATE * 4)
    if (stream := source.start()) is None:
        raise SoundFault(_REFUSED)
    # A source does not always report that its device has gone, so it is watched for falling silent.
    watch, arrivals = QTimer(source, interval=_WATCH_MS), list[None]()
    stream.readyRead.connect(lambda: arrivals.append(None))
    watch.timeout.connect(lambda: arrivals.clear() if arrivals else lost())
    watch.start()

    def stop() -> None:
        watch.stop()
        source.stop()
        source.deleteLater()

    return stream, stop


class Microphone(QObject):
    heard = Signal(object)
    # From 0 to 100.
    level = Signal(int)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._input: tuple[QIODevice, Callable[[], object]] | None = None

    @property
    def is_on(self) -> bool:
        return self._input is not None

    def start(self) -> None:
        if self._input is None:
            self._input = open_input(self, self._lose)
            self._input[0].readyRead.connect(self._take)

    def stop(self) -> None:
        """Lets the device go, so that the computer shows that nothing is listening."""
        self._take()
        if opened := self._input:
            self._input = None
            opened[1]()
            self.level.emit(0)

    def _take(self) -> None:
        if self._input and len(sound := np.frombuffer(self._input[0].readAll().data(), np.int16)):
            decibels = 20 * np.log10(max(float(sound.std()), 1) / 2**15)
            self.level.emit(round(100 * max(1 + decibels / _FLOOR, 0)))
            self.heard.emit(sound)

    def _lose(self) -> None:
        if self.is_on:
            self.stop()
            self.failed.emit(SoundFault(_LOST))
