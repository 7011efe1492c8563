"""Saves what is typed, and holds on to whatever fails to save until it does."""

import pickle
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from cryptography.exceptions import InvalidTag
from PySide6.QtCore import QObject, QTimer, Signal

from core.domain.errors import Refusal, plain_message
from core.vault.errors import StorageFault
from core.vault.vault import Vault
from desktop.shared.lanes import Job, Lane

T = TypeVar("T")
_RETRY_MS = 5000
_NONCE_BYTES = 12
# A use case, and the arguments that say where the value goes.
Place = tuple[Callable[..., object], tuple[object, ...]]


@dataclass(frozen=True)
class Failed:
    """A value that could not be saved. One that was refused is kept, but not tried again."""

    value: Any
    reason: str
    was_refused: bool

    @property
    def text(self) -> str:
        parts = self.value.values() if isinstance(self.value, dict) else [self.value]
        return "\n".join(map(str, parts))


class Saves(QObject):
    """The saves of typed text. `failed` changes only on the database's lane."""

    settled = Signal()

    def __init__(self, owner: QObject, vault: Vault, lane: Lane) -> None:
        super().__init__(owner)
        self._vault, self._lane = vault, lane
        self.failed: dict[Place, Failed] = {}
        timer = QTimer(self, interval=_RETRY_MS)
        timer.timeout.connect(self.retry)
        timer.start()

    def keep(self, use_case: Callable[..., object], *args: Any) -> Job[None]:
        """Saves the last argument. A later value for the same place supersedes one that failed."""
        *where, value = args
        return self._run(partial(self._attempt, (use_case, tuple(where)), value))

    def retry(self) -> None:
        if self.failed:
            self._run(self.attempt_all)

    def give_up(self) -> Job[None]:
        return self._run(lambda: setattr(self, "failed", {}))

    def forget(self, row_ids: set[str]) -> None:
        """Drops what was typed for rows that have been erased. Call it on the lane."""
        self.failed = {p: f for p, f in self.failed.items() if not row_ids & {*p[1]}}

    def latest(self, stored: T, use_case: Callable[..., object], *where: object) -> T:
        """What a field is to show: the value that is still to be saved, or else the stored one."""
        failed = self.failed.get((use_case, where))
        return cast(T, failed.value) if failed else stored

    def attempt_all(self) -> None:
        """Tries each failed save again. Call it on the lane."""
        for place, failed in self.failed.items():
            if not failed.was_refused:
                self._attempt(place, failed.value)

    def require_saved(self, row_id: str) -> None:
        """Refuses while anything that was typed for this row is unsaved. Call it on the lane."""
        self.attempt_all()
        for (_, where), failed in self.failed.items():
            if row_id in where:
                raise Refusal(f"Some of what you typed here is not saved. {failed.reason}")

    def sealed(self) -> bytes:
        """What is unsaved, encrypted so that it can wait in memory while the vault is locked."""
        if not self.failed:
            return b""
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._vault.cipher().encrypt(nonce, pickle.dumps(self.failed), None)

    def take_back(self, sealed: bytes) -> bool:
        """Takes up what `sealed` gave before a lock. False if it belongs to another vault."""
        with suppress(InvalidTag):
            nonce, rest = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
            self.failed = pickle.loads(self._vault.cipher().decrypt(nonce, rest, None))
            self._run(self.attempt_all)
            return True
        return False

    def _run(self, work: Callable[[], None]) -> Job[None]:
        return self._lane.run(work).then(self, lambda _: self.settled.emit())

    def _attempt(self, place: Place, value: Any) -> None:
        # A new dict each time, since the window's thread may be reading the old one.
        (use_case, where), others = place, {p: f for p, f in self.failed.items() if p != place}
        try:
            self._vault.run(use_case, *where, value)
        except Exception as error:
            was_refused = isinstance(error, Refusal) and not isinstance(error, StorageFault)
            others[place] = Failed(value, plain_message(error), was_refused)
        self.failed = others
