"""Qt's sound library, loaded only when it is needed, since a computer may lack what it needs."""

from types import ModuleType
from typing import TYPE_CHECKING

from models.errors import ModelError
from models.speech.values import RATE

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioFormat


class SoundFault(ModelError):
    pass


def library() -> ModuleType:
    try:
        from PySide6 import QtMultimedia
    except ImportError:
        raise SoundFault(
            "Sound needs system libraries that are missing; on Debian or Ubuntu, install "
            "libpulse0, libva2, libva-drm2 and libxrandr2."
        ) from None
    return QtMultimedia


def our_format() -> "QAudioFormat":
    chosen: QAudioFormat = library().QAudioFormat()
    chosen.setSampleRate(RATE)
    chosen.setChannelCount(1)
    chosen.setSampleFormat(chosen.SampleFormat.Int16)
    return chosen
