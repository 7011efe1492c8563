"""Keeps what is typed into some fields in the vault, and brings it back after a lock or a crash."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Signal

from core.vault import unsaved
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Field


class Keeper(QObject):
    edited = Signal()
    restored = Signal()

    def __init__(
        self,
        owner: QObject,
        backend: Backend,
        key: str,
        client_id: str | None,
        is_worth_restoring: Callable[[Mapping[str, str]], bool] = bool,
    ) -> None:
        super().__init__(owner)
        self._backend, self.key, self._client_id = backend, key, client_id
        self._autosave = Autosave(self, backend, self._keep)
        self._fields: Mapping[str, Field] | None = None
        self._offered: dict[str, str] = {}
        self._typed, self._is_worth_restoring = False, is_worth_restoring

    def watch(self, fields: Mapping[str, Field]) -> None:
        """Starts to keep these fields, and restores what was kept. Only the first call counts."""
        if self._fields is None:
            self._fields = fields
            # A date that was today's must not move on with the calendar.
            self._offered = {n: f.value() for n, f in fields.items() if not isinstance(f, Day)}
            for field in fields.values():
                field.on_edit(self._note_edit)
            self._backend.ask(unsaved.recall, self.key).then(self, self._restore)

    def flush(self) -> None:
        self._autosave.flush()

    def discard(self) -> Job[None]:
        self._autosave.cancel()
        return self._backend.saves.keep(unsaved.keep, self.key, self._client_id, {})

    def _restore(self, values: dict[str, str]) -> None:
        values = self._backend.saves.latest(values, unsaved.keep, self.key, self._client_id)
        if self._is_worth_restoring(values) and self._fields and not self._typed:
            for name, field in self._fields.items():
                if name in values:
                    field.set_value(values[name])
            self.restored.emit()

    def _note_edit(self) -> None:
        self._typed = True
        self._autosave.touch()
        self.edited.emit()

    def _keep(self) -> None:
        """Saves the values of the fields to the vault.

        Only what was changed is saved, since the form may have newer facts to offer next time.
        """
        values = {name: field.value() for name, field in (self._fields or {}).items()}
        changed = dict(values.items() - self._offered.items())
        self._backend.saves.keep(unsaved.keep, self.key, self._client_id, changed)
