"""The concern in hand: the clinician says what kind of thing it is, or takes up another."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.domain.errors import Refusal, require_short
from core.domain.guided_course import Concern
from core.domain.vocabulary import CONCERN_NAMES, ConcernKind
from core.guided import concerns
from core.guided.forms import correct
from core.guided.working_memory import Working
from desktop.guided.conductor import Conductor
from desktop.shared.widgets.basics import STRETCH, Button, Label, Part, card, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form

_NOT_YET = "Nothing is disputed until you confirm a thought to test."


def concern_card(parent: QWidget, conductor: Conductor, working: Working, danger: str) -> QWidget:
    held = working.concern
    change = Button("Change…", partial(_change, parent, conductor, held), "link")
    change.setAccessibleName("Change what is in hand")
    parts: list[Part] = [Label(f"“{held.words}”", "strong") if held else None]
    parts.append(Label(_standing(held), "caution" if held and not held.confirmed else "muted"))
    if held and not held.confirmed:
        kinds = [
            Button(
                name,
                partial(conductor.confirm, kind, held.words),
                "primary" if held.sure and kind is held.kind else "",
            )
            for kind, name in CONCERN_NAMES.items()
        ]
        parts += [row(*kinds[:2], STRETCH), row(*kinds[2:], STRETCH)]
    if danger and working.path is not ConcernKind.DANGER:
        parts.append(Label(f"A danger is known, so a fear may be accurate: {danger}", "alert"))
    for other in reversed(working.set_aside):
        take = Button(
            "Take up", partial(conductor.change, partial(concerns.take_up, concern=other)), "link"
        )
        take.setAccessibleName(f"Take up: {other.words}")
        parts.append(row((Label(f"Also heard: “{other.words}”", "muted"), 1), take))
    return card("In hand", *parts, action=change)


def _standing(held: Concern | None) -> str:
    if held is None:
        return _NOT_YET
    name = CONCERN_NAMES[held.kind]
    if held.confirmed:
        return f"{name}, as you confirmed."
    if not held.sure:
        return f"What kind of thing is this? {_NOT_YET}"
    return f"This reads as {name.lower()}. Is it? {_NOT_YET * (held.kind is ConcernKind.TESTABLE)}"


def _change(parent: QWidget, conductor: Conductor, held: Concern | None) -> None:
    form = Form(parent, "What is in hand", "The rest of the session follows this.")
    words = form.add("In the client's words", Line(held.words if held else ""))
    kinds = {"": "Nothing yet"} | {kind.value: name for kind, name in CONCERN_NAMES.items()}
    kind = form.add("It is", Choice(kinds, held.kind if held else ConcernKind.TESTABLE))

    def save() -> None:
        require_short(said := " ".join(words.value().split()), "A concern")
        if not kind.value():
            conductor.change(partial(correct, changed={"thought": ""}))
        elif said:
            conductor.confirm(ConcernKind(kind.value()), said)
        else:
            raise Refusal("Type the client's words.")
        form.accept()

    form.offer("Save", save)
