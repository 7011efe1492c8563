"""Shows the turns, and lets the user say who is who and correct the words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from core.chart.recordings import RecordingView
from core.domain.turns import Span, Turn, is_interpreter, speakers, with_roles
from core.domain.vocabulary import Role
from core.reading.speech.speakers import sample_of
from core.text.transcripts.reading import clean
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, column, on_key, row
from desktop.shared.widgets.fields import Choice, Lines
from desktop.shared.widgets.highlights import underline
from desktop.shared.widgets.lists import Table
from desktop.sound.by_ear import ByEar

_ROLES = {
    "": "Choose…",
    Role.CLIENT: "Client",
    Role.THERAPIST: "Therapist",
    Role.OTHER: "Someone else",
    Role.RECAP: "My own note",
}
_INTERPRETER = "interpreter"
_SPEAKER_ROLES = _ROLES | {_INTERPRETER: "Interpreter"}
_WHO = "Who is who?"
_WHOSE_CHART = "Who is who? Client is only the person whose chart this is."
_KEYS = {"C": Role.CLIENT, "T": Role.THERAPIST, "O": Role.OTHER}
_AS_JSON = TypeAdapter(list[Turn])


class TurnsEditor(QWidget):
    _edited = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._by_ear = ByEar(backend)
        self._recording: RecordingView | None = None
        self._doubts: Sequence[Span] = ()
        self.setAccessibleName("Turns")
        self._turns: list[Turn] = []
        self.speaker_roles: dict[str, Choice] = {}
        self._speakers = Scroller()
        self._speakers.setFixedWidth(190)
        self.table = Table("Turns", ("Role", "Speaker", "Words"), stretched=2)
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.table.verticalHeader().setDefaultSectionSize(28)
        self.table.setWordWrap(False)
        self.words = Lines(hint="The words of the chosen turn")
        buttons = [
            Button(f"{_ROLES[role]} ({key})", partial(self.give_role, role))
            for key, role in _KEYS.items()
        ]
        for key, role in _KEYS.items():
            on_key(self.table, key, partial(self.give_role, role))
        tools = row(
            Label("Chosen turns:", "muted", wrap=False),
            *buttons,
            STRETCH,
            Button("Split at the cursor", self._split),
        )
        self.setLayout(
            row(
                self._speakers,
                (column((self.table, 1), tools, self.words, self._by_ear), 1),
                spacing=12,
            )
        )
        self.table.currentCellChanged.connect(lambda *_: self._show_words())
        self.words.on_edit(self._take_words)
        self.table.cellClicked.connect(self._play)
        self._by_ear.doubted.connect(self._mark)
        self._by_ear.pointed.connect(self._point_at)

    def listen_to(self, recording: RecordingView | None) -> None:
        self._recording = recording
        self.show_turns(self._turns)

    def turns(self) -> list[Turn]:
        tidied = (replace(turn, text=clean(turn.text).strip()) for turn in self._turns)
        return [turn for turn in tidied if turn.text]

    def show_turns(self, turns: Sequence[Turn]) -> None:
        self._turns = list(turns)
        self.speaker_roles = {
            name: Choice(_SPEAKER_ROLES, name=f"Role of {name}") for name in speakers(turns)[:30]
        }
        for name, choice in self.speaker_roles.items():
            choice.activated.connect(partial(self._name_speaker, name))
        pairs = (
            column(row((Label(name), 1), self._sampler(name)), choice, spacing=2)
            for name, choice in self.speaker_roles.items()
        )
        advice = _WHOSE_CHART if len(self.speaker_roles) > 2 else _WHO
        if not self.speaker_roles:
            advice = "No speakers are named. Give each turn its role."
        self._speakers.show_parts(Label(advice, "strong"), *pairs)
        self._fill()

    def give_role(self, role: Role) -> None:
        rows = sorted({index.row() for index in self.table.selectedIndexes()})
        for index in rows:
            self._turns[index] = replace(self._turns[index], role=role)
        self._fill()
        if rows and rows[-1] + 1 < len(self._turns):
            self.table.setCurrentCell(rows[-1] + 1, 0)

    def value(self) -> str:
        return _AS_JSON.dump_json(self._turns).decode()

    def set_value(self, value: str) -> None:
        self.show_turns(_AS_JSON.validate_json(value))

    def on_edit(self, callback: Callable[[], object]) -> None:
        self._edited.connect(callback)

    def _sampler(self, name: str) -> QWidget | None:
        def play() -> None:
            if sample := sample_of(name, self._turns):
                self._by_ear.play(sample)

        if self._recording is None:
            return None
        button = Button("Listen", play, "link")
        button.setAccessibleName(f"Listen to {name}")
        return button

    def _play(self, index: int, _: int) -> None:
        self._by_ear.play(Span.cut(self._turns, index, 0, len(self._turns[index].text)))

    def _mark(self, doubts: Sequence[Span]) -> None:
        self._doubts = doubts
        self._underline()

    def _underline(self) -> None:
        own = (span for span in self._doubts if span.turn == self.table.currentRow())
        here = (span for span in own if self.words.value()[span.start : span.end] == span.quote)
        self.words.setExtraSelections(
            [underline(self.words.document(), s.start, s.end) for s in here]
        )

    def _point_at(self, span: Span) -> None:
        self.table.setCurrentCell(span.turn, 0)
        cursor = self.words.textCursor()
        cursor.setPosition(min(span.start, len(self.words.value())))
        cursor.setPosition(min(span.end, len(self.words.value())), cursor.MoveMode.KeepAnchor)
        self.words.setTextCursor(cursor)
        self.words.setFocus()

    def _name_speaker(self, name: str, _: int) -> None:
        if role := self.speaker_roles[name].value():
            relaying = [
                n for n, choice in self.speaker_roles.items() if choice.value() == _INTERPRETER
            ]
            named = {} if role == _INTERPRETER else {name: Role(role)}
            self._turns = with_roles(self._turns, named, relaying)
            self._fill()

    def _fill(self) -> None:
        self.table.fill(
            [
                [
                    (_ROLES[t.role], "ink") if t.role else ("Who?", "alert"),
                    (t.speaker, "muted"),
                    _line(t),
                ]
                for t in self._turns
            ]
        )
        for name, choice in self.speaker_roles.items():
            roles = {turn.role for turn in self._turns if turn.speaker == name}
            if choice.value() == _INTERPRETER or is_interpreter(name):
                choice.set_value(_INTERPRETER)
            else:
                choice.set_value((roles.pop() or "") if len(roles) == 1 else "")
        self._show_words()
        self._changed()

    def _changed(self) -> None:
        self._by_ear.follow(self._recording, list(self._turns))
        self._edited.emit()

    def _show_words(self) -> None:
        index = self.table.currentRow()
        self.words.blockSignals(True)
        self.words.set_value(self._turns[index].text if 0 <= index < len(self._turns) else "")
        self.words.blockSignals(False)
        self._underline()

    def _take_words(self) -> None:
        if (index := self.table.currentRow()) >= 0:
            self._turns[index] = replace(self._turns[index], text=self.words.value())
            self.table.setItem(index, 2, QTableWidgetItem(_line(self._turns[index])))
            self._changed()

    def _split(self) -> None:
        """Splits the chosen turn at the cursor, where the recording ran two people together."""
        cursor, index = self.words.textCursor(), self.table.currentRow()
        cursor.movePosition(cursor.MoveOperation.Start, cursor.MoveMode.KeepAnchor)
        cut = len(cursor.selectedText())
        if index >= 0 and 0 < cut < len((turn := self._turns[index]).text):
            self._turns[index : index + 1] = [
                replace(turn, text=turn.text[:cut]),
                replace(turn, speaker="", role=None, text=turn.text[cut:]),
            ]
            self._fill()


def _line(turn: Turn) -> str:
    return " ".join(turn.text[:300].split())
