"""The tabs of Settings."""

from PySide6.QtWidgets import QWidget

from desktop.settings.backup import BackupTab
from desktop.settings.clinical import ClinicalTab
from desktop.settings.letterhead import LetterheadTab
from desktop.settings.measures import MeasuresTab
from desktop.settings.models import ModelsTab
from desktop.settings.security import SecurityTab
from desktop.settings.templates import TemplatesTab
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Label, column
from desktop.shared.widgets.tabs import Tabs


class SettingsScreen(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.models = ModelsTab(backend)
        self.tabs = Tabs(
            {
                "Models": lambda: self.models,
                "Letterhead and look": lambda: LetterheadTab(backend),
                "Clinical": lambda: ClinicalTab(backend),
                "Measures": lambda: MeasuresTab(backend),
                "Templates": lambda: TemplatesTab(backend),
                "Security": lambda: SecurityTab(backend),
                "Backup and records": lambda: BackupTab(backend),
            }
        )
        self.setLayout(column(Label("Settings", "title"), (self.tabs, 1), spacing=4))
