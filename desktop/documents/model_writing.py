"""Has the wording model write a draft's lines, one at a time, and says which way was used."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.documents import completing
from core.documents.assignments import NOT_EARNED, Assignment
from core.documents.library import DocumentView
from core.domain.dates import counted
from core.domain.document import Entry, Origin
from core.tasks.writing import NOTES, PARAPHRASE, Scribe, scribe_for
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, row
from models.errors import Cancelled
from models.progress import Progress

T = TypeVar("T")


class ModelWriting(QWidget):
    """The model's lines land only while the draft is in view, so that none is signed unseen."""

    def __init__(self, backend: Backend, key_in_use: Callable[[], str]) -> None:
        super().__init__()
        self._backend, self._key_in_use = backend, key_in_use
        self._document: DocumentView | None = None
        self._job: Job[Any] | None = None
        self._task, self._stopped, self._has_taken_out = NOTES, False, False
        self._waiting: list[Assignment] = []
        self._passed: set[tuple[str, Assignment]] = set()
        # The built-in entries that the model has had its turn at.
        self._seen: set[str] = set()
        self.way, self.toggle = Label(kind="muted"), Button("Stop", self._stop_or_resume, "link")
        self.setLayout(row((self.way, 1), self.toggle))
        backend.signing.connect(self.stop)

    def follow(self, document: DocumentView) -> None:
        if self._document is None or self._document.id != document.id:
            self._pause()
            self._task, self._stopped, self._seen = NOTES, False, set()
            self._has_taken_out = False
        self._document = document
        is_free = self.isVisible() and not (self._job or self._stopped or document.signature)
        if is_free and not self._built_in_keys() <= self._seen:
            self._start(self._task)
        self._describe()

    def tidy(self) -> None:
        self._start(PARAPHRASE)

    def stop(self) -> None:
        self._stopped = self._stopped or self._job is not None
        self._pause()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._pause()

    def _built_in_keys(self) -> set[str]:
        entries = self._document.content.entries() if self._document else ()
        return {entry.key for entry in entries if entry.origin is Origin.DRAFTED}

    def _pause(self) -> None:
        if self._job:
            self._job.cancel()
            self._seen = set()
        self._job, self._waiting = None, []
        self._describe()

    def _stop_or_resume(self) -> None:
        if self._job:
            self.stop()
        else:
            self._start(self._task)

    def _wait_for(self, job: Job[T], then: Callable[[T], object]) -> None:
        self._job = job.then(self, then).otherwise(self, self._give_up)

    def _start(self, task: str) -> None:
        assert self._document is not None
        backend, document_id = self._backend, self._document.id
        self._task, self._stopped = task, False
        self._pause()
        self._seen = self._built_in_keys() if task == NOTES else self._seen

        def plan(scribe: Scribe | None) -> None:
            self._job = None
            if scribe:
                wanted = completing.lines_to_write if task == NOTES else completing.lines_to_tidy
                self._wait_for(backend.ask(wanted, document_id), partial(begin, scribe))
            elif task == PARAPHRASE:
                self._task = NOTES
                backend.said.emit(NOT_EARNED)

        def begin(scribe: Scribe, lines: list[Assignment]) -> None:
            self._waiting = [each for each in lines if (document_id, each) not in self._passed]
            if task == PARAPHRASE and not self._waiting:
                backend.said.emit("There is nothing here that the model may tidy.")
            self._write_next(document_id, scribe)

        self._wait_for(backend.writing.run(lambda: scribe_for(task, backend.toolkit)), plan)

    def _write_next(self, document_id: str, scribe: Scribe) -> None:
        backend = self._backend

        def write(progress: Progress) -> Entry | None:
            return assignment.written(scribe, lambda _: progress("", 0, 0))

        def put(line: Entry | None) -> None:
            gguf = backend.toolkit.store.current_writer()
            if line and gguf and self._key_in_use() not in line.stands_for:
                adding_to = assignment.adding_to
                self._has_taken_out |= not line.text
                backend.change(completing.put_line, document_id, line, adding_to, gguf.stem)
            else:
                self._passed.add((document_id, assignment))
            self._waiting.pop(0)
            self._write_next(document_id, scribe)

        if self._waiting:
            assignment = self._waiting[0]
            self._wait_for(backend.writing.run_stoppable(write), put)
        else:
            self._job, self._task = None, NOTES
        self._describe()

    def _give_up(self, error: BaseException) -> None:
        self.stop()
        if not isinstance(error, Cancelled):
            self._backend.failed.emit(error)

    def _describe(self) -> None:
        if self._document is None:
            return
        origins = [entry.origin for entry in self._document.content.entries()]
        way = "Drafted the built-in way." if Origin.DRAFTED in origins else ""
        if written := origins.count(Origin.MODEL):
            way = f"{counted(written, 'line')} written by the local model. Check the sources."
        if self._has_taken_out:
            way += " A step that was not agreed has moved to Left out."
        if self._waiting:
            way += f" The model is writing: {len(self._waiting)} to go."
        self.way.say(way.strip())
        self.toggle.setText("Stop" if self._waiting else "Let the model go on")
        self.toggle.setVisible(
            not self._document.signature and bool(self._waiting or self._stopped)
        )
