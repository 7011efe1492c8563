"""Transcribes each recording that waits to be written up, even while it is being made."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from core.chart import recordings
from core.chart.recordings import RecordingView
from core.domain.errors import plain_message
from core.vault import tape_files
from core.vault.tapes import Tape
from core.workflows.transcribing import Transcription
from desktop.shared.backend import Backend
from desktop.sound.recorder import Recorder
from models.catalog import SPEECH

_LOOK_AGAIN_MS = 3000


class Transcribing(QObject):
    advanced = Signal()

    def __init__(self, backend: Backend, recorder: Recorder) -> None:
        super().__init__(backend)
        self._backend, self.recorder = backend, recorder
        self._under_way: dict[str, Transcription] = {}
        self.faults: dict[str, str] = {}
        self._busy = self._asked_again = False
        self._later = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MS)
        self._later.timeout.connect(self.look_for_work)
        recorder.changed.connect(self._follow_the_recorder)

    def of(self, recording_id: str) -> Transcription | None:
        return self._under_way.get(recording_id)

    def retry(self) -> None:
        self.faults.clear()
        self.look_for_work()

    def look_for_work(self) -> None:
        self._asked_again = self._busy
        if not self._busy and self._backend.toolkit.store.has(SPEECH.id):
            self._busy = True
            job = self._backend.ask(recordings.waiting)
            job.then(self, partial(self._end_if_deleted, self.recorder.tape)).then(
                self, self._work_on
            )
            job.otherwise(self, lambda _: setattr(self, "_busy", False))

    def _follow_the_recorder(self) -> None:
        if self.recorder.tape is None:
            self.look_for_work()
        elif not self._later.isActive():
            self._later.start()

    def _end_if_deleted(self, live: Tape | None, waiting: list[RecordingView]) -> None:
        """A client may be erased, or their text dropped, while they are being recorded."""
        if live and self.recorder.is_on(live.id) and all(each.id != live.id for each in waiting):
            self.recorder.stop()
            delete = partial(self._backend.ask, tape_files.delete, live.folder, [live.id])
            self.recorder.writing.run(tuple).then(self, lambda _: delete())

    def _work_on(self, waiting: list[RecordingView]) -> None:
        backend, known, faults = self._backend, self._under_way, dict(self.faults)
        live = self.recorder.tape

        def advance() -> tuple[dict[str, Transcription], bool]:
            """Takes one stretch of each. Also says whether any has more to take at once."""
            under_way, has_more = {}, False
            for each in waiting:
                tape = each.tape(backend.vault.location.tapes)
                work = under_way[each.id] = known.get(each.id) or Transcription(tape, each.hint)
                if not (work.is_done or each.id in faults):
                    try:
                        work.advance(backend.toolkit.ears(), is_growing=tape == live)
                    except Exception as error:
                        faults[each.id] = plain_message(error)
                    has_more |= work.is_behind if tape == live else not work.is_done
            return under_way, has_more

        def carry_on(outcome: tuple[dict[str, Transcription], bool]) -> None:
            (self._under_way, has_more), self.faults, self._busy = outcome, faults, False
            self.advanced.emit()
            if has_more or self._asked_again:
                self.look_for_work()

        backend.transcribing.run(advance).then(self, carry_on)


def transcribing_for(backend: Backend) -> Transcribing:
    found = backend.findChild(Transcribing)
    assert found is not None
    return found
