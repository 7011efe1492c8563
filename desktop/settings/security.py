"""The Security tab: locking, the passphrase and recovery key, and the audit log."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.domain.dates import date_and_time
from core.vault import audit, passphrases
from desktop.settings.tab import SettingsTab
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, card, column, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form, list_files
from desktop.shared.widgets.lists import Table

_IDLE = {str(minutes): f"{minutes} minutes" for minutes in (2, 5, 10, 15, 30, 60)}
_SOUND_KEPT = {"until_signed": "Until its note is signed", "until_deleted": "Until I delete it"}
_PAGE = 200
_CHANGING = (
    "The vault and its automatic backups are encrypted again, so that the old secrets open none of "
    "them. You always get a new recovery key."
)
_OUTCOMES = (
    "The old secrets open nothing that Thoughtline knows of.",
    "The old secrets may still open these copies. Delete those that you saved yourself, and plug "
    "in any disk that is away.",
)


class SecurityTab(SettingsTab):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._count = _PAGE
        self.log = Table("Audit log", ("When", "What", "Of", "Client"), stretched=2)
        self.log.verticalHeader().setDefaultSectionSize(26)
        secrets = row(
            Button("Change the passphrase or recovery key", lambda: change_secrets(self, backend)),
            Button("Check the vault and its log", self._verify),
            STRETCH,
        )
        lock = card(
            "Privacy",
            self.setting("When idle for", "lock_after_minutes", Choice(_IDLE)),
            Label("It also locks when the computer sleeps. A recording goes on.", "muted"),
            self.setting("Keep a session's sound", "sound_kept", Choice(_SOUND_KEPT)),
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


def change_secrets(parent: QWidget, backend: Backend, recovery_key: str = "") -> None:
    """Asks for a passphrase, and issues a recovery key with it.

    With `recovery_key`, which has just unlocked the vault, the old passphrase is not asked for.
    """
    key = passphrases.new_recovery_key()
    form = Form(parent, "New passphrase and recovery key", _CHANGING, width=600)
    current = None if recovery_key else form.add("Current passphrase", Line(secret=True))
    keeping = "Leave empty to keep it" if current else ""
    first = form.add("New passphrase", Line(hint=keeping, secret=True))
    again = form.add("The same again", Line(secret=True))
    form.add("", Label(passphrases.KEEP_THE_KEY, "muted"))
    form.add("", Label(key, "key"))
    typed = form.add("Type the new key", Line())

    def change() -> Job[list[Path]]:
        secret = current.value() if current else recovery_key
        is_kept = current and not (first.value() or again.value())
        if not is_kept:
            passphrases.require_new_passphrase(first.value(), again.value())
        passphrases.require_same_key(typed.value(), key)
        passphrase = None if is_kept else first.value()
        job = backend.alter(partial(backend.vault.change_secrets, secret, passphrase, key))
        return job.then(parent, partial(list_files, parent, "Changed", *_OUTCOMES))

    form.offer("Change", change, body=STRETCH)
