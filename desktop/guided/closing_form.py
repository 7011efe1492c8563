"""Ends an appointment: the clinician confirms what goes into the record."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.homework import Task
from core.chart.risks.dangers import homework_caution
from core.chart.techniques import Use
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, OUTCOME_NAMES, Outcome
from core.guided import closing, courses
from core.guided.closing import Closing
from core.guided.courses import CourseView
from core.guided.working_memory import Working
from core.text.english.trim import shorten
from desktop.shared.backend import Backend
from desktop.shared.forms.work_forms import Ratings
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Label, boxed, column, row
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.kept_form import KeptForm

_ASKED = "I asked directly about suicide. Unticked, the record says “not asked”"
_TICKS_IN_A_ROW = 2


class ClosingForm(KeptForm):
    ended = Signal(object)

    def __init__(
        self, parent: QWidget, backend: Backend, client_id: str, working: Working, view: CourseView
    ) -> None:
        super().__init__(
            parent,
            backend,
            "End the appointment",
            client_id=client_id,
            subject=working.id,
            width=760,
        )
        self.client_id, self._working, self._earlier = client_id, working, view.homework
        offer = closing.offer_from(working)
        self._asked = self.add("", Tick(_ASKED, working.asked_about_suicide))
        self._ticks = {use: Tick(_with_its_shift(use), True) for use in offer.delivered}
        self.fields |= {use.technique: tick for use, tick in self._ticks.items()}
        if ticks := list(self._ticks.values()):
            rows = (
                row(*ticks[n : n + _TICKS_IN_A_ROW], STRETCH)
                for n in range(0, len(ticks), _TICKS_IN_A_ROW)
            )
            self.add("Delivered", boxed(column(*rows, spacing=2)))
        self._rated = self.add(
            "The ratings are for", Choice({"": "None"} | view.techniques, offer.ratings.technique)
        )
        self._ratings = Ratings(self, offer.ratings)
        self._outcome = Choice({key or "": name for key, name in OUTCOME_NAMES.items()})
        if self._earlier:
            self.add(f"“{shorten(self._earlier.set.task[:60], 4)}”", self._outcome)
        self._task = self.add("New homework", Line(offer.task.task))
        self._prediction = self.add("Prediction", Line(offer.task.prediction))
        self._is_safe = Tick("This task cannot put the client in danger")
        if danger := view.briefing.danger_in(working):
            self.add("", Label(homework_caution(danger), "alert"))
            self.add("", self._is_safe)
        self._stop = self.add("", Tick("Stop here, and do not carry the stages on next time"))
        self._stop.setVisible(not working.finished)
        self.offer("Save to the record", self._end)

    def _end(self) -> Job[str | None]:
        task = Task(self._task.value().strip(), self._prediction.value().strip())
        delivered = {use: tick.isChecked() for use, tick in self._ticks.items()}
        ratings = self._ratings.of(self._rated.value(), None)
        reviewed = None
        if self._earlier and (outcome := self._outcome.value()):
            reviewed = closing.reviewed(self._working, self._earlier, Outcome(outcome))
        confirmed = Closing(
            self._asked.isChecked(),
            closing.confirmed_uses(self._working, delivered, ratings),
            task if task.task else None,
            reviewed,
            self._stop.isChecked(),
            self._is_safe.isChecked(),
        )
        job = self.backend.change(
            courses.end_appointment, self.client_id, self._working.id, confirmed
        )
        return job.then(self, self.ended.emit)


def _with_its_shift(use: Use) -> str:
    name = BUILT_IN_TECHNIQUES[use.technique]
    return (
        name if use.belief_fall is None else f"{name} ({use.belief_before} to {use.belief_after})"
    )
