"""Forms for what was found and done in a session."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.chart import homework, techniques
from core.chart.homework import HomeworkView, Task
from core.chart.sessions.detail import SessionDetail
from core.chart.techniques import Use, UseView
from core.domain.vocabulary import DISTORTIONS, OUTCOME_NAMES, Emotion, Outcome, Status
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button
from desktop.shared.widgets.fields import Choice, Line, Lines
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.kept_form import KeptForm

PATTERN_CHOICES = {"": "No particular pattern"} | {k: each.name for k, each in DISTORTIONS.items()}
_UNRATED = {"": "Not rated"}


class Ratings:
    """Adds the fields for how a technique went to a form."""

    def __init__(self, form: Form, known: Use, *, with_distress: bool = False) -> None:
        def rating(value: int | None) -> Line:
            return Line("" if value is None else str(value), "0 to 100")

        self._before = form.add("Belief in the thought, before", rating(known.belief_before))
        self._after = form.add("And after", rating(known.belief_after))
        self._distress = [rating(known.distress_before), rating(known.distress_after)]
        if with_distress:
            form.add("Distress, before", self._distress[0])
            form.add("Distress, after", self._distress[1])
        feelings = _UNRATED | {emotion: emotion.capitalize() for emotion in Emotion}
        self._emotion = form.add("The client felt", Choice(feelings, known.emotion))
        answers = _UNRATED | {"True": "Yes", "False": "No"}
        self._willing = form.add("Willing to experiment", Choice(answers, str(known.willing)))

    def of(self, technique: str, target: str | None) -> Use:
        emotion, willing = self._emotion.value(), self._willing.value()
        return Use(
            technique,
            target,
            self._before.number("Belief"),
            self._after.number("Belief"),
            Emotion(emotion) if emotion else None,
            willing == "True" if willing else None,
            *(field.number("Distress") for field in self._distress),
        )


def technique_form(
    parent: QWidget, backend: Backend, session: SessionDetail, old: UseView | None = None
) -> None:
    summary, known = session.summary, old.use if old else Use("")
    about = "Record only what was really delivered. Leave blank what you did not rate."
    form = KeptForm(
        parent,
        backend,
        "Technique",
        about,
        client_id=summary.client_id,
        subject=old.id if old else summary.id,
    )
    listed = {
        k: t.name for k, t in session.techniques.items() if not t.retired or k == known.technique
    }
    technique = form.add("Technique", Choice({"": "Choose…"} | listed, known.technique))
    target = form.add("Used on", Choice(PATTERN_CHOICES, known.target))
    ratings = Ratings(form, known, with_distress=True)

    def save() -> Job[str]:
        use = ratings.of(technique.value(), target.value() or None)
        return backend.change(techniques.record_use, summary.id, use, old.id if old else None)

    remove = (
        _remover(
            form,
            "It was not delivered",
            lambda: backend.change(techniques.set_use_status, old.id, Status.DISMISSED),
        )
        if old
        else None
    )
    form.offer("Save", save, remove)


def homework_form(
    parent: QWidget,
    backend: Backend,
    client_id: str,
    session_id: str,
    old: HomeworkView | None = None,
) -> None:
    known = old.set if old else Task("")
    form = KeptForm(
        parent, backend, "Homework", client_id=client_id, subject=old.id if old else session_id
    )
    task = form.add("Task", Lines(known.task, "What, when and how often", rows=2))
    prediction = form.add(
        "Prediction", Line(known.prediction, "For an experiment: what the client expects")
    )
    outcome = form.add(
        "Outcome", Choice({key or "": name for key, name in OUTCOME_NAMES.items()}, known.outcome)
    )
    result = form.add("What happened", Lines(known.result, rows=2))

    def save() -> Job[str]:
        done = Outcome(outcome.value()) if outcome.value() else None
        written = Task(
            task.value().strip(), prediction.value().strip(), done, result.value().strip()
        )
        return backend.change(homework.save_homework, session_id, written, old.id if old else None)

    remove = (
        _remover(form, "Remove", lambda: backend.change(homework.remove_homework, old.id))
        if old
        else None
    )
    form.offer("Save", save, remove)


def _remover(form: Form, text: str, remove: Callable[[], Job[None]]) -> Button:
    return Button(text, lambda: form.submit(remove), "danger")
