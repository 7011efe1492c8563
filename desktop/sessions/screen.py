"""Text on the left with its evidence, findings on the right."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from core.clients.caseload import client_names
from core.dates import long_date
from core.documents.library import start_note
from core.findings.review import add_finding
from core.sessions import corrections
from core.sessions.detail import SessionDetail, session_detail
from core.sessions.record import SessionSummary, quote_from, sessions_of
from core.supervision.reviews import shareable
from core.transcripts.turns import Span
from core.vocabulary import RiskState, Status
from desktop.backend import Backend
from desktop.client.risk_forms import open_risk_form
from desktop.client.tab import ClientTab
from desktop.sessions.findings_panel import FindingsPanel
from desktop.sessions.session_form import SessionForm
from desktop.sessions.session_list import SessionList
from desktop.sessions.text_view import SessionText
from desktop.sessions.work_forms import finding_form
from desktop.sessions.work_panel import NotesPanel, WorkPanel
from desktop.supervision.rating_form import RatingForm
from desktop.supervision.sharing_form import SharingForm
from desktop.widgets.basics import STRETCH, Button, Label, MenuButton, boxed, column, row
from desktop.widgets.fields import Choice
from desktop.widgets.form import Form, confirm

_HIGHLIGHTS = {Status.SUGGESTED: "caution_tint", Status.CONFIRMED: "tint"}


class SessionsScreen(ClientTab):
    note_started = Signal(str)

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self.session: SessionDetail | None = None
        self._wanted: str | None = None
        self._wanted_span: Span | None = None
        self.list, self.text = SessionList(backend, client_id), SessionText()
        self.findings, self.notes = FindingsPanel(backend, self.text), NotesPanel(backend)
        self.work = WorkPanel(backend, self.text.point_at)
        self.panels = QTabWidget()
        self.panels.setFixedWidth(385)
        for title, panel in (
            ("Findings", self.findings),
            ("Work done", self.work),
            ("Notes", self.notes),
        ):
            self.panels.addTab(panel, title)
        self._title, self._risk = Label(kind="heading"), Label(kind="alert")
        changes = {
            "Correct…": self._correct,
            "Move to another client…": self._move,
            "Delete…": self._delete,
        }
        top = row(
            (self._title, 1),
            MenuButton("Supervision", {"Rate…": self._rate, "Send to a supervisor…": self._share}),
            MenuButton("Change", changes),
            Button("Write the note", self._write_note),
        )
        self._with_selection = [
            Button("Add a finding", self._add_finding),
            Button("Flag as risk", self._flag_risk),
        ]
        bottom = row(
            Label("With selected words:", "muted", wrap=False), *self._with_selection, STRETCH
        )
        self._body = boxed(
            row((column(top, self._risk, (self.text, 1), bottom), 1), self.panels, spacing=12)
        )
        self._body.hide()
        self._empty = Label(
            "No sessions yet. Choose New session to type a recap or import a transcript.", "muted"
        )
        self._empty.hide()
        self.lay_out(row(self.list, (self._body, 1), (self._empty, 1), spacing=12))
        self.list.chosen.connect(self.go_to)
        self.text.selectionChanged.connect(self._offer_for_selection)
        self._offer_for_selection()

    def go_to(self, session_id: str, span: Span | None) -> None:
        self._wanted, self._wanted_span = session_id, span
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        self.backend.saving.emit()
        self.backend.ask(sessions_of, self.client_id).then(self, self._show_list)

    def _show_list(self, sessions: list[SessionSummary]) -> None:
        chosen = self.list.show_sessions(sessions, self._wanted)
        self._empty.setVisible(chosen is None)
        if chosen is None:
            self._body.hide()
        else:
            self.backend.ask(session_detail, chosen).then(self, self._show)

    def _show(self, session: SessionDetail) -> None:
        summary = session.summary
        self._body.show()
        if session != self.session:
            self.session = session
            self._title.setText(f"{summary.title} · {long_date(summary.day)}")
            still_open = [risk.name for risk in session.risks if risk.state is RiskState.OPEN]
            self._risk.say(f"Open risk: {', '.join(still_open)}. See Work done." * bool(still_open))
            self.text.setPlaceholderText(
                "The text was dropped." if summary.text_dropped else "No text."
            )
            self.text.show_turns(session.turns)
            marks = [
                (f.quote.span, _HIGHLIGHTS[f.status])
                for f in session.findings
                if f.status in _HIGHLIGHTS
            ]
            live = (risk for risk in session.risks if risk.state is not RiskState.CLOSED)
            self.text.highlight(
                marks + [(quote.span, "alert_tint") for risk in live for quote in risk.quotes]
            )
            for panel in (self.findings, self.work, self.notes):
                panel.show_session(session)
        if self._wanted_span and self._wanted == summary.id:
            self.text.point_at(self._wanted_span)
            self._wanted_span = None

    def _offer_for_selection(self) -> None:
        for button in self._with_selection:
            button.setEnabled(self.text.selected() is not None)

    def _add_finding(self) -> None:
        if (span := self.text.selected()) and self.session:
            session_id = self.session.summary.id
            finding_form(
                self,
                span.quote,
                lambda kind, level: self.backend.change(add_finding, session_id, span, kind, level),
            )

    def _flag_risk(self) -> None:
        if (span := self.text.selected()) and self.session:
            session_id = self.session.summary.id
            self.backend.ask(quote_from, session_id, span).then(
                self,
                lambda quote: open_risk_form(self, self.backend, self.client_id, session_id, quote),
            )

    def _write_note(self) -> None:
        if self.session:
            self.backend.change(start_note, self.session.summary.id).then(
                self, self.note_started.emit
            )

    def _rate(self) -> None:
        if self.session:
            RatingForm(self, self.backend, self.session)

    def _share(self) -> None:
        if session := self.session:
            self.backend.ask(shareable, session.summary.id).then(
                self, lambda found: SharingForm(self, self.backend, session.summary.id, found)
            )

    def _correct(self) -> None:
        SessionForm(self, self.backend, self.client_id, self.session)

    def _move(self) -> None:
        assert self.session is not None
        session_id = self.session.summary.id

        def ask(names: dict[str, str]) -> None:
            about = (
                "Its findings, homework, risk items and draft note go with it. A signed note stays."
            )
            form = Form(self, "Move this session", about)
            client = form.add("To", Choice(names, self.client_id))
            form.offer(
                "Move",
                lambda: self.backend.change(corrections.move_session, session_id, client.value()),
            )

        self.backend.ask(client_names).then(self, ask)

    def _delete(self) -> None:
        assert self.session is not None
        session_id = self.session.summary.id
        about = "Its text, findings, risk history, homework and notes are deleted for good."
        confirm(
            self,
            "Delete this session",
            about,
            "Delete",
            lambda: self.backend.change(corrections.delete_session, session_id),
        )
