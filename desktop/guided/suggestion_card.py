"""The card that shows the next moves, their reasons, and words to accept, edit or ignore."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.guided.engine import MOST_OFFERED
from core.guided.suggestion import Suggestion, as_said
from desktop.shared.widgets.basics import STRETCH, Button, Label, column, literal, row
from desktop.shared.widgets.fields import Lines


class SuggestionCard(QFrame):
    said = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._offered: list[Suggestion] = []
        self._shown: Suggestion | None = None
        self._by_model: Suggestion | None = None
        # Edits that were made and not yet said: by the wording that they changed.
        self.edits: dict[str, str] = {}
        self._title, self._why = Label(kind="heading", wrap=False), Label(kind="muted")
        self._source = Label(kind="muted", wrap=False)
        self.words = Lines(hint="Words you could use", rows=3)
        self._others = [
            Button("", partial(self._show_other, place), "link")
            for place in range(MOST_OFFERED - 1)
        ]
        self._models = Button("The model's suggestion", self._show_the_models, "link")
        # It has its room from the start, so that nothing moves when it comes.
        policy = self._models.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._models.setSizePolicy(policy)
        self._use = Button("I said this", self._accept, "primary")
        self._reworder = Button("Other words", self._reword)
        tools = row(self._source, STRETCH, self._models, self._reworder, self._use)
        top = row(self._title, STRETCH, *self._others)
        self.setLayout(column(top, self._why, self.words, tools, spacing=4))

    def show_suggestions(self, offered: list[Suggestion], *, reading: bool) -> None:
        for button in (self._use, self._reworder, *self._others):
            button.setEnabled(not reading)
        if reading:
            self._source.setText("Reading…")
        elif offered != self._offered:
            self.edits |= self.unsaid()
            self._offered, self._shown = offered, None
            self._show(next((each for each in offered if each.text in self.edits), offered[0]))
        elif self._shown:
            self._name_the_source(self._shown)

    def show_the_models(self, suggestion: Suggestion | None) -> None:
        """Offers the model's suggestion. It takes the place of nothing until it is asked for."""
        self._by_model = suggestion
        self._models.setVisible(suggestion is not None)

    def unsaid(self) -> dict[str, str]:
        shown, typed = self._shown, self.words.value()
        return {shown.text: typed} if self._offered and shown and typed != shown.text else {}

    @property
    def _not_shown(self) -> list[Suggestion]:
        return [each for each in self._offered if self._shown and each.move != self._shown.move]

    def _show(self, suggestion: Suggestion) -> None:
        self.edits |= self.unsaid()
        self._shown = suggestion
        self._title.setText(f"Next: {suggestion.title}")
        aim = f" Intention: {suggestion.intention.lower()}." if suggestion.lead else ""
        self._why.setText(suggestion.why + aim)
        self.words.set_value(self.edits.pop(suggestion.text, suggestion.text))
        self._name_the_source(suggestion)
        titles = [f"Or: {each.title}" for each in self._not_shown]
        for place, button in enumerate(self._others):
            button.setText(literal(titles[place]) if titles[place:] else "")
            button.setVisible(bool(titles[place:]))

    def _show_other(self, place: int) -> None:
        self._show(self._not_shown[place])

    def _show_the_models(self) -> None:
        if self._by_model:
            self._show(self._by_model)

    def _name_the_source(self, suggestion: Suggestion) -> None:
        self._source.setText(
            "Worded by the local model, and checked" if suggestion.by_model else "Authored wording"
        )

    def _reword(self) -> None:
        if shown := self._shown:
            rest = shown.wordings[1:]
            if not shown.by_model:
                rest += shown.wordings[:1]
            self._show(replace(shown, wordings=rest, by_model=False))

    def _accept(self) -> None:
        if self._shown and (text := " ".join(self.words.value().split())):
            self._offered, self.edits = [], {}
            self.said.emit(as_said(self._shown, text))
