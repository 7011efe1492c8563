"""A session's date, kind and text, as they are typed, imported or corrected."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLayout, QWidget

from core.domain.turns import Turn, has_speech
from core.domain.vocabulary import ENTRY_KINDS
from core.text.transcripts.formats import text_of
from core.text.transcripts.reading import Reading, as_recap, read_text
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, row
from desktop.shared.widgets.fields import Choice, Day, Field, Lines
from desktop.shared.widgets.pickers import pick_file
from desktop.write_up.turns_editor import TurnsEditor

_FILES = "Transcripts (*.txt *.md *.docx *.rtf *.vtt *.srt *.json)"
_HINT = "Type a recap in your own words, or paste a transcript."
_MOST_SET_ASIDE = 400


class SessionInput(QObject):
    """The fields for a session's date, kind and text, and the editor of its turns.

    The text comes first. If people speak in it, their turns are shown before it is saved. Its owner
    lays out `heading`, and shows `text` or `turns_page` as `is_on_turns` says.
    """

    page_changed = Signal()
    failed = Signal(object)

    def __init__(self, owner: QWidget, backend: Backend, day: date, kind: str = "") -> None:
        super().__init__(owner)
        self._backend = backend
        self.day, self.kind = Day(day), Choice(ENTRY_KINDS, kind, "Kind of entry")
        self.day.setAccessibleName("Date")
        self.text, self.editor = Lines(hint=_HINT, rows=None), TurnsEditor()
        self.fields: dict[str, Field] = {
            "day": self.day,
            "kind": self.kind,
            "text": self.text,
            "turns": self.editor,
        }
        self._set_aside = Label(kind="muted")
        self.turns_page = boxed(column((self.editor, 1), self._set_aside))
        self._import = Button(
            "Import a file…", lambda: pick_file(owner, "Import", _FILES, self.import_file)
        )
        self.back = Button("Back to the text", lambda: self.editor.show_turns([]))
        self._was_recap: Sequence[Turn] = ()
        self.editor.on_edit(self._turn_page)

    @property
    def is_on_turns(self) -> bool:
        return self.editor.table.rowCount() > 0

    def heading(self) -> QLayout:
        return row(
            Label("Date", wrap=False), self.day, self.kind, self._import, STRETCH, spacing=10
        )

    def show_saved(self, turns: Sequence[Turn]) -> None:
        if has_speech(turns):
            self.editor.show_turns(turns)
        else:
            self._was_recap = turns
            self.text.set_value(_joined(turns))

    def settle(self, then: Callable[[tuple[Turn, ...]], object]) -> None:
        """Gives the turns to save, unless it must first ask who is who."""
        text = self.text.value()
        if self.is_on_turns:
            then(tuple(self.editor.turns()))
        elif not text.strip() or text == _joined(self._was_recap):
            then(tuple(self._was_recap) if text.strip() else ())
        else:

            def go_on(reading: Reading) -> None:
                if has_speech(reading.turns):
                    self._show_turns(reading)
                else:
                    then(tuple(reading.turns))

            self._backend.chores.run(lambda: read_text(text)).then(self, go_on).otherwise(
                self, self.failed.emit
            )

    def as_recap(self) -> tuple[Turn, ...]:
        return tuple(as_recap(self.text.value()))

    def import_file(self, file: Path) -> None:
        def read() -> tuple[str, Reading]:
            return (text := text_of(file)), read_text(text)

        def show(result: tuple[str, Reading]) -> None:
            (text, reading), typed = result, self.text.value().strip()
            self.text.set_value(f"{typed}\n\n{text}" if typed else text)
            if has_speech(reading.turns):
                # What was already typed must not be lost, and is not part of the file's layout.
                self._show_turns(Reading([*as_recap(typed), *reading.turns], reading.set_aside))

        self._backend.chores.run(read).then(self, show).otherwise(self, self.failed.emit)

    def _show_turns(self, reading: Reading) -> None:
        self.editor.show_turns(reading.turns)
        left_out = " / ".join(reading.set_aside)
        if len(left_out) > _MOST_SET_ASIDE:
            left_out = f"{left_out[:_MOST_SET_ASIDE]}…"
        self._set_aside.say(f"Left out as not speech: {left_out}" if left_out else "")

    def _turn_page(self) -> None:
        self._import.setVisible(not self.is_on_turns)
        self.page_changed.emit()


def _joined(turns: Sequence[Turn]) -> str:
    return "\n\n".join(turn.text for turn in turns)
