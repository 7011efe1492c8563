"""Shows a PDF from memory, and saves it where the user says."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QWidget

from desktop import exporting
from desktop.backend import Backend
from desktop.exporting import Export
from desktop.lanes import Job
from desktop.widgets.fields import Line, Tick
from desktop.widgets.form import Form
from desktop.widgets.pickers import pick_new_file


class ExportPreview(Form):
    """`make` is told whether to add the sources."""

    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        make: Callable[[bool], Job[Export]],
        *,
        has_sources: bool = False,
    ) -> None:
        super().__init__(parent, "Export as PDF", width=860)
        backend.saving.emit()
        self._backend, self._make = backend, make
        self._export: Export | None = None
        self._buffer, self.pdf = QBuffer(self), QPdfDocument(self)
        view = QPdfView(self)
        view.setAccessibleName("Preview")
        view.setDocument(self.pdf)
        view.setPageMode(QPdfView.PageMode.MultiPage)
        view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        view.setMinimumHeight(500)
        self.sources = Tick("Add the sources")
        self.sources.on_edit(self._load)
        self.password = Line(hint="Password for the PDF (optional)", secret=True)
        self.password.setMinimumWidth(240)
        self.offer(
            "Save…",
            self._choose_file,
            self.password,
            self.sources if has_sources else None,
            body=(view, 1),
        )
        self._load()

    def _load(self) -> None:
        self.wait_for(self._make(self.sources.isChecked()), self._show)

    def _show(self, export: Export) -> None:
        self._export = export
        self.pdf.close()
        self._buffer.close()
        self._buffer.setData(export.data)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.pdf.load(self._buffer)

    def _choose_file(self) -> None:
        if export := self._export:
            save_as(self, self._backend, export, self.password.value(), self.accept)


def save_as(
    parent: QWidget,
    backend: Backend,
    export: Export,
    password: str = "",
    done: Callable[[], object] = str,
) -> None:
    def save(file: Path) -> None:
        job = backend.records.run(lambda: exporting.save(backend.vault, export, file, password))
        job.then(backend, lambda _: backend.said.emit(f"Saved {file}")).then(
            parent, lambda _: done()
        )
        if isinstance(parent, Form):
            job.otherwise(parent, parent.complain)

    pick_new_file(parent, "Save", export.name, save)
