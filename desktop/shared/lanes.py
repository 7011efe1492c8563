"""Runs work off the window's thread, and delivers the answer back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, Self, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from models.errors import Cancelled
from models.progress import Progress

T = TypeVar("T")


class Job(Generic[T]):
    """A handle on work given to a lane, which takes callbacks for its result or its failure.

    Each callback has an owner, and is dropped if that owner has gone by the time it is due.
    """

    def __init__(self) -> None:
        self.cancelled = False
        self._then: list[tuple[QObject, Callable[[T], object]]] = []
        self._otherwise: list[tuple[QObject, Callable[[BaseException], object]]] = []

    def then(self, owner: QObject, callback: Callable[[T], object]) -> Self:
        self._then.append((owner, callback))
        return self

    def otherwise(self, owner: QObject, callback: Callable[[BaseException], object]) -> Self:
        self._otherwise.append((owner, callback))
        return self

    def cancel(self) -> None:
        """Cancels every callback. The work itself stops only if it was run as stoppable."""
        self.cancelled = True

    def deliver(self, done: Future[T]) -> BaseException | None:
        """Hands the outcome to the callbacks, and returns a failure that nobody handled."""
        if self.cancelled:
            return None
        if (error := done.exception()) is None:
            for owner, callback in self._then:
                if shiboken6.isValid(owner):
                    callback(done.result())
            return None
        handlers = [handler for owner, handler in self._otherwise if shiboken6.isValid(owner)]
        for handler in handlers:
            handler(error)
        return None if handlers or isinstance(error, Cancelled) else error


class Lane(QObject):
    """One thread, which does its jobs in order."""

    failed = Signal(object)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting = 0
        self._thread = ThreadPoolExecutor(1)
        self._open = True
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def waiting(self) -> int:
        """How many jobs are still to be delivered. A closed lane delivers none."""
        return self._waiting if self._open else 0

    def run(self, work: Callable[[], T]) -> Job[T]:
        return self._start(Job[T](), work)

    def run_stoppable(self, work: Callable[[Progress], T]) -> Job[T]:
        """Runs work that takes a progress callback, through which it can be stopped.

        Cancelling the job, or closing the lane, ends the work at its next report of progress.
        """
        job = Job[T]()

        def progress(step: str, done: int, total: int) -> None:
            if job.cancelled or not self._open:
                raise Cancelled

        return self._start(job, lambda: work(progress))

    def close(self, *, finish: bool) -> None:
        """Closes the lane: with `finish`, waits for every job; without, abandons them at once."""
        self._open = False
        self._thread.shutdown(wait=finish, cancel_futures=not finish)

    def _start(self, job: Job[T], work: Callable[[], T]) -> Job[T]:
        if self._open:
            self._waiting += 1
            self._thread.submit(work).add_done_callback(lambda done: self._announce(job, done))
        return job

    def _announce(self, job: Job[T], done: Future[T]) -> None:
        if self._open:
            self._finished.emit(job, done)

    def _deliver(self, job: Job[T], done: Future[T]) -> None:
        try:
            if self._open and (unhandled := job.deliver(done)):
                self.failed.emit(unhandled)
        finally:
            self._waiting -= 1
