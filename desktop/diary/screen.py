"""The week of appointments, and what is due."""

from PySide6.QtCore import Signal

from desktop.shared.widgets.screen import Screen


class DiaryScreen(Screen):
    opened = Signal(str)
