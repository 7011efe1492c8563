"""A session's sound, from recording or importing it until it has been transcribed."""

from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from core.chart import recordings
from core.chart.recordings import RecordingView
from core.domain.heard import clock
from core.domain.sound import MOST_PEOPLE, NO_SPEECH
from core.reading.speech.whole_sound import turns_in
from core.vault import tape_files
from core.workflows.transcribing import fill
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, column, row
from desktop.shared.widgets.fields import Choice, Lines
from desktop.shared.widgets.progress_row import ProgressRow
from desktop.sound.files import stretches_of
from desktop.sound.transcribing import transcribing_for
from models.errors import ModelError
from models.progress import Progress

_PEOPLE = {"1": "One person"} | {str(n): f"{n} people" for n in range(2, MOST_PEOPLE + 1)}
_LATEST_STRETCHES = 6


class RecordingPage(QWidget):
    changed = Signal()
    # The turns, with no roles.
    transcribed = Signal(object)
    failed = Signal(object)

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__()
        self._backend, self._client_id = backend, client_id
        self._transcribing = transcribing_for(backend)
        self._recorder, self._folder = self._transcribing.recorder, backend.vault.location.tapes
        self.recording: RecordingView | None = None
        self._state, self._copying = Label(kind="strong"), ProgressRow()
        self._words = Lines(hint="The words appear here, about half a minute behind.", rows=None)
        self._words.setReadOnly(True)
        self.people = Choice(_PEOPLE, "2", "People speaking")
        self._more, self._again = (
            Button("Record more", self.record),
            Button("Try again", self._transcribing.retry),
        )
        self._finish = Button("Say who is who", self.give_turns, "primary")
        top = row((self._state, 1), self._again, self._more, self.people, self._finish)
        self.setLayout(column(self._copying, top, (self._words, 1)))
        self._transcribing.advanced.connect(self._show)
        self._recorder.changed.connect(self._show)
        self._copying.ended.connect(self.changed)

    @property
    def is_in_use(self) -> bool:
        return self.recording is not None or self._copying.running

    def resume(self) -> Job[RecordingView | None]:
        return self._backend.ask(recordings.waiting_for, self._client_id).then(self, self._take)

    def record(self) -> None:
        def begin(recording: RecordingView) -> None:
            tape = recording.tape(self._folder)
            try:
                self._recorder.record(tape)
            except ModelError as error:
                self.failed.emit(error)
                if not tape.seconds:
                    self._backend.ask(recordings.discard, id=recording.id)
            else:
                self._take(recording)

        job = self._when_ready()
        job.then(self, lambda _: self._ask(recordings.begin).then(self, begin))

    def import_file(self, file: Path, day: date) -> None:
        backend = self._backend

        def copy(recording: RecordingView) -> None:
            def read(progress: Progress) -> None:
                with closing(stretches_of(file, progress, "Reading the sound")) as sound:
                    fill(recording.tape(self._folder), sound)

            def give_up(error: BaseException) -> None:
                backend.ask(tape_files.delete, self._folder, [recording.id])
                self.failed.emit(error)

            def keep(_: object) -> None:
                backend.ask(recordings.keep, recording).then(self, self._take).otherwise(
                    self, give_up
                )

            self._copying.run(backend.hearing, read, give_up).then(self, keep)
            self._show()
            self.changed.emit()

        self._when_ready().then(self, lambda _: self._ask(recordings.prepare, day).then(self, copy))

    def give_turns(self) -> None:
        if work := self.recording and self._transcribing.of(self.recording.id):
            heard, people = work.heard, int(self.people.value())
            self._backend.chores.run(lambda: turns_in(heard, people)).then(
                self, self.transcribed.emit
            )

    def discard(self) -> None:
        if recording := self.recording:
            if self._recorder.is_on(recording.id):
                self._recorder.stop()
            backend = self._backend
            # Not before the last second has been written, or that would be left behind.
            self._recorder.writing.run(tuple).then(
                backend, lambda _: backend.change(recordings.discard, id=recording.id)
            )

    def _when_ready(self) -> Job[Path]:
        return self._backend.chores.run(self._backend.toolkit.store.speech).otherwise(
            self, self.failed.emit
        )

    def _ask(self, use_case: Callable[..., RecordingView], *more: object) -> Job[RecordingView]:
        return self._backend.ask(use_case, self._client_id, *more).otherwise(self, self.failed.emit)

    def _take(self, recording: RecordingView | None) -> None:
        self.recording = recording
        if recording:
            self._transcribing.look_for_work()
            self._show()
            self.changed.emit()

    def _show(self) -> None:
        recording = self.recording
        work = recording and self._transcribing.of(recording.id)
        is_live = bool(recording and self._recorder.is_on(recording.id))
        is_done = bool(work and work.is_done and not is_live)
        spoken = [each for each in work.heard if each.phrases] if work else []
        fault = self._transcribing.faults.get(recording.id, "") if recording else ""
        if recording and work:
            so_far = f"Transcribed {clock(work.until)} of {clock(work.tape.seconds)}."
            state = NO_SPEECH if is_done and not spoken else "" if is_live else so_far
            self._state.setText(f"{fault or state} {recording.fate}".strip())
        elif recording:
            self._state.setText(recording.fate)
        latest = (phrase.text for each in spoken[-_LATEST_STRETCHES:] for phrase in each.phrases)
        if (text := "\n".join(latest)) != self._words.value():
            self._words.set_value(text)
            self._words.moveCursor(QTextCursor.MoveOperation.End)
        self._again.setVisible(bool(fault))
        self._more.setVisible(bool(recording) and not is_live)
        self._finish.setEnabled(is_done and bool(spoken))
