"""Types or imports a session, or corrects one."""

from datetime import date
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.sessions.corrections import correct_session
from core.sessions.detail import SessionDetail
from core.sessions.record import AlreadyImported, add_session
from core.transcripts.formats import text_of
from core.transcripts.reading import Reading, as_recap, read_text
from core.transcripts.turns import Turn
from core.vocabulary import Role
from desktop.backend import Backend
from desktop.lanes import Job
from desktop.sessions.turns_editor import TurnsEditor
from desktop.widgets.basics import STRETCH, Button, Label, boxed, column, row
from desktop.widgets.fields import Day, Lines, Tick
from desktop.widgets.kept_form import KeptForm
from desktop.widgets.pickers import pick_file

_FILES = "Transcripts (*.txt *.md *.docx *.rtf *.vtt *.srt *.json)"
_HINT = "Type a recap in your own words, or paste a transcript."


class SessionForm(KeptForm):
    """The text comes first. If people speak in it, their turns are shown before it is saved."""

    saved = Signal(str)

    def __init__(
        self, parent: QWidget, backend: Backend, client_id: str, old: SessionDetail | None = None
    ) -> None:
        title, subject = ("Correct the session", old.summary.id) if old else ("New session", None)
        super().__init__(parent, backend, title, client_id=client_id, subject=subject, width=980)
        self.client_id, self._old = client_id, old
        self.day = Day(old.summary.day if old else date.today())
        self.day.setAccessibleName("Date")
        self.missed = Tick("Missed", bool(old and old.summary.missed))
        self.text, self.editor = Lines(hint=_HINT, rows=None), TurnsEditor()
        self.fields |= {
            "day": self.day,
            "missed": self.missed,
            "text": self.text,
            "turns": self.editor,
        }
        self._set_aside = Label(kind="muted")
        self._pages = QStackedWidget()
        self._pages.setMinimumHeight(410)
        self._pages.addWidget(self.text)
        self._pages.addWidget(boxed(column((self.editor, 1), self._set_aside)))
        self._import = Button(
            "Import a file…", lambda: pick_file(self, "Import", _FILES, self.import_file)
        )
        self._back = Button("Back to the text", lambda: self.editor.show_turns([]))
        self._as_recap = Button("It is my own recap", self._save_as_recap)
        self.again = Tick("Save it again anyway")
        top = row(
            Label("Date", wrap=False), self.day, self.missed, STRETCH, self._import, spacing=12
        )
        body = column(top, (self._pages, 1), spacing=10)
        self._spoken = bool(old and _has_speech(old.turns))
        if old and self._spoken:
            self.editor.show_turns(old.turns)
        elif old:
            self.text.set_value("\n\n".join(turn.text for turn in old.turns))
        self.offer("Save", self._go_on, self._back, self._as_recap, self.again, body=(body, 1))
        self.again.hide()
        self.editor.on_edit(self._show_page)
        self._show_page()
        (self.editor.table if self._spoken else self.text).setFocus()

    def import_file(self, file: Path) -> None:
        def read() -> tuple[str, Reading]:
            return (text := text_of(file)), read_text(text)

        def show(result: tuple[str, Reading]) -> None:
            typed = self.text.value().strip()
            self.text.set_value(f"{typed}\n\n{result[0]}" if typed else result[0])
            if typed:
                # What was already typed must not be lost, and is not part of the file's layout.
                self._show_turns(Reading([*as_recap(typed), *result[1].turns], result[1].set_aside))
            elif _has_speech(result[1].turns):
                self._show_turns(result[1])

        self.problem.hide()
        self.backend.reading.run(read).then(self, show).otherwise(self, self.complain)

    def complain(self, error: BaseException) -> None:
        super().complain(error)
        self.again.setVisible(isinstance(error, AlreadyImported))

    def _show_page(self) -> None:
        on_turns = self.editor.table.rowCount() > 0
        self._pages.setCurrentIndex(on_turns)
        self._import.setVisible(not on_turns)
        for button in (self._back, self._as_recap):
            button.setVisible(on_turns and not self._spoken)

    def _go_on(self) -> Job[Any] | None:
        if self._pages.currentIndex():
            return self._save(self.editor.turns())
        if not (text := self.text.value()).strip():
            return self._save([])
        if self._old and text == "\n\n".join(turn.text for turn in self._old.turns):
            return self._save(list(self._old.turns))
        self.wait_for(self.backend.reading.run(lambda: read_text(text)), self._read)
        return None

    def _read(self, reading: Reading) -> None:
        if _has_speech(reading.turns):
            self._show_turns(reading)
        else:
            self.submit(lambda: self._save(reading.turns))

    def _show_turns(self, reading: Reading) -> None:
        self.editor.show_turns(reading.turns)
        left_out = " / ".join(reading.set_aside)
        self._set_aside.say(
            f"Left out as not speech: {left_out[:400]}{'…' * (len(left_out) > 400)}"
            * bool(left_out)
        )

    def _save_as_recap(self) -> None:
        self.submit(lambda: self._save(as_recap(self.text.value())))

    def _save(self, turns: list[Turn]) -> Job[Any]:
        day, missed = self.day.day(), self.missed.isChecked()
        if self._old:
            return self.backend.change(
                correct_session, self._old.summary.id, day, turns, missed=missed
            )
        job = self.backend.change(
            add_session, self.client_id, day, turns, missed=missed, again=self.again.isChecked()
        )
        return job.then(self, self.saved.emit)


def _has_speech(turns: list[Turn] | tuple[Turn, ...]) -> bool:
    return any(turn.role is not Role.RECAP for turn in turns)
