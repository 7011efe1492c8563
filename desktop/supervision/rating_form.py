"""Rates one of a client's sessions. Nothing of it enters the record."""

from PySide6.QtWidgets import QWidget

from core.chart.sessions.detail import SessionDetail
from core.domain.errors import Refusal
from core.domain.rubric import Rating, Rubric
from core.rating.rating import rate
from core.rating.rubrics import rubrics
from desktop.shared.backend import Backend
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.basics import Label, Scroller, row
from desktop.shared.widgets.fields import Choice
from desktop.shared.widgets.form import Form
from desktop.supervision.ratings import ratings_card


class RatingForm(Form):
    def __init__(self, parent: QWidget, backend: Backend, session: SessionDetail) -> None:
        about = "Feedback on the therapist's turns. It does not enter the record."
        super().__init__(parent, f"Rate {session.summary.title.lower()}", about, width=1080)
        self._backend, self._session = backend, session
        self._rubrics: dict[str, Rubric] = {}
        self._choice = self.add("Rubric", Choice({}))
        self._text, self._result = (
            SessionText(),
            Scroller(Label("Choose a rubric, then Rate.", "muted")),
        )
        self._text.show_turns(session.turns, numbered=True)
        self._text.setMinimumHeight(460)
        self._result.setFixedWidth(500)
        self.cancel.setText("Close")
        self.offer("Rate", self._rate, body=(row((self._text, 1), self._result), 1))
        backend.ask(rubrics).then(self, self._offer_rubrics)

    def _offer_rubrics(self, found: dict[str, Rubric]) -> None:
        self._rubrics = found
        self._choice.offer({key: rubric.title for key, rubric in found.items()})

    def _rate(self) -> None:
        if not self._session.suggestions_agreed:
            raise Refusal("Suggestions are off for this client, so no model may read the session.")
        turns, rubric = self._session.turns, self._rubrics[self._choice.value()]
        job = self._backend.chores.run(lambda: rate(turns, rubric, self._backend.toolkit))
        self.wait_for(job, self._show)

    def _show(self, rating: Rating) -> None:
        self._result.show_parts(ratings_card(rating, self._text.point_at_turn))
