"""Shows how a file of scores is understood, and lets the user change that before it is saved."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from core.chart.measures.catalogue import offered_instruments
from core.chart.measures.importing.cells import number_in
from core.chart.measures.importing.people import Whose
from core.chart.measures.importing.saving import Import, begin_import, finish_import
from core.chart.measures.importing.sittings import Cell, has_score
from core.chart.measures.importing.understanding import Choices, Line, ScoreFile, Understanding
from core.chart.measures.trends import Corrects
from core.domain.dates import counted, long_date
from core.domain.errors import Refusal
from core.domain.instruments import Instruments, Sitting
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, Scroller, column, row
from desktop.shared.widgets.fields import Tick, Ticks
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.pickers import pick_file
from desktop.shared.widgets.sheet_fields import ColumnMeanings, DateOrder

_TONES = {Whose.OURS: "ink", Whose.ANOTHER: "muted", Whose.UNSURE: "alert"}
_MOST_ROWS_SHOWN = 500


def import_scores(parent: QWidget, backend: Backend, client_id: str) -> None:
    def picked(file: Path) -> None:
        backend.ask(offered_instruments).then(parent, partial(read, file))

    def read(file: Path, instruments: Instruments) -> None:
        backend.chores.run(lambda: ScoreFile.read(file, instruments)).then(parent, begin)

    def begin(file: ScoreFile) -> None:
        job = backend.ask(begin_import, client_id, file)
        job.then(parent, partial(ScoreImport, parent, backend, client_id))

    pick_file(parent, "Import scores", "Scores (*.csv *.tsv *.xlsx)", picked)


class ScoreImport(Form):
    def __init__(self, parent: QWidget, backend: Backend, client_id: str, started: Import) -> None:
        super().__init__(parent, f"Import scores for {started.client.name}", width=1120)
        self._backend, self._client_id, self._started = backend, client_id, started
        self._choices = Choices()
        self._ready_to_save: tuple[Understanding, list[Sitting]] | None = None
        self._shown: list[Line] = []
        self._columns, self._people = ColumnMeanings(), Scroller()
        self._people.setFixedHeight(96)
        self._order = DateOrder()
        self._order.on_edit(lambda: self._choose(order=self._order.order()))
        self.rows = Table("Rows", ("Row", "Whose", "Date", "Scores"), stretched=3)
        self.rows.verticalHeader().setDefaultSectionSize(26)
        self.rows.setMinimumHeight(270)
        self._summary, self._correcting = (
            Label(kind="muted"),
            Tick("Replace the scores of those days"),
        )
        left = column(Label("Columns", "strong"), (self._columns, 1))
        right = column(
            Label("Tick this client", "strong"),
            self._people,
            (self.rows, 1),
            row(self._order, STRETCH, Button("Take or leave the chosen row", self._toggle_row)),
        )
        body = column((row((left, 4), (right, 5), spacing=16), 1), self._summary)
        self.offer("Import", self._save, self._correcting, body=(body, 1))
        self._correcting.hide()
        self._choose().then(self, lambda found: self._list_columns(found[0]))

    def complain(self, error: BaseException) -> None:
        if isinstance(error, Corrects):
            self._correcting.show()
        super().complain(error)

    def _choose(self, **changes: Any) -> Job[tuple[Understanding, list[Sitting] | Refusal]]:
        """Understands the file again, with these changes to the user's choices."""
        self._choices = replace(self._choices, **changes)
        understood = self._started.understood(self._choices)

        def work_out() -> tuple[Understanding, list[Sitting] | Refusal]:
            try:
                return understood, understood.sittings()
            except Refusal as refusal:
                return understood, refusal

        self._ready_to_save = None
        self.button.setEnabled(False)
        return self._backend.chores.run(work_out).then(self, lambda found: self._show(*found))

    def _show(self, understood: Understanding, found: list[Sitting] | Refusal) -> None:
        if understood.choices != self._started.understood(self._choices).choices:
            return  # A later choice is on its way.
        self._list_people(understood)
        self._list_rows(understood)
        self.problem.say(str(found) if isinstance(found, Refusal) else "")
        self._summary.say("" if isinstance(found, Refusal) else _summary(found))
        self._ready_to_save = None if isinstance(found, Refusal) else (understood, found)
        self.button.setEnabled(self._ready_to_save is not None)

    def _list_columns(self, understood: Understanding) -> None:
        def take(heading: str, meaning: str) -> None:
            self._choose(columns={**self._choices.columns, heading: meaning}, whose=None)

        self._columns.show_columns(understood.columns, understood.file.possible_meanings, take)

    def _list_people(self, understood: Understanding) -> None:
        first = sorted(understood.people.items(), key=lambda pair: pair[1] is Whose.ANOTHER)
        ours = "\n".join(person.label for person, whose in first if whose is Whose.OURS)
        ticks = Ticks({person.label: person.label for person, _ in first}, ours)
        ticks.setAccessibleName("This client")
        ticks.setFixedHeight(92)

        def take() -> None:
            self._choose(whose=ticks.value().splitlines())

        ticks.on_edit(take)
        is_unsure = Whose.UNSURE in understood.people.values()
        self._people.show_parts(
            row((ticks, 1), Button("Only those ticked", take) if is_unsure else None), spacing=0
        )

    def _list_rows(self, understood: Understanding) -> None:
        def cells(line: Line) -> list[str | tuple[str, str]]:
            whose = understood.people.get(line.person, Whose.ANOTHER)
            scores = [cell for cell in line.cells if has_score(cell)]
            given = _as_read(scores, understood.file.possible_meanings)
            is_taken = understood.is_taken(line)
            day = next((cell.day.removesuffix(" 00:00:00") for cell in line.cells), "")
            tone = _TONES[whose] if is_taken or whose is Whose.UNSURE else "muted"
            texts = (
                str(line.number),
                line.person.label,
                day,
                given if is_taken else f"Left out: {given or 'no score'}",
            )
            return [(text, tone) for text in texts]

        is_anothers = {p: whose is Whose.ANOTHER for p, whose in understood.people.items()}
        self._shown = sorted(understood.lines, key=lambda line: is_anothers.get(line.person, True))[
            :_MOST_ROWS_SHOWN
        ]
        self.rows.fill([cells(line) for line in self._shown])

    def _toggle_row(self) -> None:
        if (place := self.rows.currentRow()) >= 0:
            self._choose(
                skipped_rows=sorted({*self._choices.skipped_rows} ^ {self._shown[place].number})
            )

    def _save(self) -> Job[int]:
        assert self._ready_to_save is not None
        backend, correcting = self._backend, self._correcting.isChecked()
        job = backend.change(
            finish_import, self._client_id, *self._ready_to_save, correcting=correcting
        )
        return job.then(
            backend, lambda added: backend.said.emit(f"Added {counted(added, 'score')}.")
        )


def _summary(sittings: list[Sitting]) -> str:
    latest = "; ".join(f"{each.summary} on {long_date(each.day)}" for each in sittings[-2:])
    return f"{counted(len(sittings), 'score')} to import. The latest: {latest}."


def _as_read(cells: list[Cell], meanings: dict[str, str]) -> str:
    """Each score beside its meaning, with a run of items under the first one's."""
    runs = groupby(cells, key=lambda cell: cell.meaning.partition(".")[:2])
    return "; ".join(
        f"{meanings[run[0].meaning]}{'…' if run[1:] else ''} "
        + " ".join(cell.text if (n := number_in(cell.text)) is None else str(n) for cell in run)
        for run in ([*group] for _, group in runs)
    )
