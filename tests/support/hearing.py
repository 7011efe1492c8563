"""Sound for tests: tones that stand for words, ears that read them, and devices to plug in."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QByteArray, QObject, Signal

from core.reading.speech.frames import runs
from desktop.sound import microphone, speaker
from desktop.sound.files import stretches_of
from models.progress import quietly
from models.speech.values import FRAME, RATE, Word

FILES = Path(__file__).with_name("sound")
_WORD, _BETWEEN, _VOICES = 9 * FRAME, 2 * FRAME, 4


def silence(seconds):
    return np.zeros(round(seconds * RATE) // FRAME * FRAME, np.int16)


def decoded(name):
    return np.concatenate([*stretches_of(FILES / name, quietly, "")])


class ToneEars:
    """Each word is a steady level, which gives its place in a list and its voice.

    A word that starts with "~" is heard with doubt, and "…" is speech that gives no text.
    """

    def __init__(self):
        self.words, self.hints = [], []

    def say(self, text, voice=0, pause=0.7):
        parts = []
        for word in text.split():
            self.words.append(word)
            level = len(self.words) * _VOICES + voice
            parts += [np.full(_WORD, level, np.int16), np.zeros(_BETWEEN, np.int16)]
        return np.concatenate([*parts, silence(pause)])

    def speech_odds(self, sound):
        return (sound.reshape(-1, FRAME).max(axis=1) > 0).astype(np.float32)

    def words_in(self, clips, hint):
        assert all(len(clip) <= 30 * RATE for clip in clips)
        self.hints.append(hint)
        return [[*self._read(clip)] for clip in clips]

    def voiceprints(self, clips):
        return np.eye(_VOICES, dtype=np.float32)[[clip.max() % _VOICES for clip in clips]]

    def _read(self, clip):
        for start, end in runs(clip > 0):
            if (word := self.words[clip[start] // _VOICES - 1]) != "…":
                odds = 0.2 if word.startswith("~") else 0.99
                yield Word(f" {word.lstrip('~')}", start / RATE, end / RATE, odds)


class Devices(QObject):
    """Stands in for Qt's microphone and speaker, from the point at which they are opened."""

    readyRead = Signal()

    def __init__(self, monkeypatch):
        super().__init__()
        self.is_open, self.played, self._waiting = False, [], b""
        monkeypatch.setattr(microphone, "open_input", self._open)
        monkeypatch.setattr(speaker, "open_output", self._play)

    def speak(self, sound, piece=RATE // 10):
        for start in range(0, len(sound) if self.is_open else 0, piece):
            self._waiting += sound[start : start + piece].tobytes()
            self.readyRead.emit()

    def readAll(self):
        data, self._waiting = self._waiting, b""
        return QByteArray(data)

    def _open(self, _, lost):
        self.is_open, self.unplug = True, lost
        return self, self._close

    def _close(self):
        self.is_open = False
        self.readyRead.disconnect()

    def _play(self, _, stream):
        self.played.append(np.frombuffer(stream.data().data(), np.int16))
        return tuple
