"""What the columns of a new write-up and of a saved one have in common."""

from PySide6.QtWidgets import QLayout, QWidget

from desktop.shared.widgets.basics import Label, Part, column

NOTE_ADVICE = "To move an entry, press a heading's number or drag it."


def titled(title: str, body: QWidget, *below: Part) -> QLayout:
    heading = Label(title, "strong")
    heading.setFixedHeight(32)
    return column(heading, (body, 1), *below, spacing=6)
