"""The cards that a role-play, a debrief and a review share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.domain.debrief import Debrief, Step, Try
from desktop.shared.widgets.basics import Button, Label, Part, card, grid, row
from desktop.shared.widgets.chart import ChartView


def step_card(
    number: int,
    step: Step,
    *,
    with_feedback: bool = True,
    rewind: Callable[[], object] | None = None,
) -> QWidget:
    turn = 2 * number + 1
    title = f"Turn {turn} · {step.kept.feedback.skill}" if with_feedback else f"Turn {turn}"
    button = Button("Try again", rewind, "link") if rewind else None
    if button:
        button.setAccessibleName(f"Try turn {turn} again")
    parts = _feedback(step.kept) if with_feedback else []
    if step.hints:
        parts.append(Label("A hint was used before this turn.", "muted"))
    for tried in step.taken_back:
        outcome = f" ({tried.feedback.skill.lower()}, {tried.moved})" if with_feedback else ""
        parts.append(
            Label(
                f"Tried before{outcome}: “{tried.therapist}” They said: “{tried.client}”", "muted"
            )
        )
    return card("", row((Label(title, "strong"), 1), button), *parts)


def _feedback(tried: Try) -> list[Part]:
    feedback = tried.feedback
    return [
        Label(f"{feedback.effect} ({tried.moved})"),
        Label(f"Missed: {feedback.missed}", "caution") if feedback.missed else None,
        Label(f"You might say: “{feedback.better}”") if feedback.better else None,
    ]


def debrief_cards(debrief: Debrief) -> list[QWidget]:
    """The cards that show a debrief, with the one for risk first."""
    covered, missing = (
        ", ".join(stage for stage, done in debrief.stages.items() if done is wanted)
        for wanted in (True, False)
    )
    compared = ((title, own or "–", hidden) for title, (own, hidden) in debrief.formulation.items())
    return [
        card("Risk", Label(debrief.risk), kind="alert" if debrief.risk_missed else "card"),
        card(debrief.chart.title, ChartView(debrief.chart)),
        card(
            "The shape of the session",
            Label(f"Covered: {covered or 'no stage'}"),
            Label(f"Not covered: {missing}", "caution") if missing else None,
            *map(Label, debrief.facts),
        ),
        card("Formulation", grid(("", "The trainee's", "The case's"), compared, (2, 3, 3))),
    ]
