"""The Outcomes screen: how the caseload is faring."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.workflows.caseload import PAGE
from core.workflows.outcomes import wording
from core.workflows.outcomes.attendance import STATES
from core.workflows.outcomes.change import Change
from core.workflows.outcomes.overview import OutcomeRow, Outcomes, outcomes
from core.workflows.outcomes.scope import EVERYONE
from desktop.outcomes import exports
from desktop.outcomes.figures import cards
from desktop.outcomes.filters import Filters
from desktop.shared.backend import Backend
from desktop.shared.export_preview import ExportPreview, save_as
from desktop.shared.widgets.basics import Button, Label, Scroller, column, row
from desktop.shared.widgets.fields import Tick
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.lists import Table
from desktop.shared.widgets.screen import Screen

_HEADINGS = ("Client", "First to last", "Outcome", "Last scored", "Attended", "Therapy")
_TONES = {Change.IMPROVED: "accent", Change.UNCHANGED: "ink", Change.WORSE: "alert", None: "muted"}
_NAMES = "Add clients' names"
_ABOUT_CSV = (
    "One row for each client and questionnaire, with the record number. The file is not encrypted."
)


class OutcomesScreen(Screen):
    opened = Signal(str)

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.shown: Outcomes | None = None
        self._scope, self._most = EVERYONE, PAGE
        self._filters, self._figures = Filters(), Scroller()
        self._figures.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.table = Table("Outcomes by client", _HEADINGS, stretched=2)
        self._whose, self._empty, self._problem = (
            Label(kind="muted"),
            Label(kind="muted"),
            Label(kind="alert"),
        )
        self._exports = (
            Button("Export CSV…", self._export_csv),
            Button("Export PDF…", self._export_pdf),
        )
        for part in (self._empty, self._problem):
            part.hide()
        top = row(
            Label("Outcomes", "title", wrap=False), (self._whose, 1), *self._exports, spacing=12
        )
        notices = (self._problem, self._empty)
        self.lay_out(
            column(top, self._filters, *notices, (self._figures, 3), (self.table, 2), spacing=10)
        )
        self._filters.changed.connect(self._filter)
        self.table.verticalScrollBar().valueChanged.connect(self._show_more_if_in_reach)
        self.table.cellClicked.connect(lambda index, _: self._open(index))
        self.table.cellActivated.connect(lambda index, _: self._open(index))

    def refresh(self) -> None:
        self.backend.ask(outcomes, self._scope, most=self._most).then(self, self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_more_if_in_reach()

    def _filter(self) -> None:
        try:
            self._scope, self._most = self._filters.scope(), PAGE
        except Refusal as refusal:
            self._problem.say(str(refusal))
            self._offer_exports()
        else:
            self._problem.hide()
            self.table.scrollToTop()
            self.refresh()

    def _show(self, shown: Outcomes) -> None:
        self.shown = shown
        self._filters.offer(shown.instruments)
        self._whose.setText(wording.whose(shown))
        self._figures.show_parts(*cards(shown))
        if content := self._figures.widget():
            self._figures.setMaximumHeight(content.heightForWidth(self.width()))
        self.table.fill([_cells(each) for each in shown.rows])
        advice = (
            "No clients yet. Add one on the Caseload, then enter their scores under Patterns."
            if shown.scope == EVERYONE
            else "No client matches. Try a longer period, or all questionnaires."
        )
        self._empty.say("" if shown.clients else advice)
        self._figures.setVisible(bool(shown.clients))
        self._offer_exports()
        self._show_more_if_in_reach()

    def _offer_exports(self) -> None:
        for button in self._exports:
            button.setEnabled(bool(self.shown and self.shown.clients) and self._problem.isHidden())

    def _show_more_if_in_reach(self) -> None:
        last, count = self.table.rowAt(self.table.viewport().height()), self.table.rowCount()
        if self.shown and self.shown.has_more and count == self._most and last in (-1, count - 1):
            self._most *= 2
            self.refresh()

    def _open(self, index: int) -> None:
        if self.isVisible() and self.shown:
            self.opened.emit(self.shown.rows[index].client_id)

    def _export_pdf(self) -> None:
        ask, scope = self.backend.ask, self._scope
        ExportPreview(
            self,
            self.backend,
            lambda named: ask(exports.printable, scope, named=named),
            option=_NAMES,
        )

    def _export_csv(self) -> None:
        form = Form(self, "Export as CSV", _ABOUT_CSV)
        named = form.add("", Tick(_NAMES))
        form.offer(
            "Save…",
            lambda: form.wait_for(
                self.backend.ask(exports.spreadsheet, self._scope, named=named.isChecked()),
                lambda export: save_as(form, self.backend, export, form.accept),
            ),
        )


def _cells(each: OutcomeRow) -> list[str | tuple[str, str]]:
    scores = each.scores
    tone = "caution" if scores and scores.slipped else _TONES[scores.change if scores else None]
    return [
        each.name,
        wording.course(scores),
        (wording.verdict(scores), tone),
        (long_date(each.last_on) if each.last_on else "", "muted"),
        wording.attended(each.attendance),
        (STATES[each.state], "muted"),
    ]
