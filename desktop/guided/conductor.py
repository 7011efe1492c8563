"""Runs the engine for the screen. A line is saved at once, and read by the models in its turn."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from core.chart.risks.dangers import confirm_danger
from core.chart.risks.items import RiskView, decide_item
from core.documents.templates import COURSE_TEMPLATES
from core.domain.document import Kind
from core.domain.errors import plain_message
from core.domain.guided_course import Line
from core.domain.vocabulary import ConcernKind, Status
from core.guided import concerns, courses, engine, schools
from core.guided.courses import CourseView
from core.guided.listening import listen
from core.guided.planning.model_led import ModelLed
from core.guided.suggestion import Suggestion
from core.guided.working_memory import Working
from core.reading.school import Recommendation
from core.tasks.toolkit import SCREENING
from desktop.shared.backend import Backend
from desktop.shared.lanes import Job


class Conductor(QObject):
    updated = Signal()

    def __init__(self, parent: QObject, backend: Backend, client_id: str) -> None:
        super().__init__(parent)
        self._backend, self._client_id = backend, client_id
        self.view: CourseView | None = None
        self.working: Working | None = None
        self.suggestions: list[Suggestion] = []
        self.by_model: Suggestion | None = None
        self.recommendation: Recommendation | None = None
        self._routed_on: object = None
        self._listening = False

    @property
    def uses_models(self) -> bool:
        agreed = self.view is not None and self.view.suggestions_agreed
        return agreed and self._backend.toolkit.store.can_read()

    @property
    def is_reading(self) -> bool:
        return self.working is not None and self.working.reflected < len(self.working.lines)

    def load(self, *, afresh: bool = False) -> None:
        """Has any documents that are due drafted, and loads the course from the vault.

        Unless `afresh`, the conversation on the screen is kept, as it is newer than the stored one.
        """

        def loaded(view: CourseView) -> None:
            self.view = view
            if afresh or self.working is None:
                self.working, self.recommendation, self._routed_on = view.working, None, None
                if view.working and self.uses_models:
                    self._backend.warm_up(*SCREENING, "paperwork", "dialogue", "practice")
            for risk in view.raised:
                if self.working and risk.is_false_alarm:
                    concerns.rule_out(self.working, risk.kind, risk.said)
            self._carry_on()

        self._backend.ask(
            courses.draft_what_is_due,
            self._client_id,
            can_read=self._backend.toolkit.store.can_read(),
        ).then(self, self._drafted)
        self._backend.ask(courses.course_view, self._client_id).then(self, loaded)

    def add(self, line: Line) -> None:
        self.change(lambda working: working.add(line))

    def change(self, change: Callable[[Working], object]) -> None:
        if (working := self.working) is None:
            return
        due = len(working.due)
        change(working)
        # The other views must hear of what reaches the record.
        is_recorded = courses.reaches_the_record(working, due)
        save = self._backend.change if is_recorded else self._backend.ask
        save(courses.keep, self._client_id, working.model_copy(deep=True))
        self._carry_on()

    def _carry_on(self) -> None:
        if self.working is None or self.view is None:
            self.suggestions = []
        elif self.is_reading:
            self.suggestions, self.by_model = [], None
            self._listen(self.working, self.view)
        else:
            self._route(self.working, self.view)
            self._suggest(self.working, self.view)
        self.updated.emit()

    def _listen(self, working: Working, view: CourseView) -> None:
        if self._listening:
            return
        self._listening = True
        seen, toolkit = (
            working.model_copy(deep=True),
            self._backend.toolkit if self.uses_models else None,
        )

        def heard(line: Line) -> None:
            self._listening = False
            if self.working is working:
                self.change(lambda now: engine.reflect(now, line, view.briefing))
            else:
                self._carry_on()

        def failed(error: BaseException) -> None:
            self._backend.said.emit(plain_message(error))
            heard(listen(seen, None))

        self._backend.reading.run(lambda: listen(seen, toolkit, view.memories)).then(
            self, heard
        ).otherwise(self, failed)

    def _suggest(self, working: Working, view: CourseView) -> None:
        """The authored suggestions show at once. A model's comes later, beside them."""
        fresh = engine.suggest(working, view.briefing)
        if fresh == self.suggestions:
            return
        self.suggestions, self.by_model = fresh, None
        seen, planner = working.model_copy(deep=True), ModelLed(self._backend.toolkit)

        def plan() -> Suggestion | None:
            # The session may have moved on while this waited its turn.
            return planner(seen, view.briefing)[0] if self.suggestions is fresh else None

        def planned(best: Suggestion | None) -> None:
            if best and best != fresh[0] and self.suggestions is fresh:
                self.by_model = best
                self.updated.emit()

        if self.uses_models:
            self._backend.wording.run(plan).then(self, planned)

    def _route(self, working: Working, view: CourseView) -> None:
        """Has the models recommend a school, and takes it up if none has been chosen.

        It asks again whenever the case form changes, since that may then point elsewhere.
        """
        grounds = schools.grounds_for_routing(working, view.briefing)
        if grounds in (None, self._routed_on) or not self.uses_models:
            return
        self._routed_on, seen = grounds, working.model_copy(deep=True)

        def routed(found: Recommendation) -> None:
            self.recommendation = found
            if self.working is working and (school := schools.starting_school(working, found)):
                self.choose_school(school)
            self.updated.emit()

        self._backend.reading.run(
            lambda: schools.route(seen, view.briefing, self._backend.toolkit)
        ).then(self, routed)

    def settle(self, risk: RiskView, status: Status) -> Job[None]:
        """Settles a flag. A check that is confirmed stops the protocol, as an alert does."""
        job = self._backend.change(decide_item, risk.id, status)
        if status is Status.CONFIRMED:
            self.change(lambda working: working.escalate([risk.kind]))
        else:
            self.change(lambda working: engine.dismiss(working, risk.kind, risk.said))
        return job

    def confirm(self, kind: ConcernKind, words: str) -> None:
        """Takes the clinician's word for what is in hand. A danger goes on the record."""
        self.change(lambda working: concerns.confirm(working, kind, words))
        if kind is ConcernKind.DANGER and self.view and not self.view.rehearsal:
            self._backend.change(confirm_danger, self._client_id, words)

    def choose_school(self, school: str | None) -> None:
        self.change(lambda working: schools.choose_school(working, school, self.recommendation))

    def _drafted(self, kinds: list[Kind]) -> None:
        if kinds and self.working and self.working.due[: len(kinds)] == kinds:
            self.change(lambda working: setattr(working, "due", working.due[len(kinds) :]))
            if not (self.view and self.view.rehearsal):
                names = " and ".join(COURSE_TEMPLATES[kind].name.lower() for kind in kinds)
                verb = "are" if kinds[1:] else "is"
                self._backend.said.emit(f"The {names} {verb} drafted, under Documents.")
