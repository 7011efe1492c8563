"""A form whose typing goes to the vault as it happens, and comes back after a lock or a crash."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.vault import unsaved
from desktop.backend import Backend
from desktop.widgets.autosave import Autosave
from desktop.widgets.fields import Day
from desktop.widgets.form import Form


class KeptForm(Form):
    """Escape keeps what was typed for next time; only the Discard button throws it away."""

    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        title: str,
        about: str = "",
        *,
        client_id: str | None,
        subject: str | None = None,
        width: int = 520,
    ) -> None:
        """The subject is the id of whatever is being edited."""
        super().__init__(parent, title, about, width=width)
        self.backend, self._client_id = backend, client_id
        self._key = f"{title}/{client_id}/{subject}"
        self._autosave = Autosave(self, backend, self._keep)
        self._offered: dict[str, str] | None = None
        self._typed = False
        self.cancel.clicked.connect(self._discard)
        self.accepted.connect(self._discard)
        self.rejected.connect(self._autosave.flush)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._offered is None:
            # A date that was today's must not move on with the calendar.
            fields = self.fields.items()
            self._offered = {name: f.value() for name, f in fields if not isinstance(f, Day)}
            for field in self.fields.values():
                field.on_edit(self._edited)
            self.backend.ask(unsaved.recall, self._key).then(self, self._restore)

    def set_aside(self) -> Callable[[], object]:
        """Closes the form but keeps its typing, until what this returns is called."""
        self.reject()
        return partial(self.backend.ask, unsaved.discard, self._key)

    def _restore(self, values: dict[str, str]) -> None:
        if values and not self._typed:
            for name, field in self.fields.items():
                if name in values:
                    field.set_value(values[name])
            self.problem.say("This is what you had typed and not saved.")

    def _edited(self) -> None:
        self._typed = True
        self.cancel.setText("Discard")
        self._autosave.touch()

    def _keep(self) -> None:
        """Only what was changed, since the form may have newer facts to offer next time."""
        values = {name: field.value() for name, field in self.fields.items()}
        changed = dict(values.items() - (self._offered or {}).items())
        self.backend.ask(unsaved.keep, self._key, self._client_id, changed)

    def _discard(self) -> None:
        self._autosave.cancel()
        self.backend.ask(unsaved.discard, self._key)
