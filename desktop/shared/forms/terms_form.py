"""The form for a course's objectives, its expected length and its review."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.clients import ClientView
from core.chart.measures.catalogue import instruments_of
from core.chart.treatment import Step, Terms, set_terms, terms_of
from core.domain.instruments import Instrument
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, Scroller, column, row
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.kept_form import KeptForm

_ABOUT = (
    "Say how you will both know that each goal is nearer: in words, as a score to reach, or both. "
    "To remove an objective, clear it."
)
_HEADINGS = {"Goal": 5, "Objective": 6, "Questionnaire": 3, "Score": 1, "": 1}


def terms_form(
    parent: QWidget, backend: Backend, client: ClientView, then: Callable[[], object] = str
) -> None:
    def ask(known: tuple[Terms, dict[str, Instrument]]) -> None:
        terms, listed = known
        form = KeptForm(parent, backend, "Objectives", _ABOUT, client_id=client.id, width=980)
        named = {step.goal for step in terms.steps}
        bare = [Step(goal) for goal in client.details.goals if goal not in named]
        steps = form.add("", _Steps([*terms.steps, *bare] or [Step("")], listed))
        length = form.add("Sessions expected", Line(str(terms.planned_sessions or "")))
        length.setFixedWidth(150)
        review = form.add("Review on", Day(terms.review_on, ahead=True))

        def save() -> Job[None]:
            typed = Terms(steps.steps(), length.number("The number of sessions"), review.day())
            return backend.change(set_terms, client.id, typed).then(parent, lambda _: then())

        form.offer("Save", save, Button("Add an objective", steps.add_another))

    backend.ask(lambda db: (terms_of(db, client.id), instruments_of(db))).then(parent, ask)


class _StepRow:
    def __init__(self, step: Step, scales: Mapping[str, str]) -> None:
        self._known = step
        self.goal, self.words = Line(step.goal, "Goal"), Line(step.words, "What, and how often")
        self.scale = Choice({"": "None", **scales}, step.instrument, "Questionnaire")
        self.aim, self.met = Line("" if step.aim is None else str(step.aim)), Tick("Met")
        self.met.setChecked(bool(step.met_on))
        self.words.setAccessibleName("Objective")
        self.aim.setAccessibleName("Score to reach")
        self.fields: Sequence[Line | Choice | Tick] = (
            self.goal,
            self.words,
            self.scale,
            self.aim,
            self.met,
        )

    def step(self) -> Step:
        met_on = (self._known.met_on or date.today()) if self.met.isChecked() else None
        typed = (self.goal.value(), self.words.value(), self.scale.value())
        return Step(*typed, self.aim.number("A score"), met_on, self._known.id)


class _Steps(Scroller):
    edited = Signal()

    def __init__(self, steps: Sequence[Step], listed: Mapping[str, Instrument]) -> None:
        self._lines = column(spacing=6)
        headings = ((Label(title, "muted"), share) for title, share in _HEADINGS.items())
        super().__init__(row(*headings), self._lines)
        self.setAccessibleName("All the steps")
        self.setFixedHeight(270)
        self._scales = {key: instrument.name for key, instrument in listed.items()}
        self._rows: list[_StepRow] = []
        for step in steps:
            self._add(step)

    def steps(self) -> list[Step]:
        return [step for each in self._rows if (step := each.step()) != Step("", id=step.id)]

    def add_another(self) -> None:
        self._add(Step(self._rows[-1].goal.value())).words.setFocus()

    def value(self) -> str:
        return json.dumps([[field.value() for field in each.fields] for each in self._rows])

    def set_value(self, value: str) -> None:
        for number, typed in enumerate(json.loads(value)):
            each = self._rows[number] if self._rows[number:] else self._add(Step(""))
            for field, text in zip(each.fields, typed, strict=True):
                field.set_value(text)

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.edited.connect(callback)

    def _add(self, step: Step) -> _StepRow:
        self._rows.append(each := _StepRow(step, self._scales))
        self._lines.addLayout(row(*zip(each.fields, _HEADINGS.values(), strict=True)))
        for field in each.fields:
            field.on_edit(self.edited.emit)
        return each
