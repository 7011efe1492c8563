"""What was done in a session, and the clinician's notes on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from core.chart.sessions import record
from core.chart.sessions.detail import SessionDetail
from core.domain.turns import Span
from core.domain.vocabulary import OUTCOME_NAMES, Status
from core.vault.database import Db
from desktop.shared.backend import Backend
from desktop.shared.forms.work_forms import homework_form, technique_form
from desktop.shared.risk_rows import risk_row
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import Button, Label, Scroller, card, column, or_else, row
from desktop.shared.widgets.fields import Lines, Tick


class WorkPanel(Scroller):
    def __init__(self, backend: Backend, point_at: Callable[[Span], None]) -> None:
        super().__init__()
        self._backend, self._point_at = backend, point_at
        self.setViewportMargins(0, 8, 0, 0)

    def show_session(self, session: SessionDetail) -> None:
        self.show_parts(
            self._risk(session), self._techniques(session), self._homework(session), spacing=8
        )

    def _risk(self, session: SessionDetail) -> QWidget:
        backend, summary = self._backend, session.summary
        asked = Tick("I asked about risk in this session", summary.asked_about_risk)
        asked.on_edit(lambda: backend.change(record.set_risk_asked, summary.id, asked.isChecked()))
        question = summary.risk_question if summary.risk_asked is None else None
        items = (
            risk_row(self, backend, episode, lambda _, span: self._point_at(span))
            for episode in session.episodes
        )
        return card(
            "Risk",
            asked,
            Label(f"Found in the text: {question.in_context}", "muted") if question else None,
            *items,
        )

    def _techniques(self, session: SessionDetail) -> QWidget:
        edit = partial(technique_form, self, self._backend, session)
        rows = []
        for view in session.uses:
            if view.status is Status.SUGGESTED:
                heard = view.quote.attributed[:140] if view.quote else ""
                rows.append(
                    _entry(
                        f"{view.technique.name}?",
                        f"Suggested from: {heard}",
                        "Review",
                        partial(edit, view),
                    )
                )
            else:
                rows.append(
                    _entry(
                        view.technique.name,
                        view.use.how_it_went or "not rated",
                        "Edit",
                        partial(edit, view),
                    )
                )
        return card(
            "Techniques",
            *or_else(rows, "None recorded."),
            action=Button("Add technique", edit, "link"),
        )

    def _homework(self, session: SessionDetail) -> QWidget:
        edit = partial(
            homework_form, self, self._backend, session.summary.client_id, session.summary.id
        )
        rows = [
            _entry(t.set.task, OUTCOME_NAMES[t.set.outcome], "Edit", partial(edit, t))
            for t in session.homework
        ]
        return card(
            "Homework",
            *or_else(rows, "None set."),
            action=Button("Add homework", edit, "link"),
        )


def _entry(title: str, detail: str, action: str, act: Callable[[], None]) -> QLayout:
    return row(
        (column(Label(title), Label(detail, "muted"), spacing=0), 1), Button(action, act, "link")
    )


class NotesPanel(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend, self._session_id = backend, ""
        self.for_next_time = Lines(hint="For next time", rows=4)
        self.private = Lines(hint="Private note", rows=None)
        self._saves = [
            self._saved(self.for_next_time, record.set_for_next_time),
            self._saved(self.private, record.set_private_note),
        ]
        layout = column(
            Label("Shown on the next brief.", "muted"),
            self.for_next_time,
            Label("Kept apart: never read by a model, and in no brief or document.", "muted"),
            (self.private, 1),
        )
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    def show_session(self, session: SessionDetail) -> None:
        """Fills in the session's notes, unless that session is already showing.

        Once it is, what is on the screen is newer than what is stored.
        """
        if session.summary.id == self._session_id:
            return
        for autosave in self._saves:
            autosave.flush()
        self._session_id = session.summary.id
        for field, stored, use_case in (
            (self.for_next_time, session.summary.for_next_time, record.set_for_next_time),
            (self.private, session.private_note, record.set_private_note),
        ):
            field.set_value(self._backend.saves.latest(stored, use_case, self._session_id))
        for autosave in self._saves:
            autosave.cancel()

    def _saved(self, field: Lines, use_case: Callable[[Db, str, str], None]) -> Autosave:
        autosave = Autosave(
            self,
            self._backend,
            lambda: self._backend.saves.keep(use_case, self._session_id, field.value()),
        )
        field.on_edit(autosave.touch)
        return autosave
