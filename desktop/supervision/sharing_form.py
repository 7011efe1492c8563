"""Shows a real session as the supervisor will see it, before it goes."""

from PySide6.QtWidgets import QWidget

from core.domain.errors import Refusal
from core.domain.packet import Packet
from core.domain.rubric import Rating
from core.rating.rating import rate, unrated
from core.supervision import names, reviews
from core.supervision.reviews import Shareable
from desktop.shared.backend import Backend
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import Label, column, row
from desktop.shared.widgets.fields import Lines, Tick
from desktop.shared.widgets.kept_form import KeptForm
from desktop.supervision.ratings import OwnRatings
from desktop.supervision.sending import QUESTION, send

_ABOUT = (
    "The list may be incomplete, and a story can identify someone without a name. Read it through."
)


class SharingForm(KeptForm):
    def __init__(
        self, parent: QWidget, backend: Backend, session_id: str, session: Shareable
    ) -> None:
        super().__init__(
            parent,
            backend,
            "Send to a supervisor",
            _ABOUT,
            client_id=session.client.id,
            subject=session_id,
            width=1180,
        )
        self._session_id, self._session = session_id, session
        self._hidden = Lines("\n".join(session.identifiers), "Words to replace", rows=5)
        self._question, self._ratings = Lines(hint=QUESTION, rows=2), OwnRatings(backend)
        self.fields |= {
            "hidden": self._hidden,
            "question": self._question,
            "ratings": self._ratings,
        }
        self._preview, self._read = SessionText(), Tick("I have read the preview")
        caption = Label("Words to replace, one on each line", "muted")
        choices = column(caption, self._hidden, self._question, self._ratings)
        self._refresh = Autosave(self, backend, self._show_preview)
        self._hidden.on_edit(self._refresh.touch)
        self._hidden.on_edit(lambda: self._read.setChecked(False))
        self._show_preview()
        self.offer(
            "Continue", self._rate, self._read, body=(row((self._preview, 1), (choices, 1)), 1)
        )

    def restored(self) -> None:
        """Adds back any name that is missing, since the session may have been corrected since."""
        super().restored()
        listed = dict.fromkeys([*self._hidden.value().split("\n"), *self._session.identifiers])
        self._hidden.set_value("\n".join(listed))
        self._refresh.flush()

    def _show_preview(self) -> None:
        self._preview.show_turns(
            names.replaced(self._session.turns, self._hidden.value().split("\n"))
        )

    def _rate(self) -> None:
        self._refresh.flush()
        if not self._read.isChecked():
            raise Refusal("Read the preview first, and tick the box.")
        turns, rubric, toolkit = self._session.turns, self._ratings.rubric, self.backend.toolkit
        may_read = self._session.client.details.suggestions and toolkit.store.can_read()
        job = self.backend.chores.run(
            lambda: rate(turns, rubric, toolkit) if may_read else unrated(rubric)
        )
        self.wait_for(job, self._pack)

    def _pack(self, rating: Rating) -> None:
        hidden, own = self._hidden.value().split("\n"), self._ratings.scores()
        job = self.backend.ask(
            reviews.packet_of_session, self._session_id, hidden, rating, own, self._question.value()
        )
        self.wait_for(job, self._send)

    def _send(self, packet: Packet) -> None:
        send(self, packet, self._session_id, self._session.client.id)
