"""Shows whose each note in a folder is and of which day, and lets the user change that."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDialog, QTableWidgetItem, QWidget

from core.domain.dates import counted, long_date
from core.domain.errors import Refusal
from core.domain.vocabulary import ENTRY_KINDS, NOT_SCREENED
from core.text.written_dates import typed_day
from core.workflows.moving_in.notes.folder import NotesFolder
from core.workflows.moving_in.notes.review import Choices, Note, Records, Review
from core.workflows.moving_in.notes.saving import records_in, save_notes
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, on_key, row
from desktop.shared.widgets.fields import Choice, Line, Lines, Tick
from desktop.shared.widgets.form import Form, inform
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.pickers import pick_folder
from desktop.shared.widgets.progress_row import ProgressRow
from desktop.shared.widgets.sheet_fields import DateOrder
from models.errors import Cancelled

_TITLE = "Notes from a folder"
_ABOUT = (
    "Only ticked notes are saved. Choose several rows to tick them or set their client at once."
)
_NO_CLIENTS = "Each note is filed under a client, so add your clients or import their list first."
_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


def import_notes(parent: QWidget, backend: Backend) -> None:
    def begin(records: Records) -> None:
        if records.clients:
            pick_folder(parent, _TITLE, partial(_Reading, parent, backend, records))
        else:
            inform(parent, _TITLE, _NO_CLIENTS)

    backend.ask(records_in).then(parent, begin)


class _Reading(QDialog):
    """Shows the reading of the folder, which stops if this closes."""

    def __init__(self, parent: QWidget, backend: Backend, records: Records, folder: Path) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(_TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(520)
        progress = ProgressRow()
        self.setLayout(column(boxed(column(Label(_TITLE, "heading"), progress), 20)))
        progress.cancelled.connect(self.reject)

        def show(review: Review) -> None:
            self.accept()
            NoteImport(parent, backend, review)

        def fail(error: BaseException) -> None:
            self.reject()
            if not isinstance(error, Cancelled):
                backend.failed.emit(error)

        job = progress.run(
            backend.chores, lambda report: Review(NotesFolder.read(folder, report), records), fail
        )
        self.rejected.connect(job.then(self, show).cancel)
        self.open()


class _DeliberateChoice(Choice):
    """A choice that the mouse's wheel cannot change, as it would by accident while reading."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NoteImport(Form):
    def __init__(self, parent: QWidget, backend: Backend, review: Review) -> None:
        super().__init__(parent, _TITLE, _ABOUT, width=1280)
        self._backend, self._review, self._choices = backend, review, Choices()
        self._notes: list[Note] = []
        self._places: dict[str, int] = {}
        self._skipped = [*review.folder.skipped.items()]
        self.rows = Table("Notes", ("File", "Client", "Date", "Why"), stretched=3)
        self.rows.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.rows.verticalHeader().setDefaultSectionSize(26)
        self.rows.horizontalHeader().setMaximumSectionSize(290)
        self.rows.setWordWrap(False)
        self.rows.setMinimumHeight(400)
        self.rows.currentCellChanged.connect(lambda *_: self._show_chosen())
        self.rows.itemChanged.connect(self._take_tick)
        on_key(self.rows, "Space", self._tick_chosen)
        roster, order = review.roster, DateOrder()
        order.on_edit(lambda: self._choose(order=order.order()))
        clients = {"": "Choose the client…"} | {key: roster.label(key) for key in roster.clients}
        self._client = _DeliberateChoice(clients, name="Client")
        self._kind = _DeliberateChoice(ENTRY_KINDS, name="Kind of entry")
        self._client.activated.connect(lambda _: self._take_client())
        self._kind.activated.connect(lambda _: self._set("kinds", self._kind.value()))
        self._day = Line(hint="Date of the note")
        self._day.editingFinished.connect(self._take_day)
        self._why, self._summary = Label(), Label(kind="muted")
        self._text = Lines(hint="Text of the note", rows=None)
        self._text.setReadOnly(True)
        self._whole = Tick("Keep this file as one note")
        self._whole.clicked.connect(lambda _: self._take_whole())
        self._fields = boxed(column(self._client, row(self._day, self._kind), self._whole))
        side = boxed(column(self._why, self._fields, (self._text, 1)), width=360)
        tools = row(
            Button("Tick or untick the chosen (Space)", self._tick_chosen),
            STRETCH,
            Label("Dates", wrap=False),
            order,
        )
        body = row((column((self.rows, 1), tools), 1), side, spacing=16)
        self.offer("Import", self._save, body=(column((body, 1), self._summary), 1))
        # Enter ends the typing of a date, and must not save every note.
        self.button.setDefault(False)
        self._choose()

    @property
    def _current(self) -> Note | None:
        place = self.rows.currentRow()
        return self._notes[place] if 0 <= place < len(self._notes) else None

    @property
    def _chosen(self) -> list[Note]:
        places = (index.row() for index in self.rows.selectionModel().selectedRows())
        return [self._notes[place] for place in places if place < len(self._notes)]

    def _set(self, what: str, value: object, notes: list[Note] | None = None) -> None:
        keys = (note.key for note in notes or self._chosen)
        self._choose(**{what: {**getattr(self._choices, what), **dict.fromkeys(keys, value)}})

    def _take_client(self) -> None:
        if client_id := self._client.value():
            self._set("clients", client_id)

    def _take_day(self) -> None:
        if self._day.isModified() and (note := self._current):
            self._day.setModified(False)
            try:
                self._set("days", typed_day(self._day.value(), date.today()), [note])
            except Refusal as refusal:
                self.problem.say(str(refusal))

    def _take_whole(self) -> None:
        if note := self._current:
            self._choose(kept_whole=self._choices.kept_whole ^ {note.path})

    def _take_tick(self, item: QTableWidgetItem) -> None:
        self._set("ticks", item.checkState() is _STATES[True], [self._notes[item.row()]])

    def _tick_chosen(self) -> None:
        if notes := [note for note in self._chosen if note.can_be_ticked]:
            self._set("ticks", not all(note.is_ticked for note in notes), notes)
        elif any(not note.is_saved for note in self._chosen):
            self.problem.say("A note needs its client and a possible date before it is ticked.")

    def _choose(self, **changes: Any) -> None:
        self._choices = choices = replace(self._choices, **changes)
        self.button.setEnabled(False)
        job = self._backend.chores.run(partial(self._review.notes, choices))
        job.then(self, partial(self._show, choices))

    def _show(self, choices: Choices, notes: list[Note]) -> None:
        if choices is not self._choices:
            return  # A later choice is on its way.
        # Files with a doubt come first, and stay where they are once it is settled.
        for note in sorted(notes, key=lambda note: (not note.is_in_doubt, note.is_saved)):
            self._places.setdefault(note.path, len(self._places))
        current, is_recut = self._current, len(notes) != len(self._notes)
        self._notes = sorted(notes, key=lambda note: self._places[note.path])
        rows = [_cells(note, self._review.roster.label) for note in self._notes]
        rows += [[(str(path), "muted"), "", "", (why, "muted")] for path, why in self._skipped]
        self.rows.blockSignals(True)
        self.rows.fill(rows)
        for place, note in enumerate(self._notes):
            if (item := self.rows.item(place, 0)) is not None:
                item.setCheckState(_STATES[note.is_ticked])
                if not note.can_be_ticked:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        if current and is_recut:
            self.rows.setCurrentCell([note.path for note in self._notes].index(current.path), 0)
        self.rows.blockSignals(False)
        self.rows.resizeColumnToContents(0)
        self._show_chosen()
        self.problem.say("")
        self._summary.say(self._summed_up())
        self.button.setEnabled(any(note.is_ticked for note in notes))

    def _show_chosen(self) -> None:
        note = self._current
        self._fields.setVisible(note is not None)
        self._text.set_value(note.entry.text if note else "")
        if note is None:
            path, why = self._skipped[self.rows.currentRow() - len(self._notes)]
            self._why.setText(f"{path}\n{why}")
            return
        self._why.setText(f"{note.key}\n{note.why}.")
        self._client.set_value(note.client_id or "")
        self._day.set_value(long_date(note.day) if note.day else "")
        self._kind.set_value(note.kind)
        self._whole.setVisible(note.can_be_cut)
        self._whole.setChecked(note.path in self._choices.kept_whole)

    def _summed_up(self) -> str:
        ticked, clients = (
            [note for note in self._notes if note.is_ticked],
            self._review.roster.clients,
        )
        counts = {
            "In doubt, and not ticked": sum(n.is_in_doubt and not n.is_ticked for n in self._notes),
            "Already saved": sum(note.is_saved for note in self._notes),
            "Files not read, listed last": len(self._skipped),
            f"{NOT_SCREENED}, as the client has not agreed": sum(
                not clients[note.client_id].suggestions for note in ticked if note.client_id
            ),
        }
        rest = (f"{what}: {count}" for what, count in counts.items() if count)
        return " · ".join([f"{counted(len(ticked), 'note')} to import", *rest])

    def _save(self) -> Job[int]:
        backend = self._backend
        job = backend.change(save_notes, self._notes)
        return job.then(
            backend, lambda added: backend.said.emit(f"Added {counted(added, 'note')}.")
        )


def _cells(note: Note, label: Callable[[str], str]) -> list[str | tuple[str, str]]:
    tone = "caution" if note.is_in_doubt else "muted"
    found = "ink" if note.is_ticked else tone
    kind = f", {ENTRY_KINDS[note.kind].lower()}" if note.kind else ""
    return [
        (note.key, "muted"),
        (label(note.client_id), found) if note.client_id else ("Whose?", tone),
        (long_date(note.day) + kind, found) if note.day else ("When?", tone),
        (note.why, tone),
    ]
