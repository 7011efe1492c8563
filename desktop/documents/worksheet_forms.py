"""The forms that start a worksheet, and enter the ratings that come back on it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.chart.sessions.record import SessionSummary, sessions_of
from core.chart.techniques import Use
from core.documents.library import DocumentView
from core.documents.templates import COURSE_TEMPLATES
from core.documents.worksheets import handing_out
from core.domain.dates import long_date
from core.domain.document import WORKSHEETS, Kind
from core.domain.errors import Refusal
from desktop.shared.backend import Backend
from desktop.shared.forms.work_forms import PATTERN_CHOICES, Ratings
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Label
from desktop.shared.widgets.fields import Choice, Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.kept_form import KeptForm

_RETURNED = (
    "These ratings count toward what helped. Leave blank what was not rated. To keep what the "
    "client wrote, add it under the sheet's headings."
)


def worksheet_form(
    parent: QWidget, backend: Backend, client_id: str, show: Callable[[str], object]
) -> None:
    def ask(caution: str) -> None:
        form = Form(parent, "Worksheet", "You can edit it before you print it.")
        kind = form.add("Sheet", Choice({each: COURSE_TEMPLATES[each].name for each in WORKSHEETS}))
        own = form.add("", Tick("Start it from this client's words", not caution))
        own.setEnabled(not caution)
        if caution:
            form.add("", Label(f"A sheet can be found and read. {caution}", "alert"))

        def start() -> Job[str]:
            chosen, blank = Kind(kind.value()), not own.isChecked()
            job = backend.change(handing_out.start_worksheet, client_id, chosen, blank=blank)
            return job.then(parent, show)

        form.offer("Start", start)

    backend.ask(handing_out.caution_for, client_id).then(parent, ask)


def returned_form(parent: QWidget, backend: Backend, sheet: DocumentView) -> None:
    def ask(sessions: list[SessionSummary]) -> None:
        form = KeptForm(
            parent,
            backend,
            "What came back",
            _RETURNED,
            client_id=sheet.client.id,
            subject=sheet.id,
        )
        held = {s.id: f"{s.title}, {long_date(s.day)}" for s in reversed(sessions) if not s.missed}
        earlier = sheet.came_back
        session = form.add("Gone over in", Choice(held, earlier.session_id if earlier else None))
        known = earlier.ratings if earlier else Use("")
        target = form.add("Used on", Choice(PATTERN_CHOICES, known.target))
        ratings = Ratings(form, known, with_distress=True)

        def save() -> Job[None]:
            if not held:
                raise Refusal("Add the session in which you went over the sheet first.")
            use = ratings.of("", target.value() or None)
            return backend.change(handing_out.enter_ratings, sheet.id, session.value(), use)

        form.offer("Save", save)

    backend.ask(sessions_of, sheet.client.id).then(parent, ask)
