"""A new write-up. The note and the proposals fill as the recap is typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.chart.clients import ClientView, client_view
from core.chart.sessions.record import AlreadyImported
from core.domain.dates import long_date
from core.domain.errors import Refusal, plain_message
from core.domain.turns import Span, Turn, has_speech
from core.domain.vocabulary import NOT_SCREENED
from core.workflows import write_up
from core.workflows.write_up import Step, Unsaved, WriteUp
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, boxed, column, on_key, row
from desktop.shared.widgets.fields import Tick
from desktop.shared.widgets.form import confirm
from desktop.shared.widgets.highlights import highlight, qt_length
from desktop.shared.widgets.keeper import Keeper
from desktop.sound.dictate_button import dictate
from desktop.sound.dictating import KEYS
from desktop.write_up.columns import NOTE_ADVICE, titled
from desktop.write_up.live_reading import LiveReading, Read
from desktop.write_up.note_list import NoteList
from desktop.write_up.proposals_panel import ProposalsPanel
from desktop.write_up.recording_page import RecordingPage
from desktop.write_up.session_input import SessionInput
from desktop.write_up.steps import Steps

_EMPTY = "Scores, homework, thoughts and the rest appear here as you type."
_HAS_SPEECH = "People speak in this text. Choose Save to say who is who."
_RESTORED = "This is what you had typed and not saved. Check its date."
_UNFINISHED = "This write-up was left unfinished. Save or discard it, then write up {day}."


class Composer(QWidget):
    # The session, and whether its note is to be signed next.
    saved = Signal(str, bool)
    closed = Signal()

    def __init__(
        self, backend: Backend, client_id: str, of: tuple[date, str] | None = None
    ) -> None:
        super().__init__()
        self._backend, self._client_id = backend, client_id
        self._steps, self._latest = Steps(), Read(())
        self._unread_because, self._day = "", date.today()
        self.input = SessionInput(self, backend, self._day)
        self._reading = LiveReading(self, backend, self.input.text.value)
        self._keeper = Keeper(
            self, backend, write_up.unsaved_key(client_id), client_id, write_up.has_words
        )
        self.note, self.proposals = NoteList(), ProposalsPanel(self._take, _EMPTY)
        self._problem, self._again = Label(kind="alert"), Tick("Save it again anyway")
        self._as_recap = Button("It is my own recap", self._save_as_recap)
        self._sign = Button("Save and sign", partial(self._save, sign=True), "primary")
        self.sound = RecordingPage(backend, client_id)
        self._dictate = Button("Dictate", partial(dictate, self.input.text, backend, client_id))
        self._record, self._keep = (
            Button("Record the session", self.sound.record),
            Button("Save", self._save),
        )
        self._dictate.setToolTip(KEYS)
        self._pages = QStackedWidget()
        self._lay_out()
        self._connect()
        self._keeper.watch({**self.input.fields, "steps": self._steps})
        self.sound.resume()
        job = backend.ask(client_view, client_id).then(self, self._begin)
        if of:
            # By then, any write-up that was left unfinished has come back.
            job.then(self, lambda _: self._turn_to(*of))

    @property
    def _has_words(self) -> bool:
        return (
            bool(self.input.text.value().strip()) or self.input.is_on_turns or self.sound.is_in_use
        )

    def _lay_out(self) -> None:
        columns = row(
            (titled("Your recap", self.input.text), 1),
            (titled("The note", self.note, Label(NOTE_ADVICE, "muted")), 1),
            (titled("For the record", self.proposals), 1),
            spacing=12,
        )
        self._pages.addWidget(boxed(columns))
        self._pages.addWidget(self.input.editor)
        self._pages.addWidget(self.sound)
        top = row(
            (self.input.heading(self._dictate, self._record), 1),
            self._again,
            self.input.back,
            self._as_recap,
            Button("Discard", self._discard),
            Button("Finish later", self._leave),
            self._keep,
            self._sign,
            spacing=6,
        )
        self.setLayout(column(top, self._problem, (self._pages, 1), self.input.left_out))
        self.setFocusProxy(self.input.text)
        self.setTabOrder(self.input.text, self.proposals.list)
        self.setTabOrder(self.proposals.list, self.note)
        self._problem.hide()
        self._again.hide()
        self._show_page()

    def _connect(self) -> None:
        self.input.text.on_edit(self._reading.touch)
        self.input.day.on_edit(self._preview)
        self.input.kind.on_edit(self._preview)
        self._keeper.restored.connect(lambda: self._backend.said.emit(_RESTORED))
        self.input.page_changed.connect(self._show_page)
        self.input.failed.connect(self._complain)
        self.input.sound_chosen.connect(lambda file: self.sound.import_file(file, self._day))
        self.sound.changed.connect(self._follow_the_sound)
        self.sound.transcribed.connect(self.input.show_spoken)
        self.sound.failed.connect(self._complain)
        self._reading.read.connect(self._take_reading)
        self._reading.failed.connect(self._complain)
        self.note.moved.connect(lambda move: self._take([move]))
        self.note.pointed.connect(self._point_at)
        self.proposals.pointed.connect(self._point_at)
        anywhere = Qt.ShortcutContext.WidgetWithChildrenShortcut
        on_key(self, "Ctrl+Return", self.proposals.confirm_the_rest, anywhere)
        on_key(self, "Ctrl+S", self._save, anywhere)
        on_key(self, "Escape", self._leave, anywhere)

    def _begin(self, client: ClientView) -> None:
        if client.details.suggestions:
            self._reading.use_models()
        if not self._reading.uses_models:
            why = (
                "get the reading models in Settings"
                if client.details.suggestions
                else "suggestions are off"
            )
            self._unread_because = f"{NOT_SCREENED}: {why}. Your labels alone sort the note."
        self._preview()

    def _turn_to(self, day: date, kind: str) -> None:
        """Sets the day and the kind of entry, unless words have been written for another."""
        if not self._has_words:
            self.input.day.set_value(day.isoformat())
            self.input.kind.set_value(kind)
        elif self.input.day.value() != day.isoformat():
            self._backend.said.emit(_UNFINISHED.format(day=long_date(day)))

    def _follow_the_sound(self) -> None:
        if recording := self.sound.recording:
            self._problem.hide()
            self.input.editor.listen_to(recording)
            if not self.input.is_on_turns:
                self.input.day.set_value(recording.day.isoformat())
        self._show_page()

    def _show_page(self) -> None:
        on_turns, has_sound = self.input.is_on_turns, self.sound.is_in_use
        self.setEnabled(True)
        self._pages.setCurrentIndex(1 if on_turns else 2 if has_sound else 0)
        for button in (self._sign, self._dictate, self._record, self.input.importer):
            button.setVisible(not (on_turns or has_sound))
        self._keep.setVisible(on_turns or not has_sound)
        self.input.back.setText("Back to the sound" if has_sound else "Back to the text")
        self.input.back.setVisible(on_turns)
        self._as_recap.setVisible(on_turns and not has_sound)

    def _unsaved(self, turns: tuple[Turn, ...]) -> Unsaved:
        day, kind, steps = self._day, self.input.kind.value(), self._steps
        sound = self.sound.recording.id if self.sound.recording else None
        return Unsaved(
            self._client_id, steps.session_id, day, kind, turns, tuple(steps.taken), sound
        )

    def _take_reading(self, read: Read) -> None:
        self._latest = read
        self._preview()

    def _preview(self) -> Job[WriteUp]:
        read = self._latest
        is_spoken = has_speech(read.turns)
        self.proposals.notice.say(_HAS_SPEECH if is_spoken else self._notice(read))
        # A date that is half typed must not stop the preview.
        with suppress(Refusal):
            self._day = self.input.day.day()
        unsaved = self._unsaved(() if is_spoken else read.turns)
        job = self._backend.rehearse(write_up.as_if_saved, unsaved, read.analysis)
        return job.then(self, self._show).otherwise(self, self._complain)

    def _notice(self, read: Read) -> str:
        if read.fault:
            return f"{NOT_SCREENED}. {read.fault}"
        is_waiting = read.turns and read.analysis is None
        return self._unread_because or ("Reading…" if is_waiting else "")

    def _show(self, shown: WriteUp) -> None:
        if not self._again.isVisible():
            self._problem.hide()
        self.note.show_note(shown.note, is_signed=False)
        self.proposals.show_proposals(shown)

    def _take(self, steps: Sequence[Step]) -> Job[WriteUp]:
        def take_back(_: BaseException) -> None:
            self._steps.change([step for step in self._steps.taken if step not in steps])

        self._steps.change([*self._steps.taken, *steps])
        return self._preview().otherwise(self, take_back)

    def _point_at(self, span: Span) -> None:
        """Highlights the span's words in the recap as it was typed.

        The text that was read has had its spaces tidied, so the words are looked for.
        """
        editor = self.input.text
        places = re.finditer(r"\s+".join(map(re.escape, span.quote.split())), editor.value())
        found = min(places, key=lambda place: abs(place.start() - span.start), default=None)
        selections = []
        if found:
            cursor = QTextCursor(editor.document())
            cursor.setPosition(qt_length(found.string[: found.start()]))
            cursor.setPosition(
                qt_length(found.string[: found.end()]), QTextCursor.MoveMode.KeepAnchor
            )
            selections.append(highlight(cursor, "caution_tint"))
        editor.setExtraSelections(selections)

    def _save(self, *, sign: bool = False) -> None:
        if not self._keep.isVisibleTo(self):
            return
        # Words typed from now on would be in neither the session nor the draft.
        self.setEnabled(False)
        self.input.settle(partial(self._save_turns, sign=sign))

    def _save_as_recap(self) -> None:
        try:
            self._save_turns(self.input.as_recap())
        except Refusal as refusal:
            self._complain(refusal)

    def _save_turns(self, turns: tuple[Turn, ...], *, sign: bool = False) -> None:
        """Saves the session, even if the clinician turns to another client meanwhile."""
        try:
            self._day = self.input.day.day()
        except Refusal as refusal:
            self._complain(refusal)
            return
        backend, unsaved, again = self._backend, self._unsaved(turns), self._again.isChecked()

        def store(read: Read) -> None:
            job = backend.change(write_up.save, unsaved, read.analysis, again=again)
            job.then(self, lambda session_id: self.saved.emit(session_id, sign))
            job.otherwise(self, self._complain)

        self._keeper.flush()
        self.setEnabled(False)
        # With nothing decided there is no need to wait for models that have not caught up.
        if unsaved.steps or sign or (self._latest.analysis and self._latest.turns == turns):
            self._reading.finish(turns).then(backend, store).otherwise(self, self._complain)
        else:
            store(Read(turns))

    def _complain(self, error: BaseException) -> None:
        self.setEnabled(True)
        self._problem.say(plain_message(error))
        self._again.setVisible(isinstance(error, AlreadyImported))

    def _leave(self) -> None:
        self._keeper.flush()
        self.closed.emit()

    def _discard(self) -> None:
        def discard() -> Job[None]:
            self.sound.discard()
            return self._keeper.discard().then(self, lambda _: self.closed.emit())

        if self._has_words:
            lost = (
                "The sound is deleted for good."
                if self.sound.is_in_use
                else "What you typed is lost."
            )
            confirm(self, "Discard this write-up", lost, "Discard", discard)
        else:
            discard()
