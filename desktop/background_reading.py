"""Has the models read each new or corrected session, one at a time, while the user works."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from core.chart.findings import suggestions
from core.domain.errors import plain_message
from core.domain.turns import Turn
from core.reading.analysis import analyse
from core.reading.screening import second_reading
from core.tasks.toolkit import Toolkit
from core.vault.database import Db
from core.workflows.backlog import store_reading
from desktop.shared.backend import Backend
from desktop.shared.lanes import Lane

T = TypeVar("T")


@dataclass(frozen=True)
class Round(Generic[T]):
    """One round of reading: how to find a session that waits for it, read it, and store that."""

    find: Callable[[Db, Sequence[str]], suggestions.Job | None]
    read: Callable[[Sequence[Turn], Toolkit], T]
    store: Callable[[Db, suggestions.Job, T], None]
    failure: str


FIRST = Round(suggestions.next_job, analyse, store_reading, "A session was not screened.")
SECOND = Round(
    suggestions.next_to_read_again,
    second_reading,
    suggestions.store_second_reading,
    "A session's doubtful passages were not read a second time.",
)


class BackgroundReading(QObject):
    active = Signal(bool)

    def __init__(self, backend: Backend, round: Round[Any], lane: Lane) -> None:
        super().__init__(backend)
        self._backend, self._round, self._lane = backend, round, lane
        self._busy = self._asked_again = False
        self._failed: list[str] = []
        backend.changed.connect(self.look_for_work)

    def look_for_work(self) -> None:
        self._asked_again = self._busy
        if not self._busy and self._backend.toolkit.store.can_read():
            self._busy = True
            job = self._backend.ask(self._round.find, list(self._failed))
            job.then(self, self._read).otherwise(self, self._stop)

    def retry(self) -> None:
        self._failed.clear()
        self.look_for_work()

    def _read(self, job: suggestions.Job | None) -> None:
        backend = self._backend
        self.active.emit(job is not None)
        if job is None:
            self._busy = False
            if self._asked_again:
                self.look_for_work()
            return

        def give_up(error: BaseException) -> None:
            self._failed.append(job.session_id)
            backend.said.emit(f"{self._round.failure} {plain_message(error)}")
            self._carry_on()

        self._lane.run(lambda: self._round.read(job.turns, backend.toolkit)).then(
            self,
            lambda found: (
                backend.change(self._round.store, job, found)
                .then(self, lambda _: self._carry_on())
                .otherwise(self, give_up)
            ),
        ).otherwise(self, give_up)

    def _carry_on(self) -> None:
        self._busy = False
        self.look_for_work()

    def _stop(self, error: BaseException) -> None:
        self._busy = False
        self._backend.failed.emit(error)
