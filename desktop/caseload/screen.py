"""The Caseload screen: every client at a glance."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut

from core.domain.dates import counted, long_date, with_time
from core.workflows.caseload import PAGE, Caseload, CaseloadRow, caseload
from core.workflows.retention import due_for_review
from desktop.moving_in.client_import import import_clients
from desktop.moving_in.note_import import import_notes
from desktop.shared import exporting
from desktop.shared.backend import Backend
from desktop.shared.export_preview import ExportPreview
from desktop.shared.forms.details_form import DetailsForm
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import Button, Label, MenuButton, card, column, row
from desktop.shared.widgets.fields import Line, Tick
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen

_HEADINGS = ("Client", "Next", "Last seen", "Risk", "Scores", "To do")
_NO_CLIENTS = (
    "No clients yet. Choose New client to add your first, or Move in to bring your caseload from "
    "a spreadsheet and your old notes from a folder."
)


class CaseloadScreen(Screen):
    opened = Signal(str)
    outcomes_wanted = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._shown, self._most = Caseload([], False, []), PAGE
        self.search, self.archived = Line(hint="Search by name or record number"), Tick("Archived")
        self.table = Table("Clients", _HEADINGS, stretched=3)
        self._today = Label(kind="muted")
        self._briefs = Button("Export today's briefs", self._export_briefs)
        self._empty, self._due = Label(kind="muted"), Label()
        self._retention = card("", self._due, kind="caution")
        self._retention.hide()
        add = Button("New client", self._add, "primary")
        outcomes = Button("Outcomes", self.outcomes_wanted.emit)
        move_in = MenuButton(
            "Move in",
            {
                "Clients from a spreadsheet…": lambda: import_clients(self, backend),
                "Notes from a folder…": lambda: import_notes(self, backend),
            },
        )
        title = Label("Caseload", "title", wrap=False)
        top = row(title, (self._today, 1), self._briefs, outcomes, move_in, add, spacing=12)
        filters = row((self.search, 1), self.archived, spacing=14)
        self.lay_out(
            column(top, filters, self._retention, self._empty, (self.table, 1), spacing=10)
        )
        self.search.on_edit(self._load)
        self.archived.on_edit(self._load)
        self.search.returnPressed.connect(self._open_the_match)
        self.table.verticalScrollBar().valueChanged.connect(self._show_more_if_in_reach)
        self.table.cellClicked.connect(lambda index, _: self._open(index))
        self.table.cellActivated.connect(lambda index, _: self._open(index))
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.New, self).activated.connect(self._add)

    def refresh(self) -> None:
        self._load()
        self.backend.ask(due_for_review, date.today()).then(self, self._show_due)

    def _load(self) -> Job[Caseload]:
        return self.backend.ask(
            caseload,
            date.today(),
            self.search.value(),
            archived=self.archived.isChecked(),
            most=self._most,
        ).then(self, self._show)

    def _show(self, shown: Caseload) -> None:
        self._shown = shown
        self.table.fill([_cells(client) for client in shown.rows])
        self._today.setText(
            f"{long_date(date.today())} · {counted(len(shown.today), 'client')} today"
        )
        self._briefs.setEnabled(bool(shown.today))
        self._show_more_if_in_reach()
        filtered = self.search.value() or self.archived.isChecked()
        advice = "No client matches." if filtered else _NO_CLIENTS
        self._empty.say("" if shown.rows else advice)

    def _show_due(self, due: dict[str, str]) -> None:
        self._retention.setVisible(bool(due))
        names = ", ".join(list(due.values())[:5]) + (" and others" if len(due) > 5 else "")
        self._due.setText(
            f"Past the retention period: {names}. Open each, and use the Record "
            "menu to keep or erase."
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_more_if_in_reach()

    def _show_more_if_in_reach(self) -> None:
        last = self.table.rowAt(self.table.viewport().height())
        shown = len(self._shown.rows)
        if self._shown.has_more and shown == self._most and last in (-1, shown - 1):
            self._most *= 2
            self._load()

    def _open_the_match(self) -> None:
        """Runs the search again, and opens the client in the chosen row.

        The rows in view may still be those from before the last key.
        """
        self._load().then(self, lambda _: self._open(self.table.currentRow()))

    def _open(self, index: int) -> None:
        if self.isVisible() and 0 <= index < len(self._shown.rows):
            self.opened.emit(self._shown.rows[index].id)

    def _add(self) -> None:
        DetailsForm(self, self.backend).added.connect(self.opened)

    def _export_briefs(self) -> None:
        today = self._shown.today
        ExportPreview(self, self.backend, lambda _: self.backend.ask(exporting.briefs, today))


def _cells(client: CaseloadRow) -> list[str | tuple[str, str]]:
    moment = client.next_appointment
    day = "Today" if client.is_today else long_date(moment) if moment else ""
    risks = [f"Open: {', '.join(client.open_risks)}"] if client.open_risks else []
    checks = f"Worth a look: {', '.join(client.checks)}" if client.checks else ""
    to_do = [f"{client.to_review} to review"] if client.to_review else []
    if client.unsigned:
        to_do.append(f"{client.unsigned} unsigned")
    worse = f" ({', '.join(client.worsening)} worse)" if client.worsening else ""
    return [
        client.name,
        (
            with_time(day, moment) if moment else "Ended" if client.has_ended else "",
            "accent" if client.is_today else "muted",
        ),
        (long_date(client.last_seen) if client.last_seen else "", "muted"),
        (
            " · ".join(filter(None, [*risks, checks, client.screening_gap])),
            "alert" if risks else "caution",
        ),
        (", ".join(client.scores) + worse, "alert" if worse else "ink"),
        (", ".join(to_do), "caution"),
    ]
