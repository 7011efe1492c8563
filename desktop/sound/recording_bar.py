"""The strip that shows, on every screen and while locked, that a session is being recorded."""

from PySide6.QtWidgets import QFrame

from core.domain.errors import plain_message
from core.domain.heard import clock
from desktop.shared.widgets.basics import Button, Label, row
from desktop.sound.level import level_meter
from desktop.sound.recorder import Recorder


class RecordingBar(QFrame):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._state, self._problem = Label(kind="alert", wrap=False), Label(kind="alert")
        self._pause = Button("Pause", recorder.pause_or_resume)
        stop = Button("Stop recording", recorder.stop)
        meter = level_meter(recorder.microphone)
        self.setProperty("kind", "alert")
        self.setLayout(
            line := row(self._state, meter, (self._problem, 1), self._pause, stop, spacing=12)
        )
        line.setContentsMargins(18, 4, 18, 4)
        recorder.changed.connect(self._show)
        recorder.failed.connect(lambda error: self._problem.setText(plain_message(error)))
        self._show()

    def _show(self) -> None:
        recorder, is_on = self._recorder, self._recorder.microphone.is_on
        self._state.setText(f"{'Recording' if is_on else 'Paused'}  {clock(recorder.seconds)}")
        self._pause.setText("Pause" if is_on else "Resume")
        if is_on:
            self._problem.clear()
        self.setVisible(recorder.tape is not None)
