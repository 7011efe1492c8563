"""A drill's goals, and what to do once it is over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.domain.attempt import Attempt
from core.domain.dates import counted
from core.practice.attempts import drills
from desktop.shared.widgets.basics import STRETCH, Button, Label, card, row


def drill_card(attempt: Attempt, begin: Callable[[str, int], object]) -> QWidget:
    assert attempt.drill is not None
    skill, level = attempt.drill.skill, attempt.drill.level
    rating = attempt.rating or drills.rating_of(attempt)
    goals = (
        Label(f"Met: {item.name}", "muted") if item.score else Label(f"To do: {item.name}")
        for item in rating.items
    )
    if attempt.rating is None:
        left = counted(drills.turns_left(attempt), "turn")
        return card(f"{left} left", Label(rating.rubric.about, "muted"), *goals)
    is_done = rating.total == 100
    onward = Button("Next level", partial(begin, skill, level + 1), "primary")
    buttons = row(
        Button("Try the drill again", partial(begin, skill, level)),
        onward if is_done and level < len(drills.DRILLS[skill].levels) else None,
        STRETCH,
    )
    return card("Level done" if is_done else "Not there yet", *goals, buttons)
