"""The card that shows the next move, its reason, and words to accept, edit or ignore."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.guided.engine import Suggestion, as_said
from desktop.shared.widgets.basics import STRETCH, Button, Label, MenuButton, column, row
from desktop.shared.widgets.fields import Lines


class SuggestionCard(QFrame):
    said = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._offered: list[Suggestion] = []
        self._shown: Suggestion | None = None
        # Edits that were made, and not yet said, before a lock: by the wording that they changed.
        self.edits: dict[str, str] = {}
        self._title, self._why, self._source = (
            Label(kind="heading"),
            Label(kind="muted"),
            Label(kind="muted", wrap=False),
        )
        self.words = Lines(hint="Words you could use", rows=2)
        self._others = MenuButton("Other moves", {})
        self._use = Button("I said this", self._accept, "primary")
        tools = row(
            self._source, STRETCH, Button("Other words", self._reword), self._others, self._use
        )
        self.setLayout(column(self._title, self._why, self.words, tools, spacing=4))

    def show_suggestions(self, offered: list[Suggestion], *, reading: bool) -> None:
        self._use.setEnabled(not reading)
        if reading:
            self._source.setText("Reading…")
        elif offered != self._offered:
            # A model's late words never replace what the clinician has begun to edit.
            late = self._shown and offered[0].by_model and self.words.value() != self._shown.text
            self._offered = offered
            self._others.offer({other.title: partial(self._show, other) for other in offered})
            self._others.setEnabled(len(offered) > 1)
            if not late:
                self._show(offered[0])
        elif self._shown:
            self._name_the_source(self._shown)

    def unsaid(self) -> dict[str, str]:
        edited = self._offered and self._shown and self.words.value() != self._shown.text
        return {self._offered[0].text: self.words.value()} if edited else {}

    def _show(self, suggestion: Suggestion) -> None:
        self._shown = suggestion
        self._title.setText(f"Next: {suggestion.title}")
        aim = f" Intention: {suggestion.intention.lower()}." if suggestion.intention else ""
        self._why.setText(suggestion.why + aim)
        self.words.set_value(self.edits.pop(suggestion.text, suggestion.text))
        self._name_the_source(suggestion)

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
            self._offered = []
            self.said.emit(as_said(self._shown, text))
