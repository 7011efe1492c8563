"""The Security tab: locking, the passphrase and recovery key, and the audit log."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.domain.dates import date_and_time
from core.vault import audit, passphrases
from desktop.settings.tab import SettingsTab
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, card, column, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Table

_IDLE = {str(minutes): f"{minutes} minutes" for minutes in (2, 5, 10, 15, 30, 60)}
_PAGE = 200
_OLD_BACKUPS = "Backups made before now still open with the old one."


class SecurityTab(SettingsTab):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._count = _PAGE
        self.log = Table("Audit log", ("When", "What", "Of", "Client"), stretched=2)
        self.log.verticalHeader().setDefaultSectionSize(26)
        secrets = row(
            Button("Change the passphrase", lambda: ask_for_new_passphrase(self, backend)),
            Button("Issue a new recovery key", self._new_recovery_key),
            Button("Check the vault and its log", self._verify),
            STRETCH,
        )
        lock = card(
            "Lock",
            self.setting("When idle for", "lock_after_minutes", Choice(_IDLE)),
            Label("It also locks when the computer sleeps.", "muted"),
            secrets,
        )
        heading = row(
            (Label("Audit log", "heading"), 1), Button("Show older", self._show_older, "link")
        )
        self.lay_out(column(lock, heading, (self.log, 1)))

    def refresh(self) -> None:
        super().refresh()
        self.backend.ask(audit.recent, self._count).then(self, self._show_log)

    def _show_log(self, entries: list[audit.Logged]) -> None:
        self.log.fill(
            [[(date_and_time(e.at), "muted"), e.action, e.subject, e.client] for e in entries]
        )

    def _show_older(self) -> None:
        self._count *= 3
        self.refresh()

    def _verify(self) -> None:
        job = self.backend.records.run(self.backend.vault.verify)
        job.then(self, lambda _: self.backend.said.emit("The vault and its audit log are intact."))

    def _new_recovery_key(self) -> None:
        key = passphrases.new_recovery_key()
        form = Form(
            self, "New recovery key", f"{passphrases.KEEP_THE_KEY} {_OLD_BACKUPS}", width=560
        )
        form.add("", Label(key, "key"))
        typed, secret = (
            form.add("Type the key", Line()),
            form.add("Your passphrase", Line(secret=True)),
        )

        def issue() -> Job[None]:
            passphrases.require_same_key(typed.value(), key)
            return self.backend.records.run(
                partial(self.backend.vault.change_recovery_key, secret.value(), key)
            )

        form.offer("Use this key", issue)


def ask_for_new_passphrase(parent: QWidget, backend: Backend, recovery_key: str = "") -> None:
    form = Form(parent, "New passphrase", _OLD_BACKUPS)
    current = None if recovery_key else form.add("Current passphrase", Line(secret=True))
    first, again = (
        form.add("New passphrase", Line(secret=True)),
        form.add("The same again", Line(secret=True)),
    )

    def change() -> Job[None]:
        passphrases.require_new_passphrase(first.value(), again.value())
        secret = current.value() if current else recovery_key
        return backend.records.run(partial(backend.vault.change_passphrase, secret, first.value()))

    form.offer("Change", change)
