"""A supervisor co-signs a note, or returns it, under their name and role."""

from PySide6.QtWidgets import QWidget

from core.domain.settings import Settings
from core.supervision import reviews
from core.vault import settings
from desktop.shared.backend import Backend
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.form import Form
from desktop.supervision.sending import send_back

_COSIGNING = (
    "You co-sign the note and addenda that you have read here, with names replaced. Your name, "
    "role and comments go on the note for good when the trainee opens the file."
)
_RETURNING = (
    "Your name, role and comments go on the note for good when the trainee opens the file. They "
    "can answer with an addendum, and send it again."
)


def verdict_form(parent: QWidget, backend: Backend, review_id: str, *, approved: bool) -> None:
    title, about = ("Co-sign", _COSIGNING) if approved else ("Return", _RETURNING)

    def ask(chosen: Settings) -> None:
        form = Form(parent, f"{title} this note", about)
        name = form.add("Your name", Line(chosen.clinician_name))
        role = form.add("Your role", Line(chosen.clinician_role))

        def sign() -> None:
            job = backend.change(
                reviews.with_verdict, review_id, approved, name.value(), role.value()
            )
            form.wait_for(job, lambda packet: send_back(form, backend, packet, form.accept))

        form.offer(title, sign)

    backend.saving.emit()
    backend.ask(settings.load).then(parent, ask)
