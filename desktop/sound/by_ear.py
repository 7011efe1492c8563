"""Plays a session's words, and goes through what is in doubt."""

from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.chart.recordings import RecordingView
from core.domain.heard import Heard
from core.domain.turns import Span, Turn
from core.reading.speech.by_ear import Doubt, Soundtrack
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, column, row
from desktop.sound.speaker import Speaker
from models.errors import ModelError
from models.speech.values import Samples

_ADVICE = "Click any words to hear them."


class ByEar(QWidget):
    """It hides itself while there is no sound."""

    doubted = Signal(object)
    pointed = Signal(object)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend, self._speaker = backend, Speaker(self)
        self._following: tuple[RecordingView | None, Sequence[Turn]] = (None, ())
        self._track: Soundtrack | None = None
        self._heard: Callable[[], list[Heard]] | None = None
        self._doubts: list[Doubt] = []
        self._wanted: Span | None = None
        self._reached = -1.0
        self._about, self._next = Label(kind="muted"), Button("Next doubt", self._play_next)
        self._stop = Button("Stop", self._speaker.stop)
        self._stop.setEnabled(False)
        self._speaker.playing.connect(self._stop.setEnabled)
        self.setLayout(
            column(self._about, row(self._next, self._stop, STRETCH, spacing=5), spacing=4)
        )
        self.hide()

    def follow(self, recording: RecordingView | None, turns: Sequence[Turn]) -> None:
        earlier = self._following[0]
        if (recording, turns) == self._following:
            return
        self._following = following = (recording, turns)
        if recording != earlier:
            self._speaker.stop()
            self._heard = None
            self._track, self._wanted, self._reached = None, None, -1
            self._show([])
        if recording is None:
            return
        tape = recording.tape(self._backend.vault.location.tapes)
        # What was heard stays the same through every edit, so it is decrypted once.
        heard = self._heard = self._heard or cache(tape.heard)

        def load() -> tuple[Soundtrack | None, list[Doubt]]:
            if following is not self._following:  # More has been typed since.
                return None, []
            track = Soundtrack(turns, heard(), recording.medication)
            return (track, track.doubts()) if tape.seconds else (None, [])

        def take(loaded: tuple[Soundtrack | None, list[Doubt]]) -> None:
            if following is self._following:
                self._track = loaded[0]
                self._show(loaded[1])
                if wanted := self._wanted:
                    self.play(wanted)

        self._backend.chores.run(load).then(self, take)

    def play(self, span: Span) -> None:
        self._wanted = None if self._track else span
        if self._track and (stretch := self._track.stretch_of(span)):
            self._play(*stretch)

    def hideEvent(self, event: QHideEvent) -> None:
        self._speaker.stop()

    def _show(self, doubts: list[Doubt]) -> None:
        self._doubts, recording = doubts, self._following[0]
        self._next.setText(f"Next doubt ({len(doubts)})")
        self._next.setEnabled(bool(doubts))
        self._about.setText(f"{_ADVICE} {recording.fate}" if recording else "")
        self.setVisible(self._track is not None)
        self.doubted.emit([doubt.span for doubt in doubts if doubt.span])

    def _play_next(self) -> None:
        doubt = next((each for each in self._doubts if each.start > self._reached), self._doubts[0])
        self._reached = doubt.start
        self._about.setText(doubt.title)
        if doubt.span:
            self.pointed.emit(doubt.span)
        self._play(*doubt.stretch)

    def _play(self, start: float, end: float) -> None:
        recording, backend = self._following[0], self._backend
        assert recording is not None

        def sound_out(sound: Samples) -> None:
            try:
                if self.isVisible() and recording == self._following[0]:
                    self._speaker.play(sound)
            except ModelError as error:
                backend.failed.emit(error)

        tape = recording.tape(backend.vault.location.tapes)
        backend.chores.run(lambda: tape.sound(start, end)).then(self, sound_out)
