"""Feeds the microphone to a reader of speech, as fast as that can take it."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal

from desktop.shared.backend import Backend
from desktop.sound.microphone import Microphone
from models.speech.values import RATE, Samples

T = TypeVar("T")
_LEAST_AT_ONCE = RATE // 2


class Listener(QObject, Generic[T]):
    """`read` runs on a lane. It is given the new sound, and whether the microphone is now off."""

    read = Signal(object)
    # All that was heard has been read, and the microphone is off.
    rested = Signal()
    failed = Signal(object)

    def __init__(
        self, parent: QObject, backend: Backend, read: Callable[[Samples, bool], T]
    ) -> None:
        super().__init__(parent)
        self._backend, self._read = backend, read
        self.microphone = Microphone(self)
        self._held: list[Samples] = []
        self._is_reading = self._owes_an_ending = False
        self.microphone.heard.connect(self._take)
        self.microphone.failed.connect(self.failed)
        self.microphone.failed.connect(self._go_on)

    @property
    def is_at_rest(self) -> bool:
        return not (self.microphone.is_on or self._is_reading or self._owes_an_ending)

    def start(self) -> None:
        self.microphone.start()

    def stop(self) -> None:
        self.microphone.stop()
        self._go_on()

    def _take(self, sound: Samples) -> None:
        self._held.append(sound)
        self._owes_an_ending = True
        self._go_on()

    def _go_on(self) -> None:
        is_last = not self.microphone.is_on
        if self.is_at_rest:
            self.rested.emit()
        elif not self._is_reading and (is_last or sum(map(len, self._held)) >= _LEAST_AT_ONCE):
            sound, self._held = np.concatenate([np.zeros(0, np.int16), *self._held]), []
            self._is_reading, self._owes_an_ending = True, not is_last
            job = self._backend.hearing.run(lambda: self._read(sound, is_last))
            job.then(self, self._deliver).otherwise(self, self._give_up)

    def _deliver(self, result: T) -> None:
        self._is_reading = False
        self.read.emit(result)
        self._go_on()

    def _give_up(self, error: BaseException) -> None:
        self.microphone.stop()
        self._is_reading = False
        self.failed.emit(error)
