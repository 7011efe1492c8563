"""The panel beside the conversation: the guidance for a risk, or else the forms as they fill."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.documents.templates import COURSE_TEMPLATES
from core.domain.document import Kind
from core.guided.courses import CourseView
from core.guided.escalation import GUIDANCE
from core.guided.forms import FORMS, correct, corrections_in
from core.guided.working_memory import Working
from desktop.guided.conductor import Conductor
from desktop.shared.widgets.basics import Button, Label, MenuButton, card, or_else
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.form import Form

_ABOUT = "What you type stands, whatever is said later. Clear a field to have it asked again."


def live_forms(parent: QWidget, conductor: Conductor, working: Working) -> list[QWidget]:
    cards: list[QWidget] = []
    edits = {
        COURSE_TEMPLATES[kind].name: partial(_correct, parent, conductor, working, kind)
        for kind in FORMS
    }
    for kind, blanks in FORMS.items():
        filled = [
            Label(f"{blank.label}: {working.facts[fact]}")
            for fact, blank in blanks.items()
            if fact in working.facts
        ]
        if filled:
            title = COURSE_TEMPLATES[kind].name
            action = Button("Correct…", edits.pop(title), "link")
            action.setAccessibleName(f"Correct the {title.lower()}")
            cards.append(card(title, *filled, action=action))
    if edits:
        advice = Label("They fill in here as the client talks.", "muted")
        title = "Other forms" if cards else "Forms"
        cards.append(card(title, advice, action=MenuButton("Fill in", edits)))
    return cards


def _correct(parent: QWidget, conductor: Conductor, working: Working, kind: Kind) -> None:
    form, shown = Form(parent, COURSE_TEMPLATES[kind].name, _ABOUT, width=640), dict(working.facts)
    fields = {
        fact: form.add(blank.label, Line(shown.get(fact, "")))
        for fact, blank in FORMS[kind].items()
    }

    def save() -> None:
        changed = corrections_in({fact: field.value() for fact, field in fields.items()}, shown)
        conductor.change(lambda now: correct(now, changed))
        form.accept()

    form.offer("Save", save)


def contacts_card(view: CourseView) -> QWidget:
    return card("Crisis contacts", Label(view.crisis_contacts))


def risk_guidance(kinds: list[str], view: CourseView) -> list[QWidget]:
    plan = (Label(f"{title}: {' · '.join(entries)}") for title, entries in view.safety_plan.items())
    return [
        *(
            card(f"Stop: {each.title}", *(Label(f"• {step}") for step in each.steps), kind="alert")
            for each in map(GUIDANCE.__getitem__, kinds)
        ),
        contacts_card(view),
        card("Safety plan", *or_else(plan, "None yet. Write one together, under Documents.")),
    ]
