"""Ratings side by side, and the field in which a trainee gives their own."""

import json
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.domain.rubric import TOP_SCORE, Item, Rating, Rubric
from core.rating.rating import NOT_ENOUGH, shown_totals
from core.rating.rubrics import SHIPPED, rubrics
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Scroller,
    boxed,
    card,
    column,
    grid,
    row,
)
from desktop.shared.widgets.fields import Choice

_SCORES = {"": "–"} | {str(score): str(score) for score in range(TOP_SCORE + 1)}
_MOST_LINKS = 4


def score_choice(name: str, score: int | None, chosen: Callable[[int | None], object]) -> Choice:
    choice = Choice(_SCORES, "" if score is None else str(score), f"Score for {name}")
    choice.setMinimumContentsLength(1)
    choice.setFixedWidth(64)
    choice.on_edit(lambda: chosen(int(choice.value()) if choice.value() else None))
    return choice


def ratings_card(
    rating: Rating,
    show_turn: Callable[[int], object],
    *,
    own: Mapping[str, int] | None = None,
    corrected: Mapping[str, int] | None = None,
    correct: Callable[[str, int | None], object] | None = None,
) -> QWidget:
    """A card that sets the app's ratings beside any from the trainee and the supervisor.

    With `correct`, the supervisor's column can be changed.
    """
    others = {
        t: scores
        for t, scores in (("Trainee", own), ("Supervisor", corrected))
        if scores is not None
    }
    rows: list[list[str | QWidget]] = []
    for item, rated in zip(rating.rubric.items, rating.items, strict=True):
        scores = (rated.score, *(each.get(item.name) for each in others.values()))
        cells: list[str | QWidget] = ["–" if score is None else str(score) for score in scores]
        if correct:
            cells[-1] = score_choice(
                item.name, (corrected or {}).get(item.name), partial(correct, item.name)
            )
        links = (
            Button(str(n + 1), partial(show_turn, n), "link") for n in rated.turns[:_MOST_LINKS]
        )
        cited = (
            boxed(row(*links, STRETCH, spacing=0)) if rated.turns else Label(NOT_ENOUGH, "muted")
        )
        rows.append([_name(item), *cells, cited])
    totals = shown_totals(rating, own or {}, corrected or {})
    rows.append([Label("Out of 100", "strong"), *totals[: 1 + len(others)]])
    table = grid(("", "App", *others, "Turns"), rows, (6, 2, *[4] * len(others), 5))
    source = "a model's reading" if any(item.by_model for item in rating.items) else "what was said"
    about = f"Each item is rated from 0 to {TOP_SCORE}, from {source}. {rating.rubric.about}"
    cap = Label(rating.cap, "alert") if rating.cap else None
    return card(f"Ratings: {rating.rubric.title}", Label(about, "muted"), cap, table)


def _name(item: Item) -> Label:
    label = Label(item.name)
    label.setAccessibleDescription(f"0: {item.low} {TOP_SCORE}: {item.high}")
    return label


class OwnRatings(QWidget):
    edited = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._rubrics: dict[str, Rubric] = SHIPPED
        self._scores: dict[str, int | None] = {}
        self._choice, self._items = Choice(self._titles(), name="Rubric"), Scroller()
        self._items.setFixedHeight(190)
        self.setAccessibleName("Your own ratings")
        self.setLayout(
            column(row(Label("Rate yourself on", wrap=False), (self._choice, 1)), self._items)
        )
        self._choice.on_edit(self._show)
        backend.ask(rubrics).then(self, self._take_rubrics)
        self._show()

    @property
    def rubric(self) -> Rubric:
        return self._rubrics[self._choice.value() or "general"]

    def scores(self) -> dict[str, int]:
        names = (item.name for item in self.rubric.items)
        return {name: score for name in names if (score := self._scores.get(name)) is not None}

    def value(self) -> str:
        return json.dumps([self._choice.value(), self._scores])

    def set_value(self, value: str) -> None:
        key, self._scores = json.loads(value)
        self._choice.set_value(key)
        self._show()

    def on_edit(self, callback: Callable[[], object]) -> None:
        self.edited.connect(callback)

    def _titles(self) -> dict[str, str]:
        return {key: rubric.title for key, rubric in self._rubrics.items()}

    def _take_rubrics(self, found: dict[str, Rubric]) -> None:
        self._rubrics = found
        self._choice.offer(self._titles(), self._choice.value())

    def _show(self) -> None:
        rows = (
            row(
                score_choice(
                    item.name, self._scores.get(item.name), partial(self._score, item.name)
                ),
                (Label(item.name, "strong"), 1),
                (Label(f"{TOP_SCORE}: {item.high}", "muted"), 3),
            )
            for item in self.rubric.items
        )
        self._items.show_parts(*rows, spacing=3)

    def _score(self, name: str, score: int | None) -> None:
        self._scores[name] = score
        self.edited.emit()
