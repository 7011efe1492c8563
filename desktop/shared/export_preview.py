"""Shows a PDF from memory, and saves it where the user says."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from desktop.shared import export_file, exporting
from desktop.shared.backend import Backend
from desktop.shared.export_file import Export, Printable
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Label, boxed, column, row
from desktop.shared.widgets.fields import Line, Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.pickers import pick_new_file

T = TypeVar("T")
SOURCES = "Add the sources"


class ExportPreview(Form):
    """A dialog that makes a PDF, shows it, and offers to save it.

    `gather` is told whether the `option` is ticked. Closing the preview stops its work.
    """

    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        gather: Callable[[bool], Job[Printable]],
        *,
        option: str = "",
    ) -> None:
        super().__init__(parent, "Export as PDF", width=860)
        backend.saving.emit()
        self._backend, self._gather = backend, gather
        self._export: Export | None = None
        self._job: Job[Any] | None = None
        self._buffer, self.pdf = QBuffer(self), QPdfDocument(self)
        self._view = view = QPdfView(self)
        view.setAccessibleName("Preview")
        view.setDocument(self.pdf)
        view.setPageMode(QPdfView.PageMode.MultiPage)
        view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        view.setMinimumHeight(500)
        self._working, self._body = _working_notice(), QStackedWidget()
        self._body.addWidget(view)
        self._body.addWidget(self._working)
        self.option = Tick(option)
        self.option.on_edit(self._load)
        self.password = Line(hint="Password for the PDF (optional)", secret=True)
        self.password.setMinimumWidth(240)
        self.offer(
            "Save…",
            self._save,
            self.password,
            self.option if option else None,
            body=(self._body, 1),
        )
        self.finished.connect(self._stop)
        self._load()

    def complain(self, error: BaseException) -> None:
        super().complain(error)
        self._rest()

    def _load(self) -> None:
        self._export = None
        self.pdf.close()
        self._follow(self._gather(self.option.isChecked()), self._render)

    def _render(self, printable: Printable) -> None:
        self._follow(self._backend.printing.run_stoppable(printable.render), self._show)

    def _show(self, export: Export) -> None:
        self._export = export
        self._buffer.close()
        self._buffer.setData(export.data)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.pdf.load(self._buffer)
        self._rest()

    def _save(self) -> None:
        if self._export:
            protect = partial(exporting.protected, self._export, self.password.value())
            self._follow(self._backend.printing.run_stoppable(protect), self._choose_file)

    def _choose_file(self, export: Export) -> None:
        self._rest()
        save_as(self, self._backend, export, self.accept)

    def _follow(self, job: Job[T], then: Callable[[T], object]) -> None:
        """Shows the working notice while the job runs, and cancels any that was under way."""
        self._stop()
        self._job = job.then(self, then).otherwise(self, self.complain)
        self.problem.hide()
        self.button.setEnabled(False)
        self._body.setCurrentWidget(self._working)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _rest(self) -> None:
        self.button.setEnabled(self._export is not None)
        self._body.setCurrentWidget(self._view)


def _working_notice() -> QWidget:
    label, bar = Label("Making the PDF…", "muted"), QProgressBar(maximum=0, textVisible=False)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    bar.setAccessibleName(label.text())
    bar.setFixedWidth(240)
    return boxed(column(STRETCH, label, row(STRETCH, bar, STRETCH), STRETCH))


def save_as(
    parent: QWidget, backend: Backend, export: Export, done: Callable[[], object] = str
) -> None:
    def save(file: Path) -> None:
        # The file dialog has asked already, if there is a file to replace.
        job = backend.records.run(lambda: export_file.save(backend.vault, export, file, force=True))
        job.then(backend, lambda _: backend.said.emit(f"Saved {file}")).then(
            parent, lambda _: done()
        )
        if isinstance(parent, Form):
            job.otherwise(parent, parent.complain)

    pick_new_file(parent, "Save", export.name, save)
