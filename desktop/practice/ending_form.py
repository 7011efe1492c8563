"""The form in which the trainee gives their own formulation and ratings, before the debrief."""

from PySide6.QtWidgets import QWidget

from core.domain.attempt import FORMULATION
from core.domain.rubric import Rating
from core.practice.attempts import history, turn_taking
from core.practice.attempts.history import AttemptView
from core.rating.rating import rate
from desktop.shared.backend import Backend
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.kept_form import KeptForm
from desktop.supervision.ratings import OwnRatings

_ABOUT = "Give your own view before you see the app's. Leave out whatever you like."


class EndingForm(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, view: AttemptView) -> None:
        super().__init__(
            parent, backend, "End the session", _ABOUT, client_id=None, subject=view.id, width=760
        )
        self._view, known = view, view.attempt.formulation
        self._lines = {
            key: self.add(title, Line(known.get(key, ""))) for key, title in FORMULATION.items()
        }
        self._ratings = self.add("", OwnRatings(backend))
        self.offer("See the debrief", self._rate)

    def _rate(self) -> None:
        roleplay, rubric = self._view.attempt.roleplay, self._ratings.rubric
        turns, unsafe = roleplay.turns(), roleplay.unsafe_turns
        job = self.backend.wording.run(lambda: rate(turns, rubric, self.backend.toolkit, unsafe))
        self.wait_for(job, self._save)

    def _save(self, rating: Rating) -> None:
        ended = turn_taking.snapshot(self._view.attempt)
        ended.formulation = {key: line.value().strip() for key, line in self._lines.items()}
        ended.rating, ended.own_scores = rating, self._ratings.scores()
        self.submit(lambda: self.backend.change(history.keep, self._view.id, ended))
