"""The panel beside the conversation: the guidance for a risk, or else the forms as they fill."""

from PySide6.QtWidgets import QWidget

from core.guided.courses import CourseView
from core.guided.escalation import GUIDANCE
from core.guided.working_memory import Working
from desktop.shared.widgets.basics import Label, card, or_else

_FORMS = {
    "Case form": {
        "mood": "Mood",
        "problem": "Problem",
        "onset": "Began with",
        "impact": "Effect",
        "support": "Support",
        "goal": "Goal",
    },
    "Therapy record": {
        "situation": "Situation",
        "thought": "Thought",
        "emotion": "Emotion",
        "behaviour": "Behaviour",
        "rule": "Rule",
        "core": "Core belief",
        "belief_before": "Belief before",
        "belief_after": "Belief after",
        "response": "Response",
        "task": "Task",
        "when": "When",
        "prediction": "Prediction",
    },
    "Relapse plan": {
        "change": "Changed",
        "coping": "Helps",
        "hazard": "Hard times",
        "warning": "Early signs",
        "encouragement": "To remember",
    },
}


def live_forms(working: Working) -> list[QWidget]:
    filled = {
        title: [
            Label(f"{label}: {working.facts[fact]}")
            for fact, label in fields.items()
            if fact in working.facts
        ]
        for title, fields in _FORMS.items()
    }
    cards: list[QWidget] = [card(title, *lines) for title, lines in filled.items() if lines]
    return cards or [card("Forms", Label("They fill in here as the client talks.", "muted"))]


def risk_guidance(kinds: list[str], view: CourseView) -> list[QWidget]:
    plan = (Label(f"{title}: {' · '.join(entries)}") for title, entries in view.safety_plan.items())
    return [
        *(
            card(f"Stop: {each.title}", *(Label(f"• {step}") for step in each.steps), kind="alert")
            for each in map(GUIDANCE.__getitem__, kinds)
        ),
        card("Crisis contacts", Label(view.crisis_contacts)),
        card("Safety plan", *or_else(plan, "None yet. Write one together, under Documents.")),
    ]
