"""What can be done with a client's record as a whole."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal

from core.chart import legal_hold
from core.chart.clients import ClientView, comparable
from core.domain.errors import Refusal
from core.workflows import erasure, retention
from desktop.shared import exporting
from desktop.shared.backend import Backend
from desktop.shared.export_preview import ExportPreview, save_as
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import MenuButton
from desktop.shared.widgets.fields import Choice, Line, Lines, Tick
from desktop.shared.widgets.form import Form, confirm, inform


class RecordMenu(MenuButton):
    erased = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__("Record", {})
        self._backend = backend

    def show_for(self, client: ClientView) -> None:
        change, archived, held = self._backend.change, bool(client.archived_on), client.legal_hold
        actions: dict[str, Callable[[], object]] = {
            "Course summary…": lambda: self._summarise(client),
            "Export the whole record…": lambda: self._export(client),
            "Bring back from the archive" if archived else "Archive": lambda: change(
                retention.set_archived, client.id, not archived
            ),
            "Lift the legal hold" if held else "Put on legal hold": lambda: change(
                legal_hold.set_legal_hold, client.id, not held
            ),
            "Keep for another year": lambda: change(retention.keep_for_another_year, client.id),
            "Drop the text of all sessions…": lambda: self._drop_text(client),
            "Erase…": lambda: self._erase(client),
        }
        if not self.menu().isVisible():
            self.offer(actions)

    def _summarise(self, client: ClientView) -> None:
        def make(sources: bool) -> Job[exporting.Printable]:
            return self._backend.ask(exporting.course_summary, client.id, sources=sources)

        ExportPreview(self, self._backend, make, has_sources=True)

    def _export(self, client: ClientView) -> None:
        backend = self._backend
        form = Form(self, "Export the whole record", "The file is not encrypted. Keep it safe.")
        formats = {"record": "Thoughtline record, which imports again", "fhir": "FHIR R4 bundle"}
        chosen = form.add("Format", Choice(formats))
        private = form.add("", Tick("Include my private notes"))
        chosen.on_edit(lambda: private.setEnabled(chosen.value() == "record"))

        def export() -> Job[exporting.Export]:
            if chosen.value() == "fhir":
                job = backend.ask(exporting.fhir, client.id)
            else:
                job = backend.ask(
                    exporting.record, client.id, with_private_notes=private.isChecked()
                )
            return job.then(self, lambda made: save_as(self, backend, made))

        form.offer("Save…", export)

    def _drop_text(self, client: ClientView) -> None:
        about = (
            "Transcripts and recaps are deleted for good, and can no longer "
            "be searched. Documents, "
            "findings, risk items and their quotes stay. Backups keep the text "
            "until they are thinned."
        )
        confirm(
            self,
            "Drop the text of all sessions",
            about,
            "Drop the text",
            lambda: self._backend.change(erasure.drop_session_text, client.id),
        )

    def _erase(self, client: ClientView) -> None:
        backend = self._backend
        about = f"Everything about {client.name} is deleted for good, signed documents too."
        form = Form(self, "Erase this client", about)
        typed = form.add("Type the client's name", Line())

        def erase() -> Job[list[Path]]:
            if comparable(typed.value()) != comparable(client.name):
                raise Refusal("That is not the client's name.")
            backend.saving.emit()
            return backend.ask(erasure.erase_client, backend.vault.location, client.id).then(
                self, self._erased
            )

        form.offer("Erase", erase, kind="danger")

    def _erased(self, elsewhere: list[Path]) -> None:
        listed = Lines("\n".join(map(str, elsewhere)), "Files", rows=8) if elsewhere else None
        about = (
            "These files may still hold the record."
            if listed
            else "No backup or export is known to hold it."
        )
        inform(self, "The client has been erased", about, listed)
        self.erased.emit()
