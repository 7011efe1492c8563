"""A session's date, kind and text, as they are typed, imported or corrected."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLayout, QWidget

from core.domain.sound import SUFFIXES, is_sound
from core.domain.turns import Turn, has_speech, with_left_out, without_left_out
from core.domain.vocabulary import ENTRY_KINDS
from core.text.transcripts.formats import page_of
from core.text.transcripts.reading import Reading, as_recap, clean, read_page, read_text
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Field, Lines
from desktop.shared.widgets.pickers import pick_file
from desktop.write_up.turns_editor import TurnsEditor

_TEXTS = "*.txt *.md *.docx *.rtf *.vtt *.srt *.sbv *.json *.csv *.tsv"
_FILES = f"Transcripts and sound ({_TEXTS} *{' *'.join(SUFFIXES)})"
_HINT = "Type a recap in your own words, or paste a transcript."
_LEFT_OUT = (
    "Left out of the note as not speech. It is kept with the session, and screened for risk."
)


class SessionInput(QObject):
    """The fields for a session's date, kind and text, and the editor of its turns.

    The text comes first. If people speak in it, their turns are shown before it is saved. Its owner
    lays out `heading` and `left_out`, and shows `text` or `editor` as `is_on_turns` says.
    """

    page_changed = Signal()
    failed = Signal(object)
    sound_chosen = Signal(object)

    def __init__(self, owner: QWidget, backend: Backend, day: date, kind: str = "") -> None:
        super().__init__(owner)
        self._backend = backend
        self.day, self.kind = Day(day), Choice(ENTRY_KINDS, kind, "Kind of entry")
        self.text, self.editor = Lines(hint=_HINT, rows=None), TurnsEditor(backend)
        self._left_out = Lines(hint="Left out", rows=2)
        self.fields: dict[str, Field] = {
            "day": self.day,
            "kind": self.kind,
            "text": self.text,
            "turns": self.editor,
            "left out": self._left_out,
        }
        self.left_out = boxed(column(Label(_LEFT_OUT, "muted"), self._left_out, spacing=2))
        self.left_out.hide()
        self._left_out.on_edit(lambda: self.left_out.setVisible(bool(self._left_out.value())))
        self.importer = Button(
            "Import a file…", lambda: pick_file(owner, "Import", _FILES, self.import_file)
        )
        self.back = Button("Back to the text", lambda: self.editor.show_turns([]))
        self._was_recap: Sequence[Turn] = ()
        self.editor.on_edit(self._turn_page)

    @property
    def is_on_turns(self) -> bool:
        return self.editor.table.rowCount() > 0

    def heading(self, *more: QWidget) -> QLayout:
        return row(
            Label("Date", wrap=False),
            self.day,
            self.kind,
            self.importer,
            *more,
            STRETCH,
            spacing=10,
        )

    def show_saved(self, turns: Sequence[Turn]) -> None:
        kept = without_left_out(turns)
        self._leave_out(turn.text for turn in turns[len(kept) :])
        if has_speech(kept):
            self.editor.show_turns(kept)
        else:
            self._was_recap = kept
            self.text.set_value(_joined(kept))

    def settle(self, then: Callable[[tuple[Turn, ...]], object]) -> None:
        """Gives the turns to save, unless it must first ask who is who."""
        text = self.text.value()
        if self.is_on_turns:
            then(self._whole(self.editor.turns()))
        elif not text.strip() or text == _joined(self._was_recap):
            then(self._whole(self._was_recap if text.strip() else ()))
        else:

            def go_on(reading: Reading) -> None:
                if has_speech(reading.turns):
                    self._show_turns(reading)
                else:
                    then(self._whole(reading.turns))

            self._backend.chores.run(lambda: read_text(text)).then(self, go_on).otherwise(
                self, self.failed.emit
            )

    def as_recap(self) -> tuple[Turn, ...]:
        """All of the text as the clinician's own note, with only what the text lacks left out."""
        text = " ".join(self.text.value().split())
        lacking = [line for line in self._left_out.value().splitlines() if line not in text]
        return tuple(with_left_out(as_recap(self.text.value()), lacking))

    def import_file(self, file: Path) -> None:
        def read() -> tuple[str, Reading]:
            return (page := page_of(file)).text, read_page(page)

        def show(result: tuple[str, Reading]) -> None:
            (text, reading), typed = result, self.text.value().strip()
            self.text.set_value(f"{typed}\n\n{text}" if typed else text)
            self._leave_out(reading.left_out)
            if has_speech(reading.turns):
                # What was already typed must not be lost, and is not part of the file's layout.
                self.editor.show_turns([*as_recap(typed), *reading.turns])

        if is_sound(file):
            self.sound_chosen.emit(file)
        else:
            self._backend.chores.run(read).then(self, show).otherwise(self, self.failed.emit)

    def show_spoken(self, turns: Sequence[Turn]) -> None:
        """Shows the turns, after whatever has been typed."""
        self.editor.show_turns([*as_recap(self.text.value().strip()), *turns])

    def _show_turns(self, reading: Reading) -> None:
        self.editor.show_turns(reading.turns)
        self._leave_out(reading.left_out)

    def _leave_out(self, lines: Iterable[str]) -> None:
        listed = dict.fromkeys([*self._left_out.value().splitlines(), *lines])
        self._left_out.set_value("\n".join(listed))

    def _whole(self, turns: Sequence[Turn]) -> tuple[Turn, ...]:
        return tuple(with_left_out(turns, [clean(self._left_out.value())]))

    def _turn_page(self) -> None:
        self.importer.setVisible(not self.is_on_turns)
        self.page_changed.emit()


def _joined(turns: Sequence[Turn]) -> str:
    return "\n\n".join(turn.text for turn in turns)
