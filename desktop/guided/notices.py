"""What the clinician should know or decide while a guided session goes on."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from core.chart.risks.items import RiskView
from core.domain.guided_course import Ending
from core.domain.vocabulary import NOT_SCREENED, SCHOOLS, Status
from core.guided import schools, stages
from core.guided.courses import CourseView
from core.guided.working_memory import Working
from desktop.guided.conductor import Conductor
from desktop.shared.widgets.basics import STRETCH, Button, Label, Part, card, row
from desktop.shared.widgets.form import confirm


def notices_for(conductor: Conductor, working: Working, view: CourseView) -> list[Part]:
    found = conductor.recommendation
    notices: list[Part] = [
        card(
            "",
            Label(f"Open risk: {risk.name}{', managed' if risk.managed else ''}", "alert"),
            kind="alert",
        )
        for risk in {risk.kind: risk for risk in view.open_risks}.values()
    ]
    for check in () if view.rehearsal else view.checks:
        choices = {"Stop for it": Status.CONFIRMED, "Not a risk": Status.DISMISSED}
        notices.append(
            _notice(
                "\n".join((check.title, *check.said)),
                {title: partial(conductor.settle, check, s) for title, s in choices.items()},
            )
        )
    if not conductor.uses_models or any(
        line.heard and not line.heard.screened for line in working.lines
    ):
        notices.append(_notice(f"{NOT_SCREENED}: some or all of this was read by no model.", {}))
    if working.day not in (None, date.today()) and not view.rehearsal:
        notices.append(
            _notice("This appointment began on an earlier day. End it before the next.", {})
        )
    if stages.at_cap(working):
        move_on = partial(conductor.change, lambda now: stages.advance(now, Ending.FORCED))
        notices.append(
            _notice(
                "This stage has had its usual number of turns, and its goal is not met.",
                {"Move on": move_on},
            )
        )
    if schools.wants_school(working):
        notices.append(
            _notice(
                "Choose a school to go on.",
                {s: partial(conductor.choose_school, s) for s in SCHOOLS},
            )
        )
    elif found and schools.is_worth_offering(working, found):
        options = {
            f"Use {found.school}": found.school,
            f"Stay with {working.school}": working.school,
        }
        reason = f" {found.reasons[0].indication}: {found.reasons[0].quote}"
        offers: dict[str, Callable[[], object]] = {
            t: partial(conductor.choose_school, s) for t, s in options.items()
        }
        notices.append(_notice(f"The case form now points to {found.school}.{reason}", offers))
    return notices


def false_alarm(parent: QWidget, conductor: Conductor, view: CourseView) -> list[Button]:
    """A way to dismiss each alert that the detectors have raised in this appointment."""

    def ask(risk: RiskView) -> None:
        about = f"{risk.name} was flagged for these words:\n\n" + "\n".join(risk.said)
        dismiss = partial(conductor.settle, risk, Status.DISMISSED)
        confirm(parent, "Dismiss as a false alarm", about, "Dismiss", dismiss)

    raised = (risk for risk in view.raised if risk.detected and risk in view.open_risks)
    return [Button(f"False alarm: {r.name.lower()}…", partial(ask, r), "link") for r in raised]


def _notice(text: str, actions: dict[str, Callable[[], object]]) -> QWidget:
    buttons = (Button(title, action) for title, action in actions.items())
    return card("", Label(text), row(*buttons, STRETCH) if actions else None, kind="caution")
