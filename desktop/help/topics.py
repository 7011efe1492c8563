"""Which page of the manual goes with which part of the window."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.help.manual import HOME

# By package, module or class, within `desktop`. The longest name that fits is taken.
TOPICS = {
    "brief": "using.md#the-brief",
    "caseload": "using.md#clients",
    "client": "using.md#clients",
    "diary": "diary.md",
    "documents": "paperwork.md",
    "documents.letter_form": "paperwork.md#letters",
    "documents.worksheet_forms": "paperwork.md#worksheets",
    "guided": "guided-sessions.md",
    "moving_in": "moving-in.md",
    "outcomes": "outcomes.md",
    "patterns": "using.md#priority-and-what-helped",
    "patterns.score_form": "scores.md",
    "patterns.score_import": "importing.md#scores",
    "practice": "practice.md",
    "practice.case_editor": "practice.md#cases-of-your-own",
    "practice.drills_tab": "practice.md#drills",
    "sessions": "using.md#sessions",
    "sessions.saved_session": "write-up.md",
    "settings": HOME,
    "settings.backup": "vault.md#backup-and-restore",
    "settings.clinical": "using.md#priority-and-what-helped",
    "settings.letterhead": "paperwork.md#pdfs",
    "settings.measures": "scores.md",
    "settings.models": "models.md",
    "settings.security": "vault.md#what-the-encryption-protects",
    "settings.templates": "paperwork.md#templates",
    "shared.export_preview": "paperwork.md#pdfs",
    "shared.forms.details_form": "using.md#clients",
    "shared.forms.signing": "paperwork.md#signing",
    "sound": "voice.md",
    "supervision": "practice.md#supervision",
    "supervision.rating_form": "practice.md#ratings",
    "supervision.rubrics_tab": "practice.md#ratings",
    "unlock": "using.md#first-run",
    "write_up": "write-up.md",
    "write_up.recording_page": "voice.md#recording-a-session",
    "write_up.turns_editor": "importing.md#transcripts-and-recaps",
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
