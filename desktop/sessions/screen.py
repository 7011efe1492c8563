"""A client's sessions: the list, the one that is chosen, or a new one being written up."""

from datetime import date

from PySide6.QtWidgets import QStackedWidget

from core.chart.sessions.detail import SessionDetail, session_detail
from core.chart.sessions.record import SessionSummary, sessions_of
from core.domain.turns import Span
from core.vault.database import Db
from core.workflows.write_up import WriteUp, has_unsaved, write_up_of
from desktop.sessions.saved_session import SavedSession
from desktop.sessions.session_list import SessionList
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.widgets.basics import Button, Label, boxed, column, row
from desktop.write_up.composer import Composer

_EMPTY = "No sessions yet. Choose New session to type, dictate, record or import one."


class SessionsScreen(ClientTab):
    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self._wanted: str | None = None
        self._wanted_span: Span | None = None
        self.list, self.saved = SessionList(backend, client_id), SavedSession(backend)
        self.composer: Composer | None = None
        self._empty = Label(_EMPTY, "muted")
        self._unfinished = Button("Finish the write-up", self.compose)
        self._pages = QStackedWidget()
        side = column(self._unfinished, (self.list, 1))
        self._pages.addWidget(boxed(row(side, (self.saved, 1), (self._empty, 1), spacing=12)))
        self.lay_out(column(self._pages))
        for widget in (self.saved, self._empty, self._unfinished):
            widget.hide()
        self.list.chosen.connect(self.go_to)

    def compose(self, of: tuple[date, str] | None = None) -> None:
        """Opens the write-up. `of` is the day and kind of entry that a new one is for."""
        if self.composer is None:
            self.composer = Composer(self.backend, self.client_id, of)
            self.composer.saved.connect(self._show_saved)
            self.composer.closed.connect(lambda: self.go_to(self._wanted, None))
            self._pages.setCurrentIndex(self._pages.addWidget(self.composer))
        self.composer.setFocus()

    def go_to(self, session_id: str | None, span: Span | None) -> None:
        """Shows a saved session, pointing at the span if there is one.

        A write-up that is under way is kept, to be finished later.
        """
        self._wanted, self._wanted_span = session_id, span
        if composer := self.composer:
            self.backend.saving.emit()
            self.composer = None
            self._pages.removeWidget(composer)
            composer.deleteLater()
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        if self.composer is None:
            self.backend.saving.emit()
            self.backend.ask(has_unsaved, self.client_id).then(self, self._unfinished.setVisible)
            self.backend.ask(sessions_of, self.client_id).then(self, self._show_list)

    def _show_saved(self, session_id: str, sign: bool) -> None:
        self.go_to(session_id, None)
        if sign:
            self.saved.sign(session_id)

    def _show_list(self, sessions: list[SessionSummary]) -> None:
        chosen = self.list.show_sessions(sessions, self._wanted)
        self._empty.setVisible(chosen is None)
        if chosen is None:
            self.saved.hide()
        else:
            self.backend.ask(_all_about, chosen).then(self, lambda both: self._show(*both))

    def _show(self, session: SessionDetail, written: WriteUp) -> None:
        self.saved.show()
        self.saved.show_session(session, written)
        if self._wanted_span and self._wanted == session.summary.id:
            self.saved.point_at(self._wanted_span)
            self._wanted_span = None


def _all_about(db: Db, session_id: str) -> tuple[SessionDetail, WriteUp]:
    return session_detail(db, session_id), write_up_of(db, session_id)
