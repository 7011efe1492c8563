"""Backups, retention, and bringing records in."""

from datetime import date
from pathlib import Path

from core.domain.dates import date_and_time
from core.domain.settings import Settings
from core.vault import backups, settings
from core.vault.backup_names import BACKUP_SUFFIX, made_at
from core.workflows.export.record_checks import Rows
from core.workflows.export.record_file import Sealed, add_record, read_record
from core.workflows.sample_readings import add_read_samples
from desktop.settings.tab import SettingsTab
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, card, column, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.pickers import pick_file, pick_folder, pick_new_file

_YEARS = {str(years): f"{years} years" for years in (2, 3, 5, 6, 7, 8, 10, 15, 20, 25, 30)}


class BackupTab(SettingsTab):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._latest, self._folder = Label(), Label()
        self._forget = Button(
            "Stop using that folder", lambda: backend.change(settings.change, backup_folder="")
        )
        tools = row(
            Button("Back up to a file…", self._back_up),
            Button(
                "Choose a second folder…",
                lambda: pick_folder(self, "Backup folder", self._use_folder),
            ),
            self._forget,
            STRETCH,
        )
        about = (
            "An encrypted backup is made, and opened to check it, each hour and when you lock, if "
            "anything has changed. To restore one, lock the vault."
        )
        bring_in = row(
            Button(
                "Import a client's record…",
                lambda: pick_file(self, "Import", "Records (*.json)", self._import),
            ),
            Button("Add the sample clients", self._add_samples),
            STRETCH,
        )
        retention = card(
            "Retention",
            self.setting("Review records after", "retention_years", Choice(_YEARS)),
            Label(
                "Counted from the last session, or from a child's 18th birthday. Nothing "
                "is ever deleted by itself.",
                "muted",
            ),
        )
        records = card(
            "Records", Label(f"The vault is in {backend.vault.location.folder}"), bring_in
        )
        self.lay_out(
            column(
                card("Backup", Label(about, "muted"), self._latest, self._folder, tools),
                retention,
                records,
                STRETCH,
                spacing=10,
            )
        )

    def show_settings(self, chosen: Settings) -> None:
        super().show_settings(chosen)
        latest = self.backend.vault.location.latest_backup()
        when = date_and_time(made_at(latest)) if latest else "none yet"
        self._latest.setText(f"Last automatic backup: {when}.")
        one_disk = "Backups are on this disk only. Choose a second folder on another disk."
        self._folder.setText(
            f"Also copied to {chosen.backup_folder}" if chosen.backup_folder else one_disk
        )
        self._forget.setVisible(bool(chosen.backup_folder))

    def _back_up(self) -> None:
        backend = self.backend

        def write(file: Path) -> None:
            job = backend.records.run(lambda: backups.back_up(backend.vault, file, force=True))
            job.then(backend, lambda _: backend.said.emit(f"Backed up to {file}"))

        pick_new_file(self, "Back up", f"thoughtline-{date.today()}{BACKUP_SUFFIX}", write)

    def _use_folder(self, folder: Path) -> None:
        self.backend.change(settings.change, backup_folder=str(folder))
        self.backend.back_up().then(self, lambda _: self.refresh())

    def _import(self, file: Path) -> None:
        backend = self.backend

        def add(rows: Rows) -> None:
            job = backend.change(add_record, rows)
            job.then(backend, lambda _: backend.said.emit("The client was added."))

        def read(passphrase: str = "") -> Job[Rows]:
            return backend.chores.run(lambda: read_record(file, passphrase)).then(backend, add)

        def ask(error: BaseException) -> None:
            if not isinstance(error, Sealed):
                backend.failed.emit(error)
                return
            form = Form(self, "Import a client's record", "This record is sealed.")
            typed = form.add("Its passphrase", Line(secret=True))
            form.offer("Import", lambda: read(typed.value() or " "))

        read().otherwise(self, ask)

    def _add_samples(self) -> None:
        self.backend.change(add_read_samples, date.today()).then(
            self, lambda _: self.backend.said.emit("The samples were added.")
        )
