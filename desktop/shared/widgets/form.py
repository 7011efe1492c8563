"""A dialog of fields that shows a refusal in place."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from core.domain.errors import Refusal, plain_message
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, Part, column, row
from desktop.shared.widgets.fields import Field, Lines

F = TypeVar("F", bound=QWidget)
T = TypeVar("T")


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, about: str = "", *, width: int = 520) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(width)
        self.fields: dict[str, Field] = {}
        self.problem = Label(kind="alert")
        self.problem.hide()
        self._rows = QFormLayout()
        self._rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._heading = column(Label(title, "heading"), Label(about, "muted") if about else None)
        self.cancel = Button("Cancel", self.reject)

    def add(self, label: str, widget: F) -> F:
        """Adds the widget as a row, and returns it. With no label, it takes the whole width."""
        if label:
            caption = Label(label, wrap=False)
            caption.setBuddy(widget)
            widget.setAccessibleName(label)
            self._rows.addRow(caption, widget)
        else:
            self._rows.addRow(widget)
        if hasattr(widget, "set_value"):
            self.fields[label or widget.accessibleName() or f"field{len(self.fields)}"] = widget  # type: ignore[assignment]
        return widget

    def offer(
        self,
        action: str,
        submit: Callable[[], Job[Any] | None],
        *extras: Part,
        body: Part = None,
        kind: str = "primary",
    ) -> None:
        """Opens the form. It closes when the job that `submit` starts has succeeded."""
        self.button = Button(action, lambda: self.submit(submit), kind)
        self.button.setDefault(kind == "primary")
        buttons = row(*extras, STRETCH, self.cancel, self.button)
        layout = column(self._heading, self._rows, body, self.problem, buttons, spacing=12)
        layout.setContentsMargins(20, 16, 20, 16)
        self.setLayout(layout)
        self._fit()
        self.open()

    def complain(self, error: BaseException) -> None:
        self.problem.say(plain_message(error))
        self._ready()
        self._fit()

    def _fit(self) -> None:
        """Resizes the form to fit its wrapped text, which needs more height than Qt allows it."""
        needed = self.heightForWidth(self.minimumWidth())
        self.resize(self.minimumWidth(), max(needed, self.sizeHint().height()) + 6)

    def submit(self, submit: Callable[[], Job[Any] | None]) -> None:
        self.problem.hide()
        try:
            job = submit()
        except Refusal as refusal:
            self.complain(refusal)
            return
        if isinstance(job, Job):  # Emitting a signal gives True, whatever its stubs say.
            # The change is under way, and closing the form would not stop it.
            self.cancel.setEnabled(False)
            self.wait_for(job, lambda _: self.accept())

    def wait_for(self, job: Job[T], then: Callable[[T], object]) -> None:
        self.button.setEnabled(False)
        job.then(self, lambda _: self._ready()).then(self, then).otherwise(self, self.complain)

    def reject(self) -> None:
        if self.cancel.isEnabled():
            super().reject()

    def _ready(self) -> None:
        self.button.setEnabled(True)
        self.cancel.setEnabled(True)


def confirm(
    parent: QWidget, title: str, about: str, action: str, do: Callable[[], Job[Any]]
) -> None:
    Form(parent, title, about).offer(action, do, kind="danger")


def inform(parent: QWidget, title: str, about: str, body: Part = None) -> None:
    form = Form(parent, title, about)
    form.cancel.hide()
    form.offer("Close", lambda: form.accept(), body=body)


def list_files(parent: QWidget, title: str, none: str, some: str, files: list[Path]) -> None:
    """Shows the files under `some` or, if there are no files, says `none`."""
    listed = Lines("\n".join(map(str, files)), "Files", rows=8) if files else None
    inform(parent, title, some if files else none, listed)
