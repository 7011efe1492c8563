"""Reads a recap again each time that the typing pauses."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from core.domain.errors import plain_message
from core.domain.turns import Turn, has_speech
from core.reading.analysis import Analysis, analyse
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import SCREENING
from core.text.transcripts.reading import read_text
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from models.errors import Cancelled

_PAUSE_MS = 200


@dataclass(frozen=True)
class Read:
    """The turns of the typed text, and the models' analysis of them.

    There is no analysis of speech, nor while no model may read. `fault` says why one failed.
    """

    turns: tuple[Turn, ...]
    analysis: Analysis | None = None
    fault: str = ""


class LiveReading(QObject):
    """Reads the text at each pause in the typing. Unchanged sentences are not read twice."""

    read = Signal(Read)
    failed = Signal(object)

    def __init__(self, owner: QObject, backend: Backend, text: Callable[[], str]) -> None:
        super().__init__(owner)
        self._backend, self._text = backend, text
        self._toolkit: CachedToolkit | None = None
        self._busy = self._is_warm = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.setObjectName("pause")
        self._pause.timeout.connect(self._read)

    @property
    def uses_models(self) -> bool:
        return self._toolkit is not None

    def use_models(self) -> None:
        """Has the models read from now on, if installed. Only for a client who has agreed.

        They load while the first words are being typed.
        """
        if self._toolkit is None and self._backend.toolkit.store.can_read():
            self._toolkit = CachedToolkit(self._backend.toolkit)
            warming = self._backend.reading.run(
                lambda: self._backend.toolkit.warm_up("recaps", *SCREENING, writer=False)
            )
            warming.then(self, self._note_warm).otherwise(self, self._note_warm)

    def touch(self) -> None:
        self._pause.start()

    def finish(self, turns: tuple[Turn, ...]) -> Job[Read]:
        """The full reading, for text that is about to be saved."""
        toolkit = self._toolkit
        return self._backend.reading.run(lambda: _analysed(turns, toolkit))

    def _note_warm(self, _: object) -> None:
        self._is_warm = True
        self.touch()

    def _read(self) -> None:
        if self._busy:
            self.touch()
            return
        text, toolkit = self._text(), self._toolkit if self._is_warm else None
        # Until the models have loaded, labels alone fill the note.
        lane = self._backend.reading if toolkit else self._backend.chores
        self._busy = True
        job = lane.run(lambda: _analysed(_turns_in(text), toolkit))
        job.then(self, self._free).then(self, self.read.emit)
        job.otherwise(self, self._free).otherwise(self, self.failed.emit)

    def _free(self, _: object) -> None:
        self._busy = False


def _turns_in(text: str) -> tuple[Turn, ...]:
    return tuple(read_text(text).turns) if text.strip() else ()


def _analysed(turns: tuple[Turn, ...], toolkit: CachedToolkit | None) -> Read:
    if toolkit is None or not turns or has_speech(turns):
        return Read(turns)
    try:
        return Read(turns, analyse(turns, toolkit))
    except Cancelled:
        raise
    except Exception as error:
        # A model that fails must not keep the clinician from writing up by hand.
        return Read(turns, fault=plain_message(error))
