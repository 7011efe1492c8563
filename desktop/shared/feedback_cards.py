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
    dispute: Callable[[], object] | None = None,
) -> QWidget:
    # Unsafe practice is named at once, even if feedback is being kept for the debrief.
    turn, unsafe = 2 * number + 1, step.kept.feedback.unsafe
    with_feedback = with_feedback or bool(unsafe)
    title = f"Turn {turn} · {step.kept.feedback.skill}" if with_feedback else f"Turn {turn}"
    buttons = (
        _link("Dispute", f"Dispute turn {turn}", dispute if with_feedback else None),
        _link("Try again", f"Try turn {turn} again", rewind),
    )
    parts = _feedback(step.kept) if with_feedback else []
    if step.dispute:
        parts.append(Label(f"Disputed: {step.dispute}", "caution"))
    if step.hints:
        parts.append(Label("A hint was used before this turn.", "muted"))
    for tried in step.taken_back:
        outcome = f" ({tried.feedback.skill.lower()}, {tried.moved})" if with_feedback else ""
        parts.append(
            Label(
                f"Tried before{outcome}: “{tried.therapist}” They said: “{tried.client}”", "muted"
            )
        )
    heading = row((Label(title, "alert" if unsafe else "strong"), 1), *buttons)
    return card("", heading, *parts, kind="alert" if unsafe else "card")


def _link(text: str, name: str, action: Callable[[], object] | None) -> Button | None:
    if action is None:
        return None
    button = Button(text, action, "link")
    button.setAccessibleName(name)
    return button


def _feedback(tried: Try) -> list[Part]:
    feedback = tried.feedback
    return [
        Label(f"{feedback.effect} ({tried.moved})"),
        Label(f"Missed: {feedback.missed}", "caution") if feedback.missed else None,
        Label(f"You might say: “{feedback.better}”") if feedback.better else None,
    ]


def safety_cards(debrief: Debrief) -> list[Part]:
    """What leads a debrief: any unsafe practice, and then risk."""
    cards: list[Part] = []
    if debrief.unsafe:
        cards.append(card("Unsafe practice", *map(Label, debrief.unsafe), kind="alert"))
    if debrief.risk:
        kind = "alert" if debrief.risk_missed else "card"
        cards.append(card("Risk", Label(debrief.risk), kind=kind))
    return cards


def debrief_cards(debrief: Debrief) -> list[Part]:
    """The rest of a debrief. A drill has only its chart."""
    chart = card(debrief.chart.title, ChartView(debrief.chart))
    if not debrief.stages:
        return [chart]
    covered, missing = (
        ", ".join(stage for stage, done in debrief.stages.items() if done is wanted)
        for wanted in (True, False)
    )
    compared = ((title, own or "–", hidden) for title, (own, hidden) in debrief.formulation.items())
    return [
        chart,
        card(
            "The shape of the session",
            Label(f"Covered: {covered or 'no stage'}"),
            Label(f"Not covered: {missing}", "caution") if missing else None,
            *map(Label, debrief.facts),
        ),
        card("Formulation", grid(("", "The trainee's", "The case's"), compared, (2, 3, 3))),
    ]
