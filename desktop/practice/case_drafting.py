"""Asks for a description, and shows the progress of the case that is drafted from it."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from core.domain.case import Case
from core.domain.errors import Refusal, plain_message
from core.domain.vocabulary import SCHOOLS
from core.practice.cases import generation, library
from core.practice.client.phrases import STYLES
from desktop.shared.backend import Backend
from desktop.shared.widgets.fields import Choice, Line, Lines
from desktop.shared.widgets.kept_form import KeptForm
from desktop.shared.widgets.progress_row import ProgressRow


class CaseDrafting(ProgressRow):
    drafted = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self.cancelled.connect(backend.toolkit.stop_writer)

    def describe(self) -> None:
        about = (
            "The wording model writes beliefs, life events and memories from your description, in "
            "some minutes. Use no real client. You then read and mend the draft. The starter "
            "model is too small for this, and leaves most of it to you."
        )
        form = KeptForm(self, self._backend, "Draft a new case", about, client_id=None, width=620)
        name, pronouns, age = (form.add(label, Line()) for label in ("Name", "Pronouns", "Age"))
        school = form.add("School", Choice({each: each for each in SCHOOLS}))
        style = form.add("Style", Choice(STYLES))
        description = form.add("Description", Lines(hint="Two or three sentences", rows=4))

        def submit() -> None:
            if self._backend.toolkit.store.current_writer() is None:
                raise Refusal("Drafting needs a wording model. Get one under Settings › Models.")
            if self.running:
                raise Refusal("A case is already being drafted.")
            outline = generation.Outline(
                *(name.value(), pronouns.value(), age.number("The age") or 0),
                *(school.value(), style.value(), " ".join(description.value().split())),
            )
            generation.require_sound(outline)
            self._draft(outline, form.set_aside())

        form.offer("Draft", submit)

    def _draft(self, outline: generation.Outline, discard_typing: Callable[[], object]) -> None:
        backend, writer = self._backend, self._backend.toolkit.writer()
        assert writer is not None

        def keep(case: Case) -> None:
            backend.ask(library.add_draft, case).then(self, self.drafted.emit)
            discard_typing()
            backend.said.emit("The draft is in the case library. Read it under Case › Edit.")

        self.run(
            backend.drafting,
            lambda progress: generation.draft_case(outline, writer, progress),
            lambda error: backend.said.emit(plain_message(error)),
        ).then(self, keep)
