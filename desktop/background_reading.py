"""Has the models read each new or corrected session, one at a time, while the user works."""

from PySide6.QtCore import QObject, Signal

from core.chart.findings import suggestions
from core.domain.errors import plain_message
from core.reading.analysis import analyse
from core.workflows.backlog import store_reading
from desktop.shared.backend import Backend


class BackgroundReading(QObject):
    active = Signal(bool)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._backend = backend
        self._busy = self._asked_again = False
        self._failed: list[str] = []
        backend.changed.connect(self.look_for_work)

    def look_for_work(self) -> None:
        self._asked_again = self._busy
        if not self._busy and self._backend.toolkit.store.can_read():
            self._busy = True
            job = self._backend.ask(suggestions.next_job, list(self._failed))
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
            backend.said.emit(f"A session was not screened. {plain_message(error)}")
            self._carry_on()

        backend.backlog.run(lambda: analyse(job.turns, backend.toolkit)).then(
            self,
            lambda analysis: (
                backend.change(store_reading, job, analysis)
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
