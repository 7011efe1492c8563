"""The tabs of Practice."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.practice.cases_tab import CasesTab
from desktop.practice.drills_tab import DrillsTab
from desktop.practice.progress_tab import ProgressTab
from desktop.practice.roleplay_tab import RoleplayTab
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Label, column
from desktop.shared.widgets.tabs import Tabs
from desktop.supervision.hours_tab import HoursTab
from desktop.supervision.reviews_tab import ReviewsTab
from desktop.supervision.rubrics_tab import RubricsTab


class PracticeScreen(QWidget):
    record_wanted = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self.tabs = Tabs(
            {
                "Cases": self._cases,
                "Drills": self._drills,
                "Role-play": lambda: self.roleplay,
                "Progress": self._progress,
                "Reviews": lambda: ReviewsTab(backend),
                "Rubrics": lambda: RubricsTab(backend),
                "Hours": lambda: HoursTab(backend),
            }
        )
        self.setLayout(column(Label("Practice", "title"), (self.tabs, 1), spacing=4))

    @cached_property
    def roleplay(self) -> RoleplayTab:
        tab = RoleplayTab(self._backend)
        tab.record_wanted.connect(self.record_wanted)
        return tab

    def _cases(self) -> CasesTab:
        tab = CasesTab(self._backend)
        tab.begun.connect(self._open)
        return tab

    def _drills(self) -> DrillsTab:
        tab = DrillsTab(self._backend)
        tab.begun.connect(self._open)
        return tab

    def _progress(self) -> ProgressTab:
        tab = ProgressTab(self._backend)
        tab.opened.connect(self._open)
        return tab

    def _open(self, attempt_id: str) -> None:
        self.roleplay.open(attempt_id)
        self.tabs.go_to("Role-play")
