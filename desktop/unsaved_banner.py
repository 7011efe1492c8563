"""Stays in view for as long as anything that was typed has failed to save."""

from PySide6.QtWidgets import QWidget

from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, row
from desktop.shared.widgets.fields import Lines
from desktop.shared.widgets.form import Form

_ABOUT = "This is kept until it is saved or you discard it. You can copy it from here."


class UnsavedBanner(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend, self._label = backend, Label(kind="alert")
        self.setLayout(row((self._label, 1), Button("Show the text", self._show_text)))
        self.hide()
        backend.saves.settled.connect(self._refresh)
        backend.changed.connect(self._refresh)

    def _refresh(self) -> None:
        reasons = dict.fromkeys(each.reason for each in self._backend.saves.failed.values())
        self._label.setText(" ".join(["Some of what you typed is not saved.", *reasons]))
        self.setVisible(bool(reasons))

    def _show_text(self) -> None:
        saves = self._backend.saves
        text = Lines("\n\n".join(each.text for each in saves.failed.values()), "Not saved", rows=12)
        text.setReadOnly(True)
        form = Form(self, "Not saved", _ABOUT, width=720)
        form.cancel.setText("Close")
        form.offer("Discard it", saves.give_up, body=text, kind="danger")
