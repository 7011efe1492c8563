"""The editor of a document's sections and entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from core.documents import drafts, editing
from core.documents.library import DocumentView
from core.documents.outline import afterwords
from core.domain.document import GOALS_ADDRESSED, LETTERS, WORKSHEETS, Entry, Kind, Section
from core.domain.ids import new_id
from desktop.documents.entry_edit import EntryEdit
from desktop.documents.entry_row import EntryRow
from desktop.documents.school_form import school_form
from desktop.shared.backend import Backend
from desktop.shared.forms.terms_form import terms_form
from desktop.shared.widgets.basics import (
    Button,
    Label,
    MenuButton,
    Scroller,
    boxed,
    card,
    column,
    row,
)
from desktop.shared.widgets.gradual import Gradual

_FROM_THE_TERMS = ("goals", "length", "review")
_ROWS_A_TURN = 10


@dataclass(frozen=True)
class _Place:
    """Where a section's rows go, after the last of its buttons, and what stands in for none."""

    rows: QBoxLayout
    last_button: QWidget | None
    lack: Label


class DocumentEditor(Scroller):
    """Keeps each entry's row through a refresh, so that typing is never disturbed.

    A long course has hundreds, so they are made and deleted a few at a time.
    """

    entry_chosen = Signal(object)

    def __init__(self, backend: Backend) -> None:
        self._page = column()
        super().__init__(self._page)
        self._backend, self._gradual = backend, Gradual(self, _ROWS_A_TURN)
        self._document: DocumentView | None = None
        self._sheet: QWidget | None = None
        self._places: dict[str, _Place] = {}
        # By the keys of the section and the entry.
        self._rows: dict[tuple[str, str], EntryRow] = {}
        self._spent: list[QWidget] = []
        self._focus_next = ""

    @property
    def edits(self) -> dict[str, EntryEdit]:
        return {key: each.edit for (_, key), each in self._rows.items()}

    def key_in_use(self) -> str:
        return next((key for key, edit in self.edits.items() if edit.hasFocus()), "")

    def show_document(self, document: DocumentView) -> None:
        self._backend.saving.emit()
        before, self._document = self._document, document
        if before is None or _frame_of(before) != _frame_of(document):
            self._start_sheet(document)
        wanted = {(s.key, entry.key) for s in document.content.sections for entry in s.entries}
        for section_key, key in self._rows.keys() - wanted:
            self._places[section_key].rows.removeWidget(gone := self._rows.pop((section_key, key)))
            gone.hide()
            self._spent.append(gone)
        for section in document.content.sections:
            self._places[section.key].lack.say("" if section.entries else _lack(document, section))
        self._gradual.start(self._steps(document))

    def _start_sheet(self, document: DocumentView) -> None:
        if self._sheet:
            self._sheet.hide()
            self._spent += [*self._rows.values(), self._sheet]
        self._rows, self._places = {}, {}
        sections = (self._section(document, section) for section in document.content.sections)
        later = (
            card(each.title, Label(each.text) if each.text else None, Label(each.by, "muted"))
            for each in afterwords(document)
        )
        self._sheet = boxed(column(card("", *sections), *later, spacing=10))
        self._page.addWidget(self._sheet)

    def _steps(self, document: DocumentView) -> Iterator[None]:
        """Brings every row up to date. Making or deleting one is a step."""
        for section in document.content.sections:
            place = self._places[section.key]
            before = place.last_button
            for index, entry in enumerate(section.entries):
                is_new = (section.key, entry.key) not in self._rows
                line = self._row_for(document, section, entry)
                if place.rows.indexOf(line) != index:
                    place.rows.removeWidget(line)
                    place.rows.insertWidget(index, line)
                    line.show()
                    for first, second in pairwise([*filter(None, [before]), *line.in_tab_order]):
                        QWidget.setTabOrder(first, second)
                before = line.in_tab_order[-1]
                if entry.key == self._focus_next:
                    self._focus_next = ""
                    line.edit.setFocus()
                    line.edit.moveCursor(QTextCursor.MoveOperation.End)
                if is_new:
                    yield
        while self._spent:
            self._spent.pop(0).deleteLater()
            yield

    def _row_for(self, document: DocumentView, section: Section, entry: Entry) -> EntryRow:
        if (line := self._rows.get((section.key, entry.key))) is None:
            line = EntryRow(self._backend, document, section, entry)
            self._rows[section.key, entry.key], edit = line, line.edit
            edit.entered.connect(lambda: self.entry_chosen.emit(edit.entry))
        line.show_entry(entry)
        return line

    def _section(self, document: DocumentView, section: Section) -> QLayout:
        tools = [] if document.signature else self._tools(document, section)
        place = _Place(column(spacing=0), tools[-1] if tools else None, Label(kind="muted"))
        self._places[section.key] = place
        heading = row((Label(section.title, "heading"), 1), *tools, spacing=2)
        return column(heading, place.lack, place.rows, spacing=0)

    def _tools(self, document: DocumentView, section: Section) -> list[Button]:
        add, tools = partial(self._add, document.id, section.key), list[Button]()
        if section.key == "school" and document.kind is Kind.CASE_FORM:
            tools.append(Button("Choose a school…", self._choose_school, "link"))
        if section.key in _FROM_THE_TERMS and document.kind is Kind.TREATMENT_PLAN:
            tools.append(Button("Objectives…", self._edit_terms, "link"))
        if phrases := _phrases(document, section):
            tools.append(MenuButton("Pick", {each: partial(add, each) for each in phrases}, "link"))
        tools.append(adder := Button("Add", add, "link"))
        adder.setAccessibleName(f"Add under {section.title}")
        return tools

    def _choose_school(self) -> None:
        if self._document:
            school_form(self, self._backend, self._document)

    def _edit_terms(self) -> None:
        if document := self._document:
            redraft = partial(self._backend.change, drafts.redraft, document.id)
            terms_form(self, self._backend, document.client, redraft)

    def _add(self, document_id: str, section_key: str, text: str = "") -> None:
        self._focus_next = new_id()
        self._backend.change(editing.write_entry, document_id, section_key, self._focus_next, text)


def _frame_of(document: DocumentView) -> object:
    """All that the editor shows, other than the entries."""
    headings = [(s.key, s.title, _phrases(document, s)) for s in document.content.sections]
    return document.id, document.signature, afterwords(document), headings


def _phrases(document: DocumentView, section: Section) -> Sequence[str]:
    return document.client.details.goals if section.key == GOALS_ADDRESSED else section.choices


def _lack(document: DocumentView, section: Section) -> str:
    is_printed_empty = document.kind not in (*LETTERS, *WORKSHEETS)
    printed = f"{document.content.in_place_of_entries(section)}. " if is_printed_empty else ""
    return printed + section.hint
