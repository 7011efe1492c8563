"""What can be done with a session as a whole."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.chart import recordings
from core.chart.sessions.detail import SessionDetail
from core.workflows import session_removal
from core.workflows.caseload import client_names
from desktop.sessions.correction_form import CorrectionForm
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import MenuButton, row
from desktop.shared.widgets.fields import Choice
from desktop.shared.widgets.form import Form, confirm
from desktop.supervision.rating_form import RatingForm
from desktop.supervision.sharing_form import send_session

_MOVING = (
    "Its findings, scores, homework, risk items and draft note go with it. A signed note stays "
    "here: retract it under Documents. A guided course that draws on the session ends."
)
_DELETING = (
    "Its text, sound, notes and risk history, and all that it put in the record, are deleted for "
    "good. A guided course that draws on it ends."
)


class SessionMenus(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._supervision, self._change = MenuButton("Supervision", {}), MenuButton("Change", {})
        self.setLayout(row(self._supervision, self._change, spacing=6))

    def show_session(self, session: SessionDetail) -> None:
        if self._supervision.menu().isVisible() or self._change.menu().isVisible():
            return
        self._supervision.offer(
            {
                "Rate…": lambda: RatingForm(self, self._backend, session),
                "Send to a supervisor…": lambda: send_session(
                    self, self._backend, session.summary.id
                ),
            }
        )
        self._change.offer(
            {
                "Correct…": lambda: CorrectionForm(self, self._backend, session),
                "Move to another client…": lambda: self._move(session),
                **(
                    {"Delete the sound…": lambda: self._silence(session)}
                    if session.recording
                    else {}
                ),
                "Delete…": lambda: self._delete(session.summary.id),
            }
        )

    def _silence(self, session: SessionDetail) -> None:
        delete = partial(self._backend.change, recordings.discard, session_id=session.summary.id)
        confirm(
            self, "Delete the sound", "It is deleted for good. The text stays.", "Delete", delete
        )

    def _move(self, session: SessionDetail) -> None:
        backend, summary = self._backend, session.summary

        def ask(names: dict[str, str]) -> None:
            form = Form(self, "Move this session", _MOVING)
            client = form.add("To", Choice(names, summary.client_id))
            form.offer(
                "Move",
                lambda: backend.change(session_removal.move_session, summary.id, client.value()),
            )

        backend.ask(client_names).then(self, ask)

    def _delete(self, session_id: str) -> None:
        confirm(
            self,
            "Delete this session",
            _DELETING,
            "Delete",
            lambda: self._backend.change(session_removal.delete_session, session_id),
        )
