"""Which page of the guide goes with which part of the window."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.help.manual import HOME

# By package, module or class, within `desktop`. The longest name that fits is taken.
TOPICS = {
    "brief": "guide/brief.md",
    "caseload": "guide/clients.md",
    "client": "guide/clients.md",
    "diary": "guide/diary.md",
    "documents": "guide/paperwork.md",
    "documents.letter_form": "guide/paperwork.md#letters",
    "documents.worksheet_forms": "guide/paperwork.md#worksheets",
    "guided": "guide/guided-sessions.md",
    "moving_in": "guide/moving-in.md",
    "outcomes": "guide/scores.md#outcomes",
    "patterns": "guide/brief.md#targets-and-what-helped",
    "patterns.score_form": "guide/scores.md",
    "patterns.score_import": "guide/scores.md",
    "practice": "guide/practice.md",
    "practice.case_editor": "guide/practice.md#cases-of-your-own",
    "practice.drills_tab": "guide/practice.md#drills",
    "sessions": "guide/clients.md#finding-and-correcting-a-session",
    "sessions.saved_session": "guide/write-up.md",
    "settings": "guide/set-up.md",
    "settings.backup": "guide/records.md#backing-up",
    "settings.clinical": "guide/brief.md#targets-and-what-helped",
    "settings.letterhead": "guide/set-up.md",
    "settings.measures": "guide/scores.md",
    "settings.models": "guide/set-up.md#getting-the-models",
    "settings.security": "guide/records.md",
    "settings.templates": "guide/paperwork.md#printing-and-exporting",
    "shared.export_preview": "guide/paperwork.md#printing-and-exporting",
    "shared.forms.details_form": "guide/clients.md",
    "shared.forms.risk_forms": "guide/risk.md",
    "shared.forms.signing": "guide/paperwork.md#signing",
    "sound": "guide/voice.md",
    "supervision": "guide/supervision.md",
    "supervision.rating_form": "guide/supervision.md#ratings",
    "supervision.rubrics_tab": "guide/supervision.md#ratings",
    "unlock": "guide/start.md#first-run",
    "write_up": "guide/write-up.md",
    "write_up.recording_page": "guide/voice.md#recording-a-session",
    "write_up.turns_editor": "guide/write-up.md#from-a-transcript",
}


def topic_of(kind: type) -> str | None:
    parts = f"{kind.__module__}.{kind.__name__}".removeprefix("desktop.").split(".")
    names = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((TOPICS[name] for name in names if name in TOPICS), None)


def topic_in_view(window: QWidget, focused: QWidget | None) -> str:
    """The topic of the dialog or part that has the focus, or else of the screen in view."""
    in_the_middle = [*outwards(window.childAt(window.rect().center()))]
    # With the focus on a row of tabs, the tab in view says more than what holds them all.
    in_focus = [widget for widget in outwards(focused) if widget not in in_the_middle]
    topics = (topic_of(type(widget)) for widget in (*in_focus, *in_the_middle))
    return next(filter(None, topics), HOME)


def outwards(widget: QWidget | None) -> Iterator[QWidget]:
    """The widget, and each that holds it."""
    while widget is not None:
        yield widget
        widget = widget.parentWidget()
