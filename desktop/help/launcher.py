"""Opens the manual on F1, from the window or any of its dialogs."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from desktop.help.topics import outwards, topic_in_view

if TYPE_CHECKING:
    from desktop.help.viewer import Viewer


class Help(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.viewer: Viewer | None = None
        self._action = QAction(self)
        self._action.setShortcut(QKeySequence("F1"))
        self._action.triggered.connect(self.open)
        window.addAction(self._action)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_the_focus)

    def open(self) -> None:
        from desktop.help.viewer import Viewer  # Not needed before the unlock screen.

        # It has no parent, or an open dialog would block it along with the window.
        self.viewer = viewer = self.viewer or Viewer()
        topic = topic_in_view(self._window, QApplication.focusWidget())
        viewer.showNormal()
        viewer.page.follow(topic)
        viewer.raise_()
        viewer.activateWindow()

    def close(self) -> None:
        """Closes the manual, and forgets what was looked for in it."""
        if self.viewer:
            self.viewer.close()
            self.viewer.deleteLater()
        self.viewer = None

    def _follow_the_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Gives the key to each dialog, since a dialog blocks its window's shortcuts."""
        if focused and self._window in outwards(focused):
            focused.window().addAction(self._action)


def open_help(widget: QWidget) -> None:
    """Does what F1 does, for a button in the window."""
    if found := widget.window().findChild(Help):
        found.open()
