"""Lists what was said and is not in a draft, to be added with a click."""

from itertools import groupby

from PySide6.QtWidgets import QLayout, QWidget

from core.documents import completing
from core.documents.completing import LeftOut
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, Scroller, card, row
from desktop.shared.widgets.form import Form

_SOME = "These were said, and would fit a heading. The session has all the rest."
_NONE = "Nothing else that was said fits a heading. The session has every word."


def left_out_form(parent: QWidget, backend: Backend, document_id: str) -> None:
    def offered(each: LeftOut) -> QLayout:
        def add() -> None:
            button.setText("Added")
            button.setEnabled(False)
            backend.change(completing.bring_in, document_id, each)

        button = Button("Add", add, "link")
        button.setAccessibleName(f"Add {each.entry.text}")
        return row((Label(each.entry.text), 1), button)

    def show(found: list[LeftOut]) -> None:
        listed = Scroller()
        listed.setMinimumHeight(420)
        sections = groupby(found, key=lambda each: each.section_title)
        listed.show_parts(*(card(title, *map(offered, under)) for title, under in sections))
        form = Form(parent, "Left out", _SOME if found else _NONE, width=720)
        form.cancel.hide()
        form.offer("Close", form.accept, body=listed if found else None)

    backend.saving.emit()
    backend.ask(completing.left_out, document_id).then(parent, show)
