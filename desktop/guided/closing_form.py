"""Ends an appointment: the clinician confirms what goes into the record."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.homework import HomeworkView, Task
from core.chart.techniques import Use
from core.domain.errors import Refusal
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, OUTCOME_NAMES, Outcome
from core.guided import courses
from core.guided.courses import Closing, CourseView
from core.guided.working_memory import Working
from core.text.english.trim import shorten
from desktop.shared.backend import Backend
from desktop.shared.forms.work_forms import Ratings
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, boxed, column, row
from desktop.shared.widgets.fields import Choice, Line, Tick
from desktop.shared.widgets.kept_form import KeptForm

_ASKED = "I asked directly about suicide. Unticked, the record says “not asked”"
_TICKS_IN_A_ROW = 3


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
        facts, delivered = working.facts, courses.techniques_delivered(working)
        self._asked = self.add("", Tick(_ASKED, working.asked_about_suicide))
        self._ticks = {key: Tick(BUILT_IN_TECHNIQUES[key], True) for key in delivered}
        self.fields |= self._ticks
        if ticks := list(self._ticks.values()):
            rows = (
                row(*ticks[n : n + _TICKS_IN_A_ROW], STRETCH)
                for n in range(0, len(ticks), _TICKS_IN_A_ROW)
            )
            self.add("Delivered", boxed(column(*rows, spacing=2)))
        # The second rating follows the restructuring, so it belongs to the technique before it.
        rated = next((key for key in reversed(delivered) if key != "experiment"), "")
        self._rated = self.add("The ratings are for", Choice({"": "None"} | view.techniques, rated))
        before, after = (
            int(facts[f]) if f in facts else None for f in ("belief_before", "belief_after")
        )
        self._ratings = Ratings(self, Use("", None, before, after))
        self._outcome = Choice({key or "": name for key, name in OUTCOME_NAMES.items()})
        if self._earlier:
            self.add(f"“{shorten(self._earlier.set.task[:60], 4)}”", self._outcome)
        agreed = [
            facts[fact] for fact in ("task", "when", "measure") if fact in facts and "task" in facts
        ]
        self._task = self.add("New homework", Line("; ".join(agreed)))
        self._prediction = self.add("Prediction", Line(facts.get("prediction", "")))
        self._stop = self.add("", Tick("Stop here, and do not carry the stages on next time"))
        self._stop.setVisible(not working.finished)
        self.offer("Save to the record", self._end)

    def _end(self) -> Job[str | None]:
        task = Task(self._task.value().strip(), self._prediction.value().strip())
        closing = Closing(
            self._asked.isChecked(),
            self._uses(),
            task if task.task else None,
            self._reviewed(),
            self._stop.isChecked(),
        )
        job = self.backend.change(
            courses.end_appointment, self.client_id, self._working.id, closing
        )
        return job.then(self, self.ended.emit)

    def _uses(self) -> list[Use]:
        target, key = self._working.distortion, self._rated.value()
        rated = self._ratings.of(key, target)
        if rated.how_it_went and (
            not key or (key in self._ticks and not self._ticks[key].isChecked())
        ):
            raise Refusal("Say which delivered technique the ratings are for, or clear them.")
        uses = {each: Use(each, target) for each, tick in self._ticks.items() if tick.isChecked()}
        return list((uses | {key: rated} if rated.how_it_went else uses).values())

    def _reviewed(self) -> HomeworkView | None:
        if self._earlier is None or not self._outcome.value():
            return None
        result = self._working.facts.get("homework_result", self._earlier.set.result)
        done = replace(self._earlier.set, outcome=Outcome(self._outcome.value()), result=result)
        return replace(self._earlier, set=done)
