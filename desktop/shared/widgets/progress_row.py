"""A long job's progress, with a button that cancels it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from desktop.shared.lanes import Job, Lane
from desktop.shared.widgets.basics import Button, Label, row
from models.errors import Cancelled
from models.progress import Progress

T = TypeVar("T")


class _Meter:
    """A progress callback that holds the latest report, and stops the job once cancelled.

    It is shared with the job's thread, which must never touch a widget.
    """

    def __init__(self) -> None:
        self.reading, self.cancelled = ("Starting", 0, 0), False

    def __call__(self, step: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.reading = (step, done, total)

    def cancel(self) -> None:
        self.cancelled = True


class ProgressRow(QWidget):
    cancelled = Signal()
    ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._meter = _Meter()
        self._step, self._bar = Label(wrap=False), QProgressBar(textVisible=False)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._show)
        self.setLayout(row(self._step, (self._bar, 1), Button("Cancel", self._cancel), spacing=12))
        self.hide()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def run(
        self, lane: Lane, work: Callable[[Progress], T], failed: Callable[[BaseException], object]
    ) -> Job[T]:
        self._meter = meter = _Meter()
        self.destroyed.connect(lambda: meter.cancel())
        self._timer.start()
        self.show()
        job = lane.run(lambda: work(meter))
        return (
            job.then(self, lambda _: self._end())
            .otherwise(self, lambda _: self._end())
            .otherwise(self, failed)
        )

    def _show(self) -> None:
        step, done, total = self._meter.reading
        self._step.setText(f"{step}…")
        self._bar.setMaximum(1000 if total else 0)
        self._bar.setValue(1000 * done // total if total else 0)

    def _cancel(self) -> None:
        self._meter.cancel()
        self.cancelled.emit()

    def _end(self) -> None:
        self._timer.stop()
        self.hide()
        self.ended.emit()
