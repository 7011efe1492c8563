"""The form that records the end of therapy."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QWidget

from core.chart.treatment import end_therapy
from core.domain.vocabulary import ENDINGS
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job
from desktop.shared.widgets.date_fields import Day
from desktop.shared.widgets.fields import Choice, Tick
from desktop.shared.widgets.form import Form

_ABOUT = (
    "Appointments ahead are cancelled, and the ending counts in Outcomes. Any open risk item stays "
    "open, and the client stays on the Caseload until you archive them."
)


def ending_form(
    parent: QWidget, backend: Backend, client_id: str, write_letter: Callable[[], object]
) -> None:
    form = Form(parent, "End therapy", _ABOUT)
    how = form.add("How it ended", Choice({"": "Choose…"} | ENDINGS))
    day = form.add("On", Day(date.today()))
    letter = form.add("", Tick("Write the discharge letter next", ticked=True))

    def end() -> Job[None]:
        job = backend.change(end_therapy, client_id, how.value(), day.day())
        return job.then(parent, lambda _: write_letter()) if letter.isChecked() else job

    form.offer("End therapy", end)
