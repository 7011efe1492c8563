"""Lets a guided session hear the room, so that the clinician need not type."""

from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.chart import recordings
from core.domain.heard import Heard, Phrase
from core.domain.vocabulary import Role
from core.reading.speech.room import Room
from core.reading.speech.transcriber import Transcriber
from core.vault.database import Db
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, row
from desktop.shared.widgets.fields import Lines
from desktop.sound.level import level_meter
from desktop.sound.listener import Listener
from models.errors import ModelError
from models.speech.values import Samples

# Seconds of silence after which a remark is over.
_PATIENCE = 1.0
_ADVICE = "Say whose the first words are, and it learns your voices. No sound is kept."


class Listening(QWidget):
    """A remark in a voice that it knows is entered. Others come to the box, one at a time."""

    said = Signal(object, str)

    def __init__(
        self, backend: Backend, client_id: str, box: Lines, is_rehearsal: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._backend, self._client_id, self._box = backend, client_id, box
        self._is_rehearsal, self._room, self._hint = is_rehearsal, Room(), ""
        self._in_the_box: Sequence[Phrase] = ()
        self._in_doubt: list[Phrase] = []
        self._transcriber = cache(
            lambda: Transcriber(backend.toolkit.ears(), self._hint, patience=_PATIENCE, voices=True)
        )
        self._listener = Listener(self, backend, self._read)
        self._button, self._advice = Button("Listen", self._toggle), Label(kind="muted")
        self._meter = level_meter(self._listener.microphone)
        self.setLayout(row(self._button, self._meter, (self._advice, 1)))
        self._listener.read.connect(self._take)
        # After the box has been cleared by hand, and not while it is being added as a turn.
        box.textChanged.connect(self._hand_on, Qt.ConnectionType.QueuedConnection)
        self._listener.failed.connect(backend.failed)
        self._listener.failed.connect(self._show)
        self._show()

    @property
    def is_at_rest(self) -> bool:
        return self._listener.is_at_rest

    @property
    def in_doubt(self) -> str:
        """The words that wait for their turn in the box."""
        return " ".join(phrase.text for phrase in self._in_doubt)

    def learn(self, role: Role) -> None:
        """The clinician has said whose the words in the box are."""
        self._room.learn(role, self._in_the_box)
        self._in_the_box = ()

    def stop(self) -> None:
        self._listener.stop()
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()

    def _toggle(self) -> None:
        backend, is_rehearsal = self._backend, self._is_rehearsal()

        def permitted(db: Db) -> str:
            backend.toolkit.store.speech()
            if not is_rehearsal:
                recordings.require_consent(db, self._client_id)
            return recordings.hint_about(db, self._client_id, dictated=False)

        if self._listener.microphone.is_on:
            self.stop()
        else:
            backend.ask(permitted).then(self, self._start)

    def _start(self, hint: str) -> None:
        self._hint = hint
        try:
            self._listener.start()
        except ModelError as error:
            self._backend.failed.emit(error)
        self._show()

    def _read(self, sound: Samples, is_last: bool) -> Heard:
        self._transcriber().add(sound)
        return self._transcriber().settle(all_of_it=is_last)

    def _take(self, heard: Heard) -> None:
        if heard.phrases:
            self._backend.spoken_to.emit()
            self._in_doubt += heard.phrases
            self._hand_on()

    def _hand_on(self) -> None:
        phrases, self._in_doubt = self._in_doubt, []
        for remark in self._room.remarks_in(phrases):
            if remark.role:
                self._room.learn(remark.role, remark.phrases)
                self.said.emit(remark.role, remark.text)
            else:
                self._in_doubt += remark.phrases
        if not self._box.value().strip():
            self._in_the_box, self._in_doubt = self._in_doubt[:1], self._in_doubt[1:]
            for phrase in self._in_the_box:
                self._box.set_value(phrase.text)
        self._show()

    def _show(self) -> None:
        is_on = self._listener.microphone.is_on
        self._button.setText("Stop listening" if is_on else "Listen")
        self._meter.setVisible(is_on)
        waiting = f"{len(self._in_doubt)} more to come to the box." if self._in_doubt else ""
        self._advice.setText(waiting or (_ADVICE if is_on else ""))
