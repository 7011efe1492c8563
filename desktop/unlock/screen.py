"""The unlock screen, and the steps of a first run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QWidget

import assets
from core.domain.dates import date_and_time
from core.domain.errors import Refusal, plain_message
from core.vault import passphrases
from core.vault.backup_names import BACKUP_SUFFIX, made_at
from core.vault.errors import Damaged
from core.vault.location import Location
from desktop.shared.lanes import Lane
from desktop.shared.widgets.basics import STRETCH, Button, Label, Part, boxed, column, row
from desktop.shared.widgets.fields import Line, Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.pickers import pick_file, pick_folder
from desktop.unlock import opening
from desktop.unlock.opening import Opened
from models import catalog


class UnlockScreen(QWidget):
    opened = Signal(object)

    def __init__(self, location: Location) -> None:
        super().__init__()
        self._location, self.lane = location, Lane(self)
        icon = Label(wrap=False)
        icon.setPixmap(QIcon(str(assets.path("icons", "thoughtline.svg"))).pixmap(40, 40))
        self._step: QFrame = boxed(column())
        self._steps = column(self._step)
        self.message = Label(kind="alert")
        name = row(icon, (Label("Thoughtline", "title"), 1), spacing=12)
        panel = boxed(column(name, self._steps, self.message, spacing=14), 32, "card", width=520)
        self.setLayout(column(STRETCH, row(STRETCH, panel, STRETCH), STRETCH))
        self.start()

    def start(self, message: str = "") -> None:
        if self._location.exists():
            self._ask_for_secret()
        elif self._location.is_missing():
            self._say_it_is_missing()
        else:
            self._ask_for_new_passphrase()
        self.tell(message)

    def wait(self, doing: str) -> None:
        self._show(Label(doing, "muted"))

    def tell(self, message: str) -> None:
        self.message.say(message)

    def offer_last_backup(self, why: Damaged) -> None:
        if backup := self._location.latest_backup():
            self._restore(backup, f"{why} ")

    def _show(self, *parts: Part, go: Callable[[], None] | None = None, action: str = "") -> None:
        def attempt() -> None:
            try:
                assert go is not None
                go()
            except Refusal as refusal:
                self.tell(str(refusal))

        self._step.hide()
        self._step.deleteLater()
        restore = Button("Restore a backup…", self._pick_backup, "link")
        buttons = row(restore, STRETCH, Button(action, attempt, "primary")) if go else None
        self._step = boxed(column(*parts, buttons, spacing=10))
        self._steps.addWidget(self._step)
        self._step.show()
        self.tell("")
        for line in reversed(self._step.findChildren(Line)):
            line.returnPressed.connect(attempt)
            line.setFocus()

    def _ask_for_secret(self) -> None:
        secret = Line(hint="Passphrase or recovery key", secret=True)

        def unlock() -> None:
            typed = secret.value()
            self._open("Unlocking…", lambda: opening.unlock(self._location, typed))

        self._show(Label("Your records are locked.", "muted"), secret, go=unlock, action="Unlock")

    def _say_it_is_missing(self) -> None:
        about = (
            f"Your vault is not in {self._location.folder}. If it is on another disk, plug that "
            "in. Otherwise, restore a backup."
        )
        anew = Button("Start a new, empty vault", self._ask_for_new_passphrase, "link")
        self._show(Label(about), anew, go=self.start, action="Look again")

    def _ask_for_new_passphrase(self) -> None:
        first, again = (
            Line(hint="Passphrase", secret=True),
            Line(hint="The same again", secret=True),
        )

        def go_on() -> None:
            passphrases.require_new_passphrase(first.value(), again.value())
            self._confirm_recovery_key(first.value())

        about = (
            "Your records stay on this computer, in an encrypted vault. Choose its passphrase: "
            "four or five unrelated words work well."
        )
        self._show(Label(about), first, again, go=go_on, action="Continue")

    def _confirm_recovery_key(self, passphrase: str) -> None:
        key, typed = passphrases.new_recovery_key(), Line(hint="Type the recovery key")
        samples = Tick("Add three fictional sample clients", True)
        size = catalog.download_size([*catalog.ENCODERS, catalog.CHECKER, catalog.recommended()])
        models = Tick(f"Download the models for notes and risk screening ({size})")

        folder = Line(hint="Second folder for backups")
        folder.setReadOnly(True)
        choose = partial(pick_folder, self, "Backup folder", lambda at: folder.set_value(str(at)))
        backups = column(
            Label("Choose a folder on another disk, so that backups outlast this one.", "muted"),
            row((folder, 1), Button("Choose…", choose)),
        )

        def create() -> None:
            passphrases.require_same_key(typed.value(), key)
            options = {"samples": samples.isChecked(), "models": models.isChecked()}
            self._open(
                "Creating the vault…",
                partial(opening.create, self._location, passphrase, key, folder.value(), **options),
            )

        about = Label(passphrases.KEEP_THE_KEY)
        self._show(
            about,
            Label(key, "key"),
            typed,
            backups,
            samples,
            models,
            go=create,
            action="Create vault",
        )

    def _open(self, doing: str, work: Callable[[], Opened]) -> None:
        self.wait(doing)
        self.lane.run(work).then(self, self.opened.emit).otherwise(self, self._failed)

    def _failed(self, error: BaseException) -> None:
        self.start(plain_message(error))
        if isinstance(error, Damaged):
            self.offer_last_backup(error)

    def _pick_backup(self) -> None:
        kinds = f"Backups, and vaults set aside (*{BACKUP_SUFFIX} {self._location.database.name})"
        pick_file(self, "Restore a backup", kinds, self._restore)

    def _restore(self, file: Path, why: str = "") -> None:
        made = date_and_time(made_at(file))
        about = (
            f"{why}This backup is from {made}. A vault that is here now is set aside, not deleted."
        )
        form = Form(self, "Restore a backup", about)
        secret = form.add("Its passphrase or recovery key", Line(secret=True))
        form.offer(
            "Restore",
            lambda: self.lane.run(
                partial(opening.restore, file, self._location, secret.value())
            ).then(self, self._restored),
        )

    def _restored(self, opened: Opened) -> None:
        self.wait("")
        self.opened.emit(opened)
