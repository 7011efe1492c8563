"""Has the wording model write a draft's lines, one at a time, and says which way was used."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.documents import completing
from core.documents.assignments import CANNOT_TIDY, Assignment
from core.documents.library import DocumentView
from core.domain.dates import counted
from core.domain.document import Entry, Origin
from core.tasks.writing import NOTES, PARAPHRASE, Scribe, scribe_for
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, row
from models.errors import Cancelled
from models.progress import Progress


class ModelWriting(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._document: DocumentView | None = None
        self._job: Job[Entry | None] | Job[Scribe | None] | Job[list[Assignment]] | None = None
        self._waiting: list[Assignment] = []
        self._tried: set[tuple[str, Assignment]] = set()
        self._stopped = False
        self.way, self.toggle = Label(kind="muted"), Button("Stop", self._stop_or_resume, "link")
        self.setLayout(row((self.way, 1), self.toggle))
        # Nothing may change between the clinician's reading of a draft and their signature.
        backend.signing.connect(self.stop)

    def follow(self, document: DocumentView) -> None:
        if self._document is None or self._document.id != document.id:
            self.stop()
            self._stopped = False
        self._document = document
        if not (self._job or self._stopped or document.signature):
            self._start(NOTES)
        self._describe()

    def tidy(self) -> None:
        self.stop()
        self._stopped = False
        self._start(PARAPHRASE)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._stopped = None, True
        self._describe()

    def _stop_or_resume(self) -> None:
        if self._job:
            self.stop()
        else:
            self._stopped = False
            self._start(NOTES)

    def _start(self, task: str) -> None:
        assert self._document is not None
        backend, document_id, self._waiting = self._backend, self._document.id, []

        def plan(scribe: Scribe | None) -> None:
            self._job = None
            if scribe:
                wanted = completing.lines_to_write if task == NOTES else completing.lines_to_tidy
                self._job = backend.ask(wanted, document_id).then(self, partial(begin, scribe))
            elif task == PARAPHRASE:
                backend.said.emit(CANNOT_TIDY)

        def begin(scribe: Scribe, lines: list[Assignment]) -> None:
            self._waiting = [each for each in lines if (document_id, each) not in self._tried]
            if task == PARAPHRASE and not self._waiting:
                backend.said.emit("There is nothing here that the model may tidy.")
            self._write_next(document_id, scribe)

        self._job = backend.writing.run(lambda: scribe_for(task, backend.toolkit)).then(self, plan)

    def _write_next(self, document_id: str, scribe: Scribe) -> None:
        backend = self._backend

        def write(progress: Progress) -> Entry | None:
            return assignment.written(scribe, lambda _: progress("", 0, 0))

        def put(line: Entry | None) -> None:
            self._tried.add((document_id, self._waiting.pop(0)))
            if line and (gguf := backend.toolkit.store.current_writer()):
                backend.change(
                    completing.put_line, document_id, line, assignment.adding_to, gguf.stem
                )
            self._write_next(document_id, scribe)

        self._job = None
        if self._waiting:
            assignment = self._waiting[0]
            job = backend.writing.run_stoppable(write)
            self._job = job.then(self, put).otherwise(self, self._give_up)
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
            way = f"{counted(written, 'line')} written by the local model, and checked."
        unfinished = bool(self._waiting) and not self._document.signature
        if unfinished and self._job:
            way += f" The model is writing: {len(self._waiting)} to go."
        self.way.say(way.strip())
        self.toggle.setText("Stop" if self._job else "Write the rest")
        self.toggle.setVisible(unfinished)
