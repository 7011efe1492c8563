"""What can be done with a client's record as a whole."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from core.chart.clients import ClientView
from core.chart.treatment import resume_therapy
from core.domain.errors import Refusal
from core.text.names import comparable
from core.vault import legal_hold
from core.vault.passphrases import require_new_passphrase
from core.workflows import erasure, retention
from desktop.client import exports
from desktop.client.ending_form import ending_form
from desktop.shared import export_file, exporting
from desktop.shared.backend import Backend
from desktop.shared.export_preview import SOURCES, ExportPreview, save_as
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import MenuButton
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.form import Form, confirm, list_files

_SEALING = (
    "The file is sealed under a passphrase of its own. Send that by another route, and never use "
    "your vault's."
)


class RecordMenu(MenuButton):
    erased = Signal()
    letter_wanted = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__("Record", {})
        self._backend = backend

    def show_for(self, client: ClientView) -> None:
        change, archived, held = self._backend.change, bool(client.archived_on), client.legal_hold
        actions: dict[str, Callable[[], object]] = {
            "Course summary…": lambda: self._summarise(client),
            "Export the whole record…": lambda: self._export(client),
            "Resume therapy" if client.ending else "End therapy…": lambda: self._end(client),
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

    def _end(self, client: ClientView) -> None:
        if client.ending:
            self._backend.change(resume_therapy, client.id)
        else:
            ending_form(self, self._backend, client.id, self.letter_wanted.emit)

    def _summarise(self, client: ClientView) -> None:
        def make(sources: bool) -> Job[export_file.Printable]:
            return self._backend.ask(exporting.course_summary, client.id, sources=sources)

        ExportPreview(self, self._backend, make, option=SOURCES)

    def _export(self, client: ClientView) -> None:
        backend = self._backend
        form = Form(self, "Export the whole record", _SEALING, width=600)
        formats = {"record": "Thoughtline record, which imports again", "fhir": "FHIR R4 bundle"}
        chosen = form.add("Format", Choice(formats))
        private = form.add("", Tick("Include my private notes and retracted documents"))
        typed, again = (form.add(label, Line(secret=True)) for label in ("Passphrase", "Again"))
        plain = form.add("", Tick("Save it unencrypted, so that anyone can read it"))

        def enable() -> None:
            private.setEnabled(chosen.value() == "record")
            for line in (typed, again):
                line.setEnabled(private.isEnabled() and not plain.isChecked())

        def export() -> None:
            is_fhir, passphrase = chosen.value() == "fhir", typed.value()
            if is_fhir and not plain.isChecked():
                raise Refusal(
                    "Other systems can read a FHIR bundle only unencrypted; tick the box."
                )
            if not plain.isChecked():
                require_new_passphrase(passphrase, again.value())
            record = partial(exports.record, with_private_notes=private.isChecked())
            job = backend.ask(exports.fhir if is_fhir else record, client.id)
            form.wait_for(job, save if plain.isChecked() else partial(seal, passphrase))

        def seal(passphrase: str, made: export_file.Export) -> None:
            form.wait_for(backend.chores.run(lambda: exports.sealed(made, passphrase)), save)

        def save(made: export_file.Export) -> None:
            save_as(form, backend, made, form.accept)

        chosen.on_edit(enable)
        plain.on_edit(enable)
        form.offer("Save…", export)

    def _drop_text(self, client: ClientView) -> None:
        about = (
            "Transcripts, recaps and sound are deleted for good, and can no longer "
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
        about = f"Everything about {client.name} is deleted for good, even from the backups."
        form = Form(self, "Erase this client", about)
        typed = form.add("Type the client's name", Line())

        def erase() -> Job[list[Path]]:
            if comparable(typed.value()) != comparable(client.name):
                raise Refusal("That is not the client's name.")
            return backend.records.run(erase_everywhere).then(self, self._erased)

        def erase_everywhere() -> list[Path]:
            typed_into = backend.vault.run(erasure.ids_of, client.id)
            elsewhere = erasure.erase_client(backend.vault, client.id)
            backend.saves.forget(typed_into)
            return elsewhere

        backend.saving.emit()
        form.offer("Erase", erase, kind="danger")

    def _erased(self, elsewhere: list[Path]) -> None:
        self._backend.saves.settled.emit()
        list_files(
            self,
            "The client has been erased",
            "The automatic backups no longer hold the record, and no other file is known to.",
            "These copies may still hold the record. Delete those that you saved yourself, and "
            "plug in any disk that is away.",
            elsewhere,
        )
        self.erased.emit()
