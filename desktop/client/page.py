"""One client: their name, and the tabs of their record."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import Signal

from core.chart.clients import ClientView, client_view
from core.domain.dates import appointment_time, long_date
from core.domain.document import Kind
from core.domain.turns import Span
from core.domain.vocabulary import ENDINGS
from desktop.brief.screen import BriefScreen
from desktop.client.record_menu import RecordMenu
from desktop.documents.letter_form import letter_form
from desktop.documents.screen import DocumentsScreen
from desktop.guided.screen import GuidedScreen
from desktop.patterns.screen import PatternsScreen
from desktop.sessions.screen import SessionsScreen
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.destination import Destination
from desktop.shared.forms.details_form import DetailsForm
from desktop.shared.forms.risk_forms import open_risk_form
from desktop.shared.widgets.basics import Button, Label, column, row
from desktop.shared.widgets.screen import Screen
from desktop.shared.widgets.tabs import Tabs

T = TypeVar("T", bound=ClientTab)


class ClientPage(Screen):
    left = Signal()

    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend)
        self.client_id = client_id
        self.client: ClientView | None = None
        self._name, self._about = Label(kind="title"), Label(kind="muted")
        self.tabs = Tabs(
            {
                "Brief": lambda: self._linked(BriefScreen),
                "Sessions": lambda: self.sessions,
                "Patterns": lambda: self._linked(PatternsScreen),
                "Documents": lambda: self.documents,
                "Guided session": lambda: self.guided,
            }
        )
        self._record = RecordMenu(backend)
        actions = row(
            Button("Details", self._edit),
            Button("Open a risk item", lambda: open_risk_form(self, backend, client_id)),
            self._record,
            Button("New session", self._add_session, "primary"),
        )
        heading = row((column(self._name, self._about, spacing=0), 1), actions)
        self.setLayout(column(heading, (self.tabs, 1), spacing=4))
        self._record.erased.connect(self.left)
        self._record.letter_wanted.connect(
            lambda: letter_form(self, backend, client_id, Kind.DISCHARGE, self._show_document)
        )
        self.tabs.currentChanged.connect(self._log_view)
        self._log_view(0)

    @cached_property
    def sessions(self) -> SessionsScreen:
        tab = SessionsScreen(self.backend, self.client_id)
        tab.saved.note_wanted.connect(self._show_document)
        return tab

    @cached_property
    def documents(self) -> DocumentsScreen:
        return self._linked(DocumentsScreen)

    @cached_property
    def guided(self) -> GuidedScreen:
        tab = self._linked(GuidedScreen)
        tab.plan_wanted.connect(self._show_document)
        return tab

    def refresh(self) -> None:
        self.backend.ask(client_view, self.client_id).then(self, self._show)

    def go_to(self, destination: Destination) -> None:
        if destination.session_id:
            self.show_source(destination.session_id)
        elif destination.document_id:
            self._show_document(destination.document_id)
        elif destination.write_up:
            self._add_session(destination.write_up)

    def show_source(self, session_id: str, span: Span | None = None) -> None:
        self.sessions.go_to(session_id, span)
        self.tabs.go_to("Sessions")

    def _linked(self, kind: Callable[[Backend, str], T]) -> T:
        tab = kind(self.backend, self.client_id)
        tab.source_wanted.connect(self.show_source)
        return tab

    def _show(self, client: ClientView) -> None:
        self.client, details = client, client.details
        self._name.setText(client.name)
        facts = [
            "Simulated client, not in your caseload" if client.simulated else "",
            details.pronouns,
            details.record_number,
            details.birth_date and f"Born {long_date(details.birth_date)}",
            details.next_appointment and f"Next: {appointment_time(details.next_appointment)}",
            "" if details.suggestions else "Suggestions off",
            client.ended_on and f"{ENDINGS[client.ending]}, {long_date(client.ended_on)}",
            "Archived" if client.archived_on else "",
            "Legal hold" if client.legal_hold else "",
        ]
        self._about.setText(" · ".join(str(fact) for fact in facts if fact))
        self._record.show_for(client)

    def _show_document(self, document_id: str) -> None:
        self.documents.go_to(document_id)
        self.tabs.go_to("Documents")

    def _log_view(self, index: int) -> None:
        self.backend.log_view(self.tabs.tabText(index).lower(), self.client_id)

    def _edit(self) -> None:
        if self.client:
            DetailsForm(self, self.backend, self.client)

    def _add_session(self, of: tuple[date, str] | None = None) -> None:
        self.tabs.go_to("Sessions")
        self.sessions.compose(of)
