"""The decisions taken in a write-up that is not yet saved."""

from collections.abc import Callable

from pydantic import TypeAdapter

from core.domain.ids import new_id
from core.workflows.write_up import Step

_AS_JSON = TypeAdapter(tuple[str, list[Step]])


class Steps:
    """The clinician's decisions so far, as a field that can be kept. The note's entries take their
    keys from the session's id, so that is kept with them."""

    def __init__(self) -> None:
        self.session_id, self.taken = new_id(), list[Step]()
        self._callbacks: list[Callable[[], object]] = []

    def value(self) -> str:
        return _AS_JSON.dump_json((self.session_id, self.taken)).decode() if self.taken else ""

    def set_value(self, value: str) -> None:
        self.session_id, self.taken = _AS_JSON.validate_json(value)

    def on_edit(self, callback: Callable[[], object]) -> None:
        self._callbacks.append(callback)

    def change(self, taken: list[Step]) -> None:
        self.taken = taken
        for callback in self._callbacks:
            callback()
