"""A saved session: its text with the evidence, its note, and what enters the record."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from core.chart.findings import review
from core.chart.sessions.detail import SessionDetail
from core.chart.sessions.record import quote_from
from core.documents.library import document_view
from core.domain.dates import long_date
from core.domain.turns import Span
from core.domain.vocabulary import NOT_SCREENED, Coverage, RiskState, Status
from core.supervision.reviews import note_standing
from core.workflows import write_up
from core.workflows.write_up import Step, WriteUp
from desktop.sessions.session_menus import SessionMenus
from desktop.sessions.work_panel import NotesPanel, WorkPanel
from desktop.shared.backend import Backend
from desktop.shared.forms.risk_forms import open_risk_form
from desktop.shared.forms.signing import signing_form
from desktop.shared.lanes import Job
from desktop.shared.text_view import SessionText
from desktop.shared.widgets.basics import STRETCH, Button, Label, boxed, column, on_key, row
from desktop.shared.widgets.form import Form
from desktop.sound.by_ear import ByEar
from desktop.write_up.columns import NOTE_ADVICE, titled
from desktop.write_up.note_list import NoteList
from desktop.write_up.proposal_form import pattern_fields
from desktop.write_up.proposals_panel import ProposalsPanel

_HIGHLIGHTS = {Status.SUGGESTED: "caution_tint", Status.CONFIRMED: "tint"}
_EMPTY = "Nothing to propose. To add a finding, select words in the text."
_UNREAD = {
    Coverage.UNREAD: f"{NOT_SCREENED} yet.",
    Coverage.PART: "Part of this is not in English, and was not analysed.",
    Coverage.OTHER_LANGUAGE: "Not analysed: the models read only English.",
}


class SavedSession(QWidget):
    note_wanted = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._shown: tuple[SessionDetail, WriteUp] | None = None
        self.text, self.note = SessionText(), NoteList()
        self.by_ear = ByEar(backend)
        self.proposals = ProposalsPanel(self._take, _EMPTY)
        self._work, self._notes = WorkPanel(backend, self.point_at), NotesPanel(backend)
        self._menus = SessionMenus(backend)
        self._title, self._risk = Label(kind="heading"), Label(kind="alert")
        self._advice, self._supervised = Label(kind="muted"), Label(kind="strong")
        self._write = Button("Write the note", self._open_note)
        self._sign = Button("Sign", lambda: self.sign(self._session_id), "primary")
        self._finish = Button("Mark as reviewed", self._finish_review)
        self._with_selection = [
            Button("Add a finding", self._add_finding),
            Button("Flag as risk", self._flag_risk),
        ]
        self._lay_out()
        self.text.selectionChanged.connect(self._offer_for_selection)
        self.note.moved.connect(lambda move: self._take([move]))
        self.note.pointed.connect(self.point_at)
        self.proposals.pointed.connect(self.point_at)
        self.text.clicked.connect(self.by_ear.play)
        self.by_ear.pointed.connect(self.text.point_at)
        self.by_ear.doubted.connect(self.text.doubt)
        anywhere = Qt.ShortcutContext.WidgetWithChildrenShortcut
        on_key(self, "Ctrl+Return", self.proposals.confirm_the_rest, anywhere)
        self._offer_for_selection()

    def _lay_out(self) -> None:
        self.proposals.footer.addWidget(self._finish)
        record = boxed(column(self.proposals))
        record.setContentsMargins(0, 6, 0, 0)
        panels = QTabWidget()
        panels.setFixedWidth(345)
        for title, panel in (
            ("For the record", record),
            ("Work done", self._work),
            ("Notes", self._notes),
        ):
            panels.addTab(panel, title)
        columns = row(
            (
                titled(
                    "The text",
                    self.text,
                    column(self.by_ear, row(*self._with_selection, STRETCH, spacing=5)),
                ),
                1,
            ),
            (titled("The note", self.note, column(self._advice, self._supervised, spacing=0)), 1),
            panels,
            spacing=12,
        )
        top = row((self._title, 1), self._menus, self._write, self._sign, spacing=6)
        self.setLayout(column(top, self._risk, (columns, 1), spacing=2))

    @property
    def _session_id(self) -> str:
        assert self._shown is not None
        return self._shown[1].session.id

    def show_session(self, session: SessionDetail, written: WriteUp) -> None:
        # A note's standing with the supervisor can change while the session does not.
        self._backend.ask(note_standing, session.summary.id).then(self, self._supervised.say)
        if (session, written) == self._shown:
            return
        self._shown, summary = (session, written), session.summary
        self._title.setText(f"{summary.occasion} · {long_date(summary.day)}")
        still_open = ", ".join(risk.name for risk in session.risks if risk.state is RiskState.OPEN)
        self._risk.say(f"Open risk: {still_open}." if still_open else "")
        self._show_text(session, written)
        self.by_ear.follow(session.recording, session.turns)
        self.note.show_note(written.note, is_signed=written.is_signed)
        self._advice.setText("Signed." if written.is_signed else NOTE_ADVICE)
        self._write.setText("Open the note" if written.is_signed else "Write the note")
        self._sign.setVisible(not written.is_signed)
        self.proposals.show_proposals(written)
        off = summary.coverage is Coverage.UNREAD and not session.suggestions_agreed
        self.proposals.notice.say(
            f"{NOT_SCREENED}: suggestions are off." if off else _UNREAD.get(summary.coverage, "")
        )
        self._finish.setVisible(
            not summary.missed and (not summary.reviewed or summary.to_review > 0)
        )
        self._finish.setText("Dismiss the findings" if summary.to_review else "Mark as reviewed")
        for part in (self._menus, self._work, self._notes):
            part.show_session(session)

    def point_at(self, span: Span) -> None:
        self.text.point_at(span)
        self.by_ear.play(span)

    def sign(self, session_id: str) -> None:
        backend = self._backend

        def ask(note_id: str) -> None:
            backend.ask(document_view, note_id).then(
                self, lambda note: signing_form(self, backend, note)
            )

        backend.change(write_up.finished_note, session_id).then(self, ask)

    def _show_text(self, session: SessionDetail, written: WriteUp) -> None:
        self.text.setPlaceholderText(
            "The text was dropped." if session.summary.text_dropped else "No text."
        )
        self.text.show_turns(session.turns)
        marks = [
            (quote.span, _HIGHLIGHTS[each.status])
            for each in written.proposals
            for quote in each.quotes
            if each.findings and each.status in _HIGHLIGHTS
        ]
        marks += [
            (quote.span, "caution_tint" if risk.state is RiskState.CHECK else "alert_tint")
            for risk in session.risks
            for quote in risk.quotes
            if risk.state is not RiskState.CLOSED
        ]
        self.text.highlight(marks)

    def _take(self, steps: Sequence[Step]) -> Job[None]:
        return self._backend.change(write_up.take_steps, self._session_id, steps)

    def _open_note(self) -> None:
        self._backend.change(write_up.finished_note, self._session_id).then(
            self, self.note_wanted.emit
        )

    def _finish_review(self) -> None:
        self._backend.change(review.finish_review, self._session_id)

    def _offer_for_selection(self) -> None:
        for button in self._with_selection:
            button.setEnabled(self.text.selected() is not None)

    def _add_finding(self) -> None:
        if span := self.text.selected():
            session_id, form = self._session_id, Form(self, "Finding", span.quote[:400], width=560)
            kind, severity = pattern_fields(form)
            form.offer(
                "Confirm",
                lambda: self._backend.change(
                    review.add_finding, session_id, span, kind(), severity()
                ),
            )

    def _flag_risk(self) -> None:
        if (span := self.text.selected()) and self._shown:
            summary = self._shown[0].summary
            self._backend.ask(quote_from, summary.id, span).then(
                self,
                lambda quote: open_risk_form(
                    self, self._backend, summary.client_id, summary.id, quote
                ),
            )
