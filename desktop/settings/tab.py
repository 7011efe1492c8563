"""A tab whose fields save themselves."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QLayout

from core.vault import settings
from desktop.backend import Backend
from desktop.widgets.autosave import Autosave
from desktop.widgets.basics import STRETCH, Label, row
from desktop.widgets.fields import Choice, Line, Lines
from desktop.widgets.screen import Screen

F = TypeVar("F", Line, Lines, Choice)


class SettingsTab(Screen):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._loaders: list[Callable[[settings.Settings], None]] = []

    def refresh(self) -> None:
        self.backend.ask(settings.load).then(self, self.show_settings)

    def show_settings(self, chosen: settings.Settings) -> None:
        """Each field is filled once; from then on it is the field that is up to date."""
        while self._loaders:
            self._loaders.pop()(chosen)

    def setting(self, label: str, name: str, field: F) -> QLayout:
        def load(chosen: settings.Settings) -> None:
            field.set_value(str(getattr(chosen, name)))
            field.on_edit(Autosave(self, self.backend, save).touch)

        def save() -> None:
            self.backend.change(settings.change, **{name: field.value()})

        self._loaders.append(load)
        return labelled(label, field)


def labelled(label: str, field: Line | Lines | Choice) -> QLayout:
    caption = Label(label)
    caption.setFixedWidth(190)
    field.setAccessibleName(label)
    field.setFixedWidth(240 if isinstance(field, Choice) else 480)
    return row(caption, field, STRETCH)
