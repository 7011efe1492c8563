"""Corrects a session's date, kind or text."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.chart.sessions.corrections import correct_session
from core.chart.sessions.detail import SessionDetail
from core.domain.errors import Refusal
from core.domain.turns import Turn, has_speech
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, column
from desktop.shared.widgets.kept_form import KeptForm
from desktop.write_up.session_input import SessionInput

_NO_SOUND = "Sound makes a session of its own; import it under New session."


class CorrectionForm(KeptForm):
    def __init__(self, parent: QWidget, backend: Backend, old: SessionDetail) -> None:
        summary = old.summary
        super().__init__(
            parent,
            backend,
            "Correct the session",
            client_id=summary.client_id,
            subject=summary.id,
            width=980,
        )
        self._session_id, self._was_spoken = summary.id, has_speech(old.turns)
        self.input = SessionInput(self, backend, summary.day, summary.kind)
        self.fields |= self.input.fields
        self._pages = QStackedWidget()
        self._pages.setMinimumHeight(410)
        self._pages.addWidget(self.input.text)
        self._pages.addWidget(self.input.editor)
        self._as_recap = Button("It is my own recap", lambda: self._save(self.input.as_recap()))
        body = column(self.input.heading(), (self._pages, 1), self.input.left_out, spacing=10)
        self.input.show_saved(old.turns)
        if self._was_spoken:
            self.input.editor.listen_to(old.recording)
        self.offer(
            "Save",
            lambda: self.input.settle(self._save),
            self.input.back,
            self._as_recap,
            body=(body, 1),
        )
        self.input.page_changed.connect(self._show_page)
        self.input.failed.connect(self.complain)
        self.input.sound_chosen.connect(lambda _: self.complain(Refusal(_NO_SOUND)))
        self._show_page()
        (self.input.editor.table if self._was_spoken else self.input.text).setFocus()

    def _show_page(self) -> None:
        self._pages.setCurrentIndex(1 if self.input.is_on_turns else 0)
        for button in (self.input.back, self._as_recap):
            button.setVisible(self.input.is_on_turns and not self._was_spoken)

    def _save(self, turns: tuple[Turn, ...]) -> None:
        day, kind = self.input.day, self.input.kind.value()
        self.submit(
            lambda: self.backend.change(
                correct_session, self._session_id, day.day(), turns, kind=kind
            )
        )
