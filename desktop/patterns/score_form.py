"""Entering a score by hand."""

from datetime import date

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.chart.measures.trends import Corrects, add_sittings
from core.domain.errors import Refusal
from core.domain.instruments import ANSWERS, CREDIT, QUESTION, Instruments, score
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Label, boxed, column, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.kept_form import KeptForm

_TOTAL_ONLY = "Enter the total above. The items of this questionnaire are not kept."
_ANSWERS = {"": "Blank"} | {
    str(value): f"{value}  {answer}" for value, answer in enumerate(ANSWERS)
}


class ScoreForm(KeptForm):
    def __init__(
        self, parent: QWidget, backend: Backend, client_id: str, instruments: Instruments
    ) -> None:
        super().__init__(parent, backend, "Add a score", client_id=client_id, width=880)
        self.client_id, self._instruments = client_id, instruments
        self.instrument = Choice(
            {key: each.name for key, each in instruments.items()}, name="Questionnaire"
        )
        self.day, self.total = Day(date.today()), Line(hint="Or just the total")
        self.fields |= {"instrument": self.instrument, "day": self.day, "total": self.total}
        self.items = {
            key: [Choice(_ANSWERS, name=item) for item in each.items]
            for key, each in instruments.items()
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
                else [Label(instruments[key].scoring), Label(_TOTAL_ONLY, "muted")]
            )
            pages.addWidget(boxed(column(*parts, STRETCH, spacing=5)))
        self.instrument.on_edit(lambda: pages.setCurrentIndex(self.instrument.currentIndex()))
        pages.setMinimumHeight(400)
        self._asked_for_item_nine = False
        top = row(self.instrument, self.day, self.total, STRETCH)
        self._correcting = Tick("Replace the score of that day")
        self.offer("Save", self._save, self._correcting, body=column(top, pages))
        self._correcting.hide()

    def complain(self, error: BaseException) -> None:
        if isinstance(error, Corrects):
            self._correcting.show()
        super().complain(error)

    def _save(self) -> Job[int]:
        key = self.instrument.value()
        answers = [int(choice.value()) if choice.value() else None for choice in self.items[key]]
        sitting = score(
            key, self.day.day(), answers, self.total.number("The total"), self._instruments
        )
        if (
            self._instruments[key].risk_item
            and sitting.risk_answer is None
            and not self._asked_for_item_nine
        ):
            self._asked_for_item_nine = True
            raise Refusal(
                "What was the answer to item 9? Save again to record that it was left blank."
            )
        correcting = self._correcting.isChecked()
        return self.backend.change(add_sittings, self.client_id, [sitting], correcting=correcting)
