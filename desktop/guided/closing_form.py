"""Ends an appointment: the clinician confirms what goes into the record."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.protocols import courses
from core.protocols.working_memory import Working
from core.sessions.homework import Task
from core.sessions.techniques import Use
from core.vocabulary import BUILT_IN_TECHNIQUES, Emotion
from desktop.backend import Backend
from desktop.lanes import Job
from desktop.widgets.basics import Label
from desktop.widgets.fields import Choice, Line, Lines, Tick
from desktop.widgets.kept_form import KeptForm

_NOT_ASKED = "Suicide was not asked about. The record will say “not asked”."


def closing_form(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    working: Working,
    ended: Callable[[str | None], object],
) -> None:
    facts, delivered = working.facts, courses.techniques_delivered(working)
    form = KeptForm(parent, backend, "End the appointment", client_id=client_id, width=640)
    if not working.asked_about_suicide:
        form.add("", Label(_NOT_ASKED, "caution"))
    ticks = {
        key: form.add("", Tick(f"Delivered: {BUILT_IN_TECHNIQUES[key]}", True)) for key in delivered
    }
    # The second rating follows the restructuring, so it belongs to the last technique before it.
    rated = next((key for key in reversed(delivered) if key != "experiment"), "")
    names = {"": "None"} | {key: BUILT_IN_TECHNIQUES[key] for key in delivered}
    credited = form.add("The ratings are for", Choice(names, rated))
    before = form.add("Belief before", Line(facts.get("belief_before", ""), "0 to 100"))
    after = form.add("Belief after", Line(facts.get("belief_after", ""), "0 to 100"))
    emotion = form.add(
        "The client felt", Choice({"": "Not rated"} | {e: e.capitalize() for e in Emotion})
    )
    agreed = "; ".join(
        facts[fact] for fact in ("task", "when", "measure") if fact in facts and "task" in facts
    )
    task = form.add("Homework", Lines(agreed, rows=2))
    prediction = form.add("Prediction", Line(facts.get("prediction", "")))
    ends_course = form.add("", Tick("Stop here, and do not carry the stages on next time"))
    ends_course.setVisible(not working.finished)

    def end() -> Job[str | None]:
        felt = Emotion(emotion.value()) if emotion.value() else None
        homework = Task(task.value().strip(), prediction.value().strip())
        willing = True if homework.task and homework.prediction else None
        uses = [
            Use(
                key,
                working.distortion,
                before.number("Belief"),
                after.number("Belief"),
                felt,
                willing,
            )
            if key == credited.value()
            else Use(key, working.distortion)
            for key, tick in ticks.items()
            if tick.isChecked()
        ]
        job = backend.change(
            courses.end_appointment,
            client_id,
            uses,
            homework if homework.task else None,
            ends_course=ends_course.isChecked(),
        )
        return job.then(parent, ended)

    form.offer("Save to the record", end)
