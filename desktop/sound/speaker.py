"""Plays sound from memory."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QObject, QTimer, Signal

from desktop.sound.multimedia import SoundFault, library, our_format
from models.speech.values import RATE, Samples

_NONE = "No speaker or headphones were found; check the computer's sound settings."
_TAIL_MS = 400


def open_output(owner: QObject, stream: QBuffer) -> Callable[[], object]:
    """Plays the stream on the default device. Returns how to stop it."""
    qt = library()
    if (device := qt.QMediaDevices.defaultAudioOutput()).isNull():
        raise SoundFault(_NONE)
    sink = qt.QAudioSink(device, our_format(), owner)
    sink.start(stream)
    return lambda: (sink.reset(), sink.deleteLater())


class Speaker(QObject):
    playing = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stream, self._ending = QBuffer(self), QTimer(self, singleShot=True)
        self._silence: Callable[[], object] = tuple
        self._ending.timeout.connect(self.stop)

    def play(self, sound: Samples) -> None:
        self.stop()
        self._stream.setData(sound.tobytes())
        self._stream.open(QBuffer.OpenModeFlag.ReadOnly)
        self._silence = open_output(self, self._stream)
        self._ending.start(1000 * len(sound) // RATE + _TAIL_MS)
        self.playing.emit(True)

    def stop(self) -> None:
        self._silence()
        self._silence = tuple
        self._ending.stop()
        self._stream.close()
        self._stream.setData(b"")
        self.playing.emit(False)
