"""Entering scores, and importing PHQ-9 and GAD-7 scores."""

from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.chart.clients import ClientView, client_view
from core.chart.measures.importing import Imported, read_scores
from core.chart.measures.trends import add_sittings
from core.domain.dates import counted
from core.domain.errors import Refusal
from core.domain.instruments import ANSWERS, CREDIT, INSTRUMENTS, QUESTION, score
from core.text.sheets import AmbiguousDates
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Label, boxed, column, row
from desktop.shared.widgets.fields import Choice, Day, Line
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.pickers import pick_file

_TOTAL_ONLY = "Enter the total above. The items of this questionnaire are not kept."
_ANSWERS = {"": "Blank"} | {
    str(value): f"{value}  {answer}" for value, answer in enumerate(ANSWERS)
}


class ScoreForm(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, client_id: str) -> None:
        super().__init__(parent, backend, "Add a score", client_id=client_id, width=880)
        self.client_id = client_id
        self.instrument = Choice(
            {key: each.name for key, each in INSTRUMENTS.items()}, name="Questionnaire"
        )
        self.day, self.total = Day(date.today()), Line(hint="Or just the total")
        self.day.setAccessibleName("Date")
        self.fields |= {"instrument": self.instrument, "day": self.day, "total": self.total}
        self.items = {
            key: [Choice(_ANSWERS, name=item) for item in each.items]
            for key, each in INSTRUMENTS.items()
        }
        pages = QStackedWidget()
        for key, choices in self.items.items():
            self.fields |= {f"{key}.{number}": choice for number, choice in enumerate(choices)}
            for choice in choices:
                choice.setFixedWidth(215)
            rows = (
                row((Label(f"{n}. {c.accessibleName()}"), 1), c)
                for n, c in enumerate(choices, start=1)
            )
            parts = (
                [Label(QUESTION, "strong"), *rows, Label(CREDIT, "muted")]
                if choices
                else [Label(_TOTAL_ONLY, "muted")]
            )
            pages.addWidget(boxed(column(*parts, STRETCH, spacing=5)))
        self.instrument.on_edit(lambda: pages.setCurrentIndex(self.instrument.currentIndex()))
        pages.setMinimumHeight(400)
        self._asked_for_item_nine = False
        top = row(self.instrument, self.day, self.total, STRETCH)
        self.offer(
            "Save",
            self._save,
            body=column(top, pages),
        )

    def _save(self) -> Job[int]:
        key = self.instrument.value()
        answers = [int(choice.value()) if choice.value() else None for choice in self.items[key]]
        sitting = score(key, self.day.day(), answers, self.total.number("The total"))
        if (
            INSTRUMENTS[key].risk_item
            and sitting.risk_answer is None
            and not self._asked_for_item_nine
        ):
            self._asked_for_item_nine = True
            raise Refusal(
                "What was the answer to item 9? Save again to record that it was left blank."
            )
        return self.backend.change(add_sittings, self.client_id, [sitting])


def import_scores(parent: QWidget, backend: Backend, client_id: str) -> None:
    def store(imported: Imported) -> None:
        others = imported.rows_for_others
        left_out = f" Left out {counted(others, 'row')} under other names." if others else ""
        backend.change(add_sittings, client_id, imported.sittings).then(
            backend, lambda added: backend.said.emit(f"Added {counted(added, 'score')}.{left_out}")
        )

    def read(client: ClientView, file: Path, day_first: bool | None = None) -> Job[Imported]:
        return backend.reading.run(lambda: read_scores(file, client.details, day_first)).then(
            backend, store
        )

    def start(client: ClientView, file: Path) -> None:
        def ask_about_dates(error: BaseException) -> None:
            if not isinstance(error, AmbiguousDates):
                backend.failed.emit(error)
                return
            form = Form(parent, "Import scores", str(error))
            order = form.add(
                "The dates have", Choice({"day": "the day first", "month": "the month first"})
            )
            form.offer("Import", lambda: read(client, file, order.value() == "day"))

        read(client, file).otherwise(parent, ask_about_dates)

    pick_file(
        parent,
        "Import scores",
        "Scores (*.csv *.tsv *.xlsx)",
        lambda file: backend.ask(client_view, client_id).then(
            parent, lambda client: start(client, file)
        ),
    )
