"""Decodes a sound file. Imported only in a child process, which a damaged file may crash."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QCoreApplication, QEventLoop, QUrl
from scipy.signal import resample_poly

from core.domain.sound import LONGEST_SOUND
from desktop.sound.multimedia import SoundFault, library
from models.speech.values import RATE, Samples

_DAMAGED = "The sound file is damaged, or holds no sound that can be read."
_CUT_SHORT = "The sound file is damaged: it breaks off before its end."
_TOO_LONG = "The sound is longer than the limit of three hours."
# An MP3's length may be only an estimate.
_LEAST_SHARE, _LEEWAY_SECONDS = 0.9, 2
# Each of Qt's formats: its type, its silence, and its full scale.
_FORMATS = {
    "UInt8": (np.uint8, 128, 2**7),
    "Int16": (np.int16, 0, 2**15),
    "Int32": (np.int32, 0, 2**31),
    "Float": (np.float32, 0, 1),
}


class Decoder:
    """Qt can resample, but then stalls for good on the first few samples of most MP3s."""

    def __init__(self, file: Path) -> None:
        _require_whole_wav(file)
        self._app = QCoreApplication([])
        self._decoder = decoder = library().QAudioDecoder()
        self._waves: list[NDArray[np.float32]] = []
        self._rate, self._held, self._given, self._length, self._ended = RATE, 0, 0.0, 0.0, False
        decoder.durationChanged.connect(self._note_length)
        decoder.finished.connect(lambda: setattr(self, "_ended", True))
        decoder.setSource(QUrl.fromLocalFile(file.absolute()))
        decoder.start()

    def read(self, seconds: int) -> tuple[Samples, float]:
        """The next so many seconds, or fewer at the end, and how many the file says that it has."""
        decoder = self._decoder
        while self._held < seconds * self._rate and not self._ended:
            if decoder.error() != decoder.Error.NoError:
                raise SoundFault(_DAMAGED)
            if max(self._length, self._given) > LONGEST_SOUND + _LEEWAY_SECONDS:
                raise SoundFault(_TOO_LONG)
            if decoder.bufferAvailable():
                self._take_buffer()
            else:
                self._app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        wave, rest = np.split(np.concatenate([[], *self._waves]), [seconds * self._rate])
        self._waves, self._held = [rest], len(rest)
        self._given += len(wave) / self._rate
        if self._ended and not self._held:
            self._require_all_of_it()
        resampled = resample_poly(wave, RATE, self._rate) if len(wave) else wave
        return (resampled.clip(-1, 1) * (2**15 - 1)).astype(np.int16), self._length

    def _take_buffer(self) -> None:
        buffer = self._decoder.read()
        form = buffer.format()
        if form.sampleRate() != self._rate and (self._held or self._given):
            raise SoundFault("The sound file joins recordings of different kinds; export it again.")
        kind, silence, full_scale = _FORMATS[form.sampleFormat().name]
        frames = np.frombuffer(buffer.constData(), kind).reshape(-1, form.channelCount())
        self._waves.append((frames.mean(axis=1, dtype=np.float32) - silence) / full_scale)
        self._rate, self._held = form.sampleRate(), self._held + len(frames)

    def _note_length(self, milliseconds: int) -> None:
        self._length = max(self._length, milliseconds / 1000)

    def _require_all_of_it(self) -> None:
        if not self._given:
            raise SoundFault(_DAMAGED)
        if self._given < _LEAST_SHARE * self._length - _LEEWAY_SECONDS:
            raise SoundFault(_CUT_SHORT)


def _require_whole_wav(file: Path) -> None:
    """Qt takes a WAV file's length from its size. One that was streamed gives its own as 2 GB."""
    with file.open("rb") as stream:
        head = stream.read(8)
    stated = int.from_bytes(head[4:], "little")
    if (
        head[:4] == b"RIFF"
        and file.stat().st_size < _LEAST_SHARE * stated < _LEAST_SHARE * 0x7FFF0000
    ):
        raise SoundFault(_CUT_SHORT)
