"""The tabs of Practice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from desktop.backend import Backend
from desktop.practice.cases_tab import CasesTab
from desktop.practice.progress_tab import ProgressTab
from desktop.practice.roleplay_tab import RoleplayTab
from desktop.supervision.hours_tab import HoursTab
from desktop.supervision.reviews_tab import ReviewsTab
from desktop.supervision.rubrics_tab import RubricsTab
from desktop.widgets.basics import Label, column


class PracticeScreen(QWidget):
    record_wanted = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.cases, self.roleplay = CasesTab(backend), RoleplayTab(backend)
        self.progress, self.reviews = ProgressTab(backend), ReviewsTab(backend)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.cases, "Cases")
        self.tabs.addTab(self.roleplay, "Role-play")
        self.tabs.addTab(self.progress, "Progress")
        self.tabs.addTab(self.reviews, "Reviews")
        self.tabs.addTab(RubricsTab(backend), "Rubrics")
        self.tabs.addTab(HoursTab(backend), "Hours")
        self.setLayout(column(Label("Practice", "title"), (self.tabs, 1), spacing=4))
        self.cases.begun.connect(self._open)
        self.progress.opened.connect(self._open)
        self.roleplay.record_wanted.connect(self.record_wanted)

    def _open(self, attempt_id: str) -> None:
        self.roleplay.open(attempt_id)
        self.tabs.setCurrentWidget(self.roleplay)
