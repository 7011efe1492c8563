"""An open vault: the sidebar, the screen in view, and the status line."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.domain.errors import plain_message
from core.domain.settings import Settings
from core.tasks.toolkit import LocalToolkit
from core.vault.errors import Damaged, StorageFault
from core.vault.settings import load
from desktop.background_reading import FIRST, SECOND, BackgroundReading
from desktop.caseload.screen import CaseloadScreen
from desktop.client.page import ClientPage
from desktop.diary.screen import DiaryScreen
from desktop.help.launcher import open_help
from desktop.idle_watch import IdleWatch
from desktop.outcomes.screen import OutcomesScreen
from desktop.page_check import PageCheck
from desktop.practice.screen import PracticeScreen
from desktop.settings.screen import SettingsScreen
from desktop.settings.security import change_secrets
from desktop.shared import theme
from desktop.shared.backend import Backend
from desktop.shared.destination import Destination
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, row
from desktop.shared.widgets.form import Form, inform
from desktop.sound.dictate_button import DictateAnywhere
from desktop.sound.recorder import Recorder
from desktop.sound.transcribing import Transcribing
from desktop.unlock.opening import Opened
from desktop.unsaved_banner import UnsavedBanner

_SIDEBAR = {"Caseload": "Ctrl+1", "Diary": "Ctrl+D", "Practice": "Ctrl+2", "Settings": "Ctrl+3"}
_WELCOME = "The sample clients are fictional, and F1 opens the guide."
_MODELS = " Your own sessions are screened for risk once you have the models: see Settings."
_MESSAGE_MS = 12_000
_BACKUP_MS = 60 * 60 * 1000


class Workspace(QWidget):
    lock_wanted = Signal(str)

    def __init__(self, opened: Opened, window: QWidget, recorder: Recorder) -> None:
        super().__init__()
        self._opened = opened
        self.backend = backend = Backend(opened.vault, LocalToolkit(), window)
        self.copied_here = False
        self.reading, self.idle = (
            BackgroundReading(backend, FIRST, backend.backlog),
            IdleWatch(self),
        )
        # It has its own lane, so that a new session's alerts never wait for it.
        self._second_reading = BackgroundReading(backend, SECOND, backend.second_reading)
        self._transcribing = Transcribing(backend, recorder)
        DictateAnywhere(
            self, backend, lambda: self.client_page.client_id if self.client_page else None
        )
        self.caseload = CaseloadScreen(backend)
        self.client_page: ClientPage | None = None
        self._screens, self._buttons = QStackedWidget(), dict[str, Button]()
        self._status, self._activity = Label(kind="caution"), Label(kind="muted")
        self._status_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._status.hide()
        self._lay_out()
        self._connect()

    # These are built when they are first wanted, so that unlocking does not wait for them.
    @cached_property
    def diary(self) -> DiaryScreen:
        screen = DiaryScreen(self.backend)
        screen.wanted.connect(self._open_at)
        return screen

    @cached_property
    def outcomes(self) -> OutcomesScreen:
        screen = OutcomesScreen(self.backend)
        screen.opened.connect(self.open_client)
        return screen

    @cached_property
    def practice(self) -> PracticeScreen:
        screen = PracticeScreen(self.backend)
        screen.record_wanted.connect(self.open_client)
        return screen

    @cached_property
    def settings(self) -> SettingsScreen:
        screen = SettingsScreen(self.backend)
        screen.models.installed.connect(self.reading.retry)
        screen.models.installed.connect(self._transcribing.retry)
        screen.models.installed.connect(self._second_reading.retry)
        return screen

    def begin(self) -> None:
        self._apply_settings()
        self.go_to("Caseload")
        self.reading.look_for_work()
        self._second_reading.look_for_work()
        self._transcribing.look_for_work()
        PageCheck(self.backend).start_at(self.backend.vault.unchecked_from)
        if self._opened.remarks:
            inform(self, "Your vault", "\n\n".join(self._opened.remarks))
        if self._opened.recovery_key or self._opened.needs_new_secrets:
            change_secrets(self, self.backend, self._opened.recovery_key)
        if self._opened.wants_models:
            self.go_to("Settings")
            self.settings.models.get_recommended()
        if self._opened.sample_to_show:
            self.open_client(self._opened.sample_to_show)
            self.tell(_WELCOME + ("" if self.backend.toolkit.store.can_read() else _MODELS))

    def go_to(self, title: str) -> None:
        self._show(getattr(self, title.lower()))
        for each, button in self._buttons.items():
            button.setChecked(each == title)
        # Each client gets a new page, so that nothing of one can show up under another.
        if self.client_page is not None:
            self._screens.removeWidget(self.client_page)
            self.client_page.deleteLater()
            self.client_page = None

    def open_client(self, client_id: str) -> None:
        self.go_to("Caseload")
        self.client_page = ClientPage(self.backend, client_id)
        self.client_page.left.connect(partial(self.go_to, "Caseload"))
        self._show(self.client_page)

    def _open_at(self, destination: Destination) -> None:
        self.open_client(destination.client_id)
        assert self.client_page is not None
        self.client_page.go_to(destination)

    def tell(self, message: str) -> None:
        self._status.say(message)
        self._status_timer.start()

    def _show(self, screen: QWidget) -> None:
        if self._screens.indexOf(screen) < 0:
            self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)

    def _lay_out(self) -> None:
        for title, keys in _SIDEBAR.items():
            self._buttons[title] = self._nav(title, keys, partial(self.go_to, title))
            self._buttons[title].setCheckable(True)
        lock = self._nav("Lock", "Ctrl+L", lambda: self.lock_wanted.emit(""))
        manual = Button("Help", lambda: open_help(self), "nav")
        manual.setToolTip("F1")
        name = Label("Thoughtline", "heading")
        name.setContentsMargins(12, 8, 0, 12)
        links = column(
            name, *self._buttons.values(), STRETCH, self._activity, manual, lock, spacing=3
        )
        main = boxed(column((self._screens, 1), UnsavedBanner(self.backend), self._status), 18)
        self.setLayout(row(boxed(links, 10, "sidebar", width=148), (main, 1), spacing=0))

    def _nav(self, title: str, keys: str, action: Callable[[], None]) -> Button:
        button = Button(title, action, "nav")
        button.setToolTip(keys)
        QShortcut(QKeySequence(keys), self).activated.connect(action)
        return button

    def _connect(self) -> None:
        self.caseload.opened.connect(self.open_client)
        self.caseload.outcomes_wanted.connect(lambda: self._show(self.outcomes))
        self.backend.copied.connect(lambda: setattr(self, "copied_here", True))
        self.backend.spoken_to.connect(self.idle.reset)
        self.backend.said.connect(self.tell)
        self.backend.failed.connect(self._report)
        self.backend.changed.connect(self._apply_settings)
        self.reading.active.connect(self._show_activity)
        self.idle.due.connect(lambda: self.lock_wanted.emit("Locked while you were away."))
        self._status_timer.timeout.connect(self._status.hide)
        QGuiApplication.clipboard().dataChanged.connect(self._note_clipboard)
        hourly = QTimer(self, interval=_BACKUP_MS)
        hourly.timeout.connect(lambda: self.backend.back_up())
        hourly.start()

    def _show_activity(self, active: bool) -> None:
        self._activity.setText("Reading sessions…" if active else "")

    def _note_clipboard(self) -> None:
        # Not every system says who owns the clipboard; a copy made while we have the focus is ours.
        ours = QGuiApplication.clipboard().ownsClipboard()
        self.copied_here = ours or QGuiApplication.focusWindow() is not None

    def _apply_settings(self) -> None:
        def apply(chosen: Settings) -> None:
            self.idle.minutes = chosen.lock_after_minutes
            theme.apply(chosen.theme)

        self.backend.ask(load).then(self, apply).otherwise(self, lambda _: None)

    def _report(self, error: BaseException) -> None:
        """Tells the user of a job's failure, on the status line or in a dialog.

        A storage fault gets the dialog, since a failure to save must not pass unseen.
        """
        if not isinstance(error, StorageFault):
            self.tell(plain_message(error))
        elif not self.window().findChild(Form, "storage"):
            backup = self.backend.vault.location.latest_backup()
            offer = (
                f" The last good backup is {backup}; lock the vault to restore it."
                if backup and isinstance(error, Damaged)
                else ""
            )
            form = Form(self, "The vault could not be used", f"{error}{offer}")
            form.setObjectName("storage")
            form.offer("Lock now", lambda: self.lock_wanted.emit(str(error)))
