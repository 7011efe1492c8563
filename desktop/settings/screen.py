"""The tabs of Settings."""

from PySide6.QtWidgets import QTabWidget, QWidget

from desktop.backend import Backend
from desktop.settings.backup import BackupTab
from desktop.settings.clinical import ClinicalTab
from desktop.settings.letterhead import LetterheadTab
from desktop.settings.models import ModelsTab
from desktop.settings.security import SecurityTab
from desktop.settings.templates import TemplatesTab
from desktop.widgets.basics import Label, column


class SettingsScreen(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.models, self.tabs = ModelsTab(backend), QTabWidget()
        self.tabs.addTab(self.models, "Models")
        self.tabs.addTab(LetterheadTab(backend), "Letterhead and look")
        self.tabs.addTab(ClinicalTab(backend), "Clinical")
        self.tabs.addTab(TemplatesTab(backend), "Templates")
        self.tabs.addTab(SecurityTab(backend), "Security")
        self.tabs.addTab(BackupTab(backend), "Backup and records")
        self.setLayout(column(Label("Settings", "title"), (self.tabs, 1), spacing=4))
