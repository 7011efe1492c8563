"""Shows the clients in a spreadsheet as they will be saved, and lets the user change that."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from core.domain.dates import appointment_time, counted, long_date
from core.domain.errors import Refusal
from core.workflows.moving_in.clients.columns import MEANINGS, ClientFile
from core.workflows.moving_in.clients.plan import Answer, Choices, Fate, Line, Plan, Present
from core.workflows.moving_in.clients.saving import Saved, present_in, save_clients
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, captioned, column, row
from desktop.shared.widgets.fields import Choice, Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.pickers import pick_file
from desktop.shared.widgets.sheet_fields import ColumnMeanings, DateOrder

_AGREEMENT = {"": "Choose…", "on": "Yes, they have all agreed", "off": "No, or not yet asked"}
_ANSWERS = {
    Answer.SAME: "The same person",
    Answer.SOMEONE_ELSE: "Someone else",
    Answer.SKIP: "Leave this row out",
}
_TONES = {Fate.ASK: "alert", Fate.NEW: "ink", Fate.ADDS: "ink"}
_TEXTS = "pronouns phone address diagnoses medication doctor emergency_contact".split()
_MOST_NAMED = 12


def import_clients(parent: QWidget, backend: Backend) -> None:
    def read(file: Path) -> None:
        backend.chores.run(lambda: ClientFile.read(file)).then(parent, begin)

    def begin(file: ClientFile) -> None:
        backend.ask(present_in).then(parent, partial(ClientImport, parent, backend, file))

    pick_file(parent, "Clients from a spreadsheet", "Spreadsheets (*.csv *.tsv *.xlsx)", read)


class ClientImport(Form):
    def __init__(
        self, parent: QWidget, backend: Backend, file: ClientFile, present: Present
    ) -> None:
        super().__init__(parent, "Clients from a spreadsheet", width=1240)
        self._backend, self._file, self._present = backend, file, present
        self._choices = Choices()
        self._plan: Plan | None = None
        self._lines: list[Line] = []
        self._places: dict[str, int] = {}
        columns, order = ColumnMeanings(), DateOrder()
        columns.setFixedWidth(380)
        columns.show_columns(file.guessed, MEANINGS, self._take_column)
        order.on_edit(lambda: self._choose(order=order.order()))
        self._agreed = Choice(_AGREEMENT, name="Suggestions agreed")
        self._agreed.setFixedWidth(210)
        self._agreed.on_edit(self._take_agreement)
        self._skipping = Tick("Leave out the cells that cannot be read")
        self._skipping.on_edit(lambda: self._choose(skips_bad_cells=self._skipping.isChecked()))
        headings = ("Row", "Name", "Born", "Number", "Import", "Remarks")
        self.rows = Table("Clients in the file", headings, stretched=5)
        self.rows.verticalHeader().setDefaultSectionSize(26)
        self.rows.horizontalHeader().setMaximumSectionSize(190)
        self.rows.setWordWrap(False)
        self.rows.setMinimumHeight(250)
        self.rows.currentCellChanged.connect(lambda *_: self._show_chosen())
        self._chosen, self._summary = Scroller(), Label(kind="muted")
        self._chosen.setFixedHeight(125)
        self._buttons = {a: Button(text, partial(self._answer, a)) for a, text in _ANSWERS.items()}
        self._remarks = Label()
        about = row((self._remarks, 1), *self._buttons.values())
        right = column((self.rows, 1), about, self._chosen)
        questions = row(
            Label("Suggestions agreed, where the file does not say", wrap=False),
            self._agreed,
            STRETCH,
            Label("Dates", wrap=False),
            order,
        )
        body = column((row(columns, (right, 1), spacing=16), 1), questions, self._summary)
        self.offer("Import", self._save, self._skipping, body=(body, 1))
        self._skipping.hide()
        self._choose()

    def _take_column(self, heading: str, meaning: str) -> None:
        # With other columns a row may be another person, so only what was left out stays so.
        skipped = {p: a for p, a in self._choices.answers.items() if a is Answer.SKIP}
        self._choose(columns={**self._choices.columns, heading: meaning}, answers=skipped)

    def _take_agreement(self) -> None:
        self._choose(suggestions={"on": True, "off": False}.get(self._agreed.value()))

    def _answer(self, answer: Answer) -> None:
        """Gives the answer for the chosen row or, if it has been given, takes it back."""
        answers, place = (
            dict(self._choices.answers),
            self._lines[self.rows.currentRow()].listing.place,
        )
        if answers.pop(place, None) is not answer or answer is not Answer.SKIP:
            answers[place] = answer
        self._choose(answers=answers)

    def _choose(self, **changes: Any) -> None:
        self._choices, self._plan = replace(self._choices, **changes), None
        self.button.setEnabled(False)
        plan = partial(Plan, self._file, self._present, self._choices)
        self._backend.chores.run(plan).then(self, self._show).otherwise(self, self.complain)

    def _show(self, plan: Plan) -> None:
        if plan.choices is not self._choices:
            return  # A later choice is on its way.
        # Rows that need the user come first, and stay where they are once answered.
        for line in plan.lines:
            if line.fate is Fate.ASK or line.listing.bad_cells:
                self._places.setdefault(line.listing.place, len(self._places))
        last = len(self._places)
        self._lines = sorted(
            plan.lines, key=lambda each: self._places.get(each.listing.place, last)
        )
        self.rows.fill([_cells(line) for line in self._lines])
        self._show_chosen()
        self._summary.say(_summary(plan))
        self._skipping.setVisible(bool(plan.with_bad_cells))
        try:
            plan.require_settled()
        except Refusal as doubt:
            self.problem.say(str(doubt))
        else:
            self.problem.say("")
            self._plan = plan
            self.button.setEnabled(bool(plan.changes))

    def _show_chosen(self) -> None:
        if not 0 <= self.rows.currentRow() < len(self._lines):
            return
        line = self._lines[self.rows.currentRow()]
        is_skipped = self._choices.answers.get(line.listing.place) is Answer.SKIP
        for answer, button in self._buttons.items():
            button.setVisible(answer is Answer.SKIP or answer in line.answers)
        self._buttons[Answer.SKIP].setText("Take this row" if is_skipped else _ANSWERS[Answer.SKIP])
        self._remarks.setText(_remarks(line))
        shown = [*_details(line).items()]
        halves = (shown[: (len(shown) + 1) // 2], shown[(len(shown) + 1) // 2 :])
        columns = ((column(captioned(dict(half)), STRETCH), 1) for half in halves)
        self._chosen.show_parts(row(*columns, spacing=16))

    def _save(self) -> Job[Saved]:
        assert self._plan is not None
        backend = self._backend
        job = backend.change(save_clients, self._plan)
        return job.then(backend, lambda saved: backend.said.emit(_told(saved)))


def _cells(line: Line) -> list[str | tuple[str, str]]:
    details, tone = line.listing.details, _TONES.get(line.fate, "muted")
    plain = "muted" if tone == "muted" else "ink"
    return [
        (line.listing.place, "muted"),
        (details.name, plain),
        (long_date(details.birth_date) if details.birth_date else "", plain),
        (details.record_number, plain),
        (line.fate, tone),
        (_remarks(line), _remark_tone(line)),
    ]


def _remarks(line: Line) -> str:
    return " ".join(each if each.endswith("?") else f"{each}." for each in line.remarks)


def _remark_tone(line: Line) -> str:
    return "caution" if line.fate is Fate.ASK or line.listing.bad_cells or line.differs else "muted"


def _details(line: Line) -> dict[str, str]:
    details, agreed = line.listing.details, line.listing.suggestions
    booked = details.next_appointment
    scores = (f"{each.summary} on {long_date(each.day)}" for each in line.listing.sittings)
    shown = {MEANINGS[name]: getattr(details, name) for name in _TEXTS} | {
        "Goals": "; ".join(details.goals),
        "Next appointment": appointment_time(booked) if booked else "",
        "Suggestions": "" if agreed is None else "Agreed" if agreed else "No",
        "Supervision": "Agreed" if details.sharing else "",
        "Scores": "; ".join(scores),
    }
    return {caption: text for caption, text in shown.items() if text}


def _summary(plan: Plan) -> str:
    fates, left_out = Counter(line.fate for line in plan.lines), plan.left_out
    counts = " · ".join(f"{fate}: {fates[fate]}" for fate in Fate if fates[fate])
    more = f", and {len(left_out) - _MOST_NAMED} more" if left_out[_MOST_NAMED:] else ""
    unused = f" Not imported: {', '.join(left_out[:_MOST_NAMED])}{more}." if left_out else ""
    return f"{counts}.{unused}"


def _told(saved: Saved) -> str:
    scores = f" and {counted(saved.scores, 'score')}" if saved.scores else ""
    others = f", and added to {counted(saved.updated, 'other')}" if saved.updated else ""
    return f"Added {counted(saved.added, 'client')}{scores}{others}."
