"""A tab whose fields save themselves."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout

from core.domain.settings import Settings
from core.vault import settings
from desktop.shared.backend import Backend
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.fields import Choice, Line, Lines, labelled
from desktop.shared.widgets.screen import Screen

F = TypeVar("F", Line, Lines, Choice)


class SettingsTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._loaders: list[Callable[[Settings], None]] = []
        self._filled = False

    def refresh(self) -> None:
        self.backend.ask(settings.load).then(self, self.show_settings)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._filled = False

    def show_settings(self, chosen: Settings) -> None:
        """Fills the fields from the settings, once each time that the tab comes into view.

        While it is in view, it is the fields that are up to date.
        """
        for load in () if self._filled else self._loaders:
            load(chosen)
        self._filled = self.isVisible()

    def setting(self, label: str, name: str, field: F) -> QLayout:
        def load(chosen: Settings) -> None:
            field.set_value(str(getattr(chosen, name)))
            autosave.cancel()

        def save() -> None:
            job = self.backend.saves.keep(settings.set_one, name, field.value())
            job.then(self.backend, lambda _: self.backend.changed.emit())

        autosave: Autosave = Autosave(self, self.backend, save)
        field.on_edit(autosave.touch)
        self._loaders.append(load)
        return labelled(label, field)
