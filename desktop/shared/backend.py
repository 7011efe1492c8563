"""The open vault and the models, as the screens see them."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from core.tasks.toolkit import LocalToolkit
from core.vault import audit, backups
from core.vault.audit import Action
from core.vault.database import Db
from core.vault.vault import Vault
from desktop.shared.lanes import Job, Lane
from desktop.shared.saves import Saves

P = ParamSpec("P")
T = TypeVar("T")


class Backend(QObject):
    """Runs the screens' work on the vault and the models, on background threads called lanes.

    One lane owns the database. The others never touch it, so records wait for nothing slow.
    """

    changed = Signal()
    saving = Signal()
    signing = Signal()
    copied = Signal()
    # Someone is speaking to the app, and so is not away.
    spoken_to = Signal()
    said = Signal(str)
    failed = Signal(object)

    def __init__(self, vault: Vault, toolkit: LocalToolkit, parent: QObject) -> None:
        super().__init__(parent)
        self.vault, self.toolkit = vault, toolkit
        self.records, self.chores, self.checking = Lane(self), Lane(self), Lane(self)
        # A turn in a live session never queues behind a job that may take minutes.
        self.reading, self.wording, self.writing = Lane(self), Lane(self), Lane(self)
        self.backlog, self.drafting, self.installing = Lane(self), Lane(self), Lane(self)
        self.second_reading, self.transcribing, self.hearing = Lane(self), Lane(self), Lane(self)
        # One lane makes every PDF, since reportlab's fonts are not safe to share between threads.
        self.printing = Lane(self)
        self.saves = Saves(self, vault, self.records)
        self._lanes = self.findChildren(Lane)
        for lane in self._lanes:
            lane.failed.connect(self.failed)

    @property
    def busy(self) -> bool:
        """Whether any lane has work left, for whatever drives the window and must wait for it."""
        return any(lane.waiting for lane in self._lanes)

    def ask(
        self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs
    ) -> Job[T]:
        """Runs a use case without refreshing any view: a read, or a write no other view shows."""
        return self.records.run(lambda: self.vault.run(use_case, *args, **kw))

    def rehearse(
        self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs
    ) -> Job[T]:
        """Runs a use case to see what it would give, and keeps none of its changes."""
        return self.records.run(lambda: self.vault.rehearse(use_case, *args, **kw))

    def change(
        self, use_case: Callable[Concatenate[Db, P], T], *args: P.args, **kw: P.kwargs
    ) -> Job[T]:
        """Runs a use case that writes, after which the views in sight refresh."""
        return self.alter(lambda: self.vault.run(use_case, *args, **kw))

    def alter(self, work: Callable[[], T]) -> Job[T]:
        """Does work that changes the vault, after what was typed before it has been saved."""

        def in_order() -> T:
            self.saves.attempt_all()
            return work()

        self.saving.emit()
        return self.records.run(in_order).then(self, lambda _: self.changed.emit())

    def log_view(self, subject: str, client_id: str | None) -> None:
        self.ask(audit.log, Action.VIEW, subject, client_id)

    def warm_up(self, *classifiers: str) -> None:
        """Loads models ahead of use. A failure is told only when the model is really needed."""
        self.wording.run(lambda: self.toolkit.warm_up(*classifiers)).otherwise(self, lambda _: None)

    def back_up(self) -> Job[None]:
        return self.records.run(lambda: backups.back_up_if_changed(self.vault))

    def stop_models(self) -> None:
        for lane in self._lanes:
            if lane is not self.records:
                lane.close(finish=False)
        self.records.run(self.toolkit.close)

    def close(self) -> bytes:
        """Closes the vault once all that was asked for is done. Returns what is unsaved, sealed."""
        self.records.close(finish=True)
        unsaved = self.saves.sealed()
        self.vault.close()
        return unsaved
