"""The window, which shows either the unlock screen or an open vault."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QClipboard, QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from core.domain.errors import plain_message
from core.vault.errors import Damaged
from core.vault.location import Location
from desktop.collector import loading_for_good
from desktop.help.launcher import Help
from desktop.shared.widgets.basics import column
from desktop.unlock.opening import Opened
from desktop.unlock.screen import UnlockScreen

if TYPE_CHECKING:
    from desktop.shared.backend import Backend
    from desktop.sound.recorder import Recorder
    from desktop.workspace import Workspace

_UNSAVED = (
    "Some of what you typed could not be saved. Unlock to get it back; it is lost if you quit."
)


class Window(QWidget):
    def __init__(self, location: Location) -> None:
        super().__init__()
        self.setWindowTitle("Thoughtline")
        self.resize(1340, 700)
        self.workspace: Workspace | None = None
        self._closing: Backend | None = None
        self._quitting = self._was_warned = False
        # Typing that could not be saved before a lock, encrypted.
        self._unsaved: list[bytes] = []
        self.help = Help(self)
        self.unlock = UnlockScreen(location)
        self.unlock.opened.connect(self._show_vault)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.unlock)
        self._parts = column((self._pages, 1), spacing=0)
        self.setLayout(self._parts)
        self.recorder: Recorder | None = None
        QTimer.singleShot(100, self, lambda: self.unlock.lane.run(_load_workspace))

    @property
    def busy(self) -> bool:
        backend = self.workspace.backend if self.workspace else self._closing
        is_writing = self.recorder and self.recorder.writing.waiting
        return bool(
            is_writing or self.unlock.lane.waiting or self._closing or (backend and backend.busy)
        )

    def lock(self, why: str = "") -> None:
        """Saves, backs up and closes the vault, and shows the unlock screen.

        Nothing of the vault stays: not on the screen, on the clipboard or in a model. A
        recording goes on, with the key to its own tape alone.
        """
        if (workspace := self.workspace) is None:
            return
        backend, self.workspace = workspace.backend, None
        backend.saving.emit()
        backend.saves.retry()
        backend.stop_models()
        self.help.close()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            dialog.deleteLater()
        self._pages.removeWidget(workspace)
        workspace.deleteLater()
        _clear_our_clipboard(workspace.copied_here)
        self.unlock.wait("Saving and backing up…")

        def finish(problem: str) -> None:
            if unsaved := backend.close():
                self._unsaved.append(unsaved)
                problem = _UNSAVED
            backend.deleteLater()
            self._closing = None
            self.unlock.start(problem or why)
            quitting, self._quitting = self._quitting, False
            self._was_warned = quitting and bool(unsaved)
            if quitting and not problem:
                self.close()
            elif backend.vault.is_damaged and not unsaved:
                self.unlock.offer_last_backup(Damaged())

        backend.back_up().then(self, lambda _: finish("")).otherwise(
            self, lambda error: finish(f"The automatic backup failed. {plain_message(error)}")
        )
        self._closing = backend

    def tell(self, message: str) -> None:
        (self.workspace or self.unlock).tell(message)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Locks the vault before the window closes.

        The window stays until the backup is done, and longer if that or a save has failed.
        """
        self.lock()
        if self._closing:
            self._quitting = True
            event.ignore()
        elif self._unsaved and not self._was_warned:
            self._was_warned = True
            self.unlock.tell(f"{_UNSAVED} Close the window again to lose it.")
            event.ignore()
        else:
            if self.recorder:
                self.recorder.close()
            self.help.close()
            self.unlock.lane.close(finish=True)

    def _show_vault(self, opened: Opened) -> None:
        # Imported now, so that the unlock screen does not wait for every other screen's libraries.
        from desktop.sound.recorder import Recorder
        from desktop.sound.recording_bar import RecordingBar
        from desktop.workspace import Workspace

        if self.recorder is None:
            self.recorder = Recorder(self)
            self.recorder.failed.connect(lambda error: self.tell(plain_message(error)))
            self._parts.addWidget(RecordingBar(self.recorder))
        self.workspace = Workspace(opened, self, self.recorder)
        self.workspace.lock_wanted.connect(self.lock)
        self._pages.setCurrentIndex(self._pages.addWidget(self.workspace))
        saves = self.workspace.backend.saves
        self._unsaved = [sealed for sealed in self._unsaved if not saves.take_back(sealed)]
        self.workspace.begin()


def _clear_our_clipboard(copied_here: bool) -> None:
    clipboard = QGuiApplication.clipboard()
    if copied_here:
        clipboard.clear()
    if clipboard.ownsSelection():
        clipboard.clear(QClipboard.Mode.Selection)


def _load_workspace() -> None:
    """Loads what an open vault needs while the passphrase is being typed."""
    with loading_for_good():
        import desktop.workspace  # noqa: F401
