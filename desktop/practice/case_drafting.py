"""Asks for a description, and shows the progress of the case that is drafted from it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.domain.case import Case
from core.domain.errors import Refusal, plain_message
from core.domain.vocabulary import SCHOOLS
from core.practice.cases import generation, unfinished
from core.practice.cases.generation import Outline
from core.practice.client.phrases import STYLES
from core.tasks.cached_toolkit import CachedToolkit
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, boxed, column, row
from desktop.shared.widgets.fields import Choice, Line, Lines
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.progress_row import ProgressRow


class CaseDrafting(QWidget):
    drafted = Signal(str)
    # From the model's thread: the outline, and all that is written so far.
    _stepped = Signal(object, object)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend, self._progress, self._about = backend, ProgressRow(), Label()
        buttons = (
            Button("Discard the draft", lambda: backend.change(unfinished.discard)),
            Button("Go on drafting", self._resume),
        )
        self._stopped = boxed(row((self._about, 1), *buttons))
        self._stopped.hide()
        self.setLayout(column(self._progress, self._stopped))
        self._progress.ended.connect(self.refresh)
        self._stepped.connect(self._keep)

    def refresh(self) -> None:
        def show(kept: tuple[Outline, dict[str, str]] | None) -> None:
            self._stopped.setVisible(kept is not None and not self._progress.running)
            self._about.setText(f"The draft of {kept[0].name} is unfinished." if kept else "")

        self._backend.ask(unfinished.recall).then(self, show)

    def _resume(self) -> None:
        self._stopped.hide()
        recalled = self._backend.ask(unfinished.recall)
        recalled.then(self, lambda kept: self._draft(*kept) if kept else None)

    def _keep(self, outline: Outline, done: dict[str, str]) -> None:
        self._backend.ask(unfinished.keep, outline, done)

    def describe(self) -> None:
        about = (
            "The wording model writes beliefs, life events and memories from your description, "
            "while you do other things. Use no real client. You then read and mend the draft. The "
            "starter model is too small for this."
        )
        form = KeptForm(self, self._backend, "Draft a new case", about, client_id=None, width=620)
        name, pronouns, age = (form.add(label, Line()) for label in ("Name", "Pronouns", "Age"))
        school = form.add("School", Choice({each: each for each in SCHOOLS}))
        style = form.add("Style", Choice(STYLES))
        description = form.add("Description", Lines(hint="Two or three sentences", rows=4))

        def submit() -> None:
            if self._backend.toolkit.store.current_writer() is None:
                raise Refusal("Drafting needs a wording model. Get one under Settings › Models.")
            if self._progress.running or self._stopped.isVisible():
                raise Refusal("Finish or discard the draft that has been begun.")
            outline = Outline(
                *(name.value(), pronouns.value(), age.number("The age") or 0),
                *(school.value(), style.value(), " ".join(description.value().split())),
            )
            generation.require_sound(outline)
            form.accept()
            self._draft(outline, {})

        form.offer("Draft", submit)

    def _draft(self, outline: Outline, done: dict[str, str]) -> None:
        backend, stepped = self._backend, partial(self._stepped.emit, outline)
        toolkit = CachedToolkit(backend.toolkit)

        def finish(case: Case) -> None:
            backend.change(unfinished.finish, case).then(self, self.drafted.emit)
            backend.said.emit("The draft is in the case library. Read it under Case › Edit.")

        stepped(done)
        self._progress.run(
            backend.drafting,
            lambda progress: generation.draft_case(outline, toolkit, progress, done, stepped),
            lambda error: backend.said.emit(plain_message(error)),
        ).then(self, finish)
