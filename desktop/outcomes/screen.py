"""How the caseload is faring."""

from PySide6.QtCore import Signal

from desktop.shared.widgets.screen import Screen


class OutcomesScreen(Screen):
    opened = Signal(str)
