"""Records a session. It belongs to the window and holds one tape's key, so it outlasts a lock."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.domain.sound import LONGEST_SOUND
from core.vault.tapes import Tape
from desktop.shared.lanes import Lane
from desktop.sound.microphone import Microphone
from desktop.sound.multimedia import SoundFault
from models.speech.values import RATE, Samples

_FULL = "The recording has reached the limit of three hours, and has stopped."


class Recorder(QObject):
    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.microphone, self.writing = Microphone(self), Lane(self)
        self.tape: Tape | None = None
        self.seconds = 0
        self._held: Samples = np.zeros(0, np.int16)
        self.microphone.heard.connect(self._take)
        self.microphone.failed.connect(self._break_off)

    def is_on(self, tape_id: str) -> bool:
        """Whether that tape is being recorded, even if with a pause."""
        return self.tape is not None and self.tape.id == tape_id

    def record(self, tape: Tape) -> None:
        if self.tape and self.tape != tape:
            raise SoundFault("Another session is being recorded; stop that first.")
        self.microphone.start()
        if self.tape is None:
            self.tape, self.seconds = tape, tape.seconds
        self.changed.emit()

    def pause_or_resume(self) -> None:
        try:
            self.microphone.stop() if self.microphone.is_on else self.microphone.start()
        except SoundFault as fault:
            self.failed.emit(fault)
        self.changed.emit()

    def stop(self) -> None:
        self.microphone.stop()
        self._write(len(self._held))
        # The tape is over only once its last second is on the disk.
        self.writing.run(tuple).then(self, lambda _: self._let_go())

    def close(self) -> None:
        self.stop()
        self.writing.close(finish=True)

    def _take(self, sound: Samples) -> None:
        self._held = np.concatenate([self._held, sound])
        if len(self._held) >= RATE:
            self._write(len(self._held) // RATE * RATE)
            self.changed.emit()
        if self.seconds >= LONGEST_SOUND:
            self._end_with(SoundFault(_FULL))

    def _write(self, count: int) -> None:
        tape, sound, self._held = self.tape, self._held[:count], self._held[count:]
        if tape and count:
            self.seconds += count // RATE
            self.writing.run(lambda: tape.add_sound(sound)).otherwise(self, self._end_with)

    def _break_off(self, error: BaseException) -> None:
        self.failed.emit(error)
        self.changed.emit()

    def _end_with(self, error: BaseException) -> None:
        self.stop()
        self.failed.emit(error)

    def _let_go(self) -> None:
        self.tape = None
        self.changed.emit()
