"""Looks for damage in the whole vault after an unlock, while the user works."""

from PySide6.QtCore import QObject

from core.vault.errors import Damaged
from core.vault.pages import Stretch
from desktop.shared.backend import Backend


class PageCheck(QObject):
    """The database's lane only reads each stretch, between its other jobs, and another checks it.

    A lock closes that other lane, which ends the check.
    """

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._backend = backend

    def start_at(self, page: int | None) -> None:
        backend = self._backend
        if page is not None:
            backend.records.run(lambda: backend.vault.read_stretch(page)).then(self, self._check)

    def _check(self, stretch: Stretch) -> None:
        job = self._backend.checking.run(stretch.require_intact)
        job.then(self, lambda _: self.start_at(stretch.following)).otherwise(self, self._report)

    def _report(self, error: BaseException) -> None:
        self._backend.vault.is_damaged |= isinstance(error, Damaged)
        self._backend.failed.emit(error)
