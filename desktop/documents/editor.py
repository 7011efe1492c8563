"""The editor of a document's sections and entries."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from core.documents import drafts, editing
from core.documents.library import DocumentView
from core.documents.outline import afterwords, entry_dates
from core.domain.document import GOALS_ADDRESSED, LETTERS, WORKSHEETS, Entry, Kind, Origin, Section
from core.domain.ids import new_id
from desktop.documents.entry_edit import EntryEdit
from desktop.documents.school_form import school_form
from desktop.shared.backend import Backend
from desktop.shared.forms.terms_form import terms_form
from desktop.shared.widgets.basics import (
    Button,
    Label,
    MenuButton,
    Part,
    Scroller,
    card,
    column,
    or_else,
    row,
)

_FROM_THE_TERMS = ("goals", "length", "review")


class DocumentEditor(Scroller):
    entry_chosen = Signal(object)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self.edits: dict[str, EntryEdit] = {}
        self._outline: object = None
        self._focus_next = ""

    def key_in_use(self) -> str:
        return next((key for key, edit in self.edits.items() if edit.hasFocus()), "")

    def show_document(self, document: DocumentView) -> None:
        """Shows the document, rebuilding only if more than the user's own typing has changed."""
        entries = list(document.content.entries())
        outline = (
            (document.id, document.signature, afterwords(document)),
            [
                (s.title, [(e.key, e.needs_review) for e in s.entries])
                for s in document.content.sections
            ],
        )
        typing = self.key_in_use()
        edited = typing if typing and self.edits[typing].document().isModified() else ""
        if outline == self._outline and all(
            e.key == edited or e.text == self.edits[e.key].toPlainText() for e in entries
        ):
            for entry in entries:
                self.edits[entry.key].entry = entry
            return
        self._backend.saving.emit()
        typed = self.edits.get(edited)
        cursor = self.edits[typing].textCursor() if typing and not self._focus_next else None
        selection = (cursor.anchor(), cursor.position()) if cursor is not None else None
        self._outline, self.edits = outline, {}
        sections = (self._section(document, section) for section in document.content.sections)
        later = (
            card(each.title, Label(each.text) if each.text else None, Label(each.by, "muted"))
            for each in afterwords(document)
        )
        self.show_parts(card("", *sections), *later)
        if edit := self.edits.get(self._focus_next or typing):
            if typed and not self._focus_next:
                edit.setPlainText(typed.toPlainText())
                edit.document().setModified(True)
            edit.setFocus()
            end = edit.document().characterCount() - 1
            anchor, position = selection or (end, end)
            cursor = edit.textCursor()
            cursor.setPosition(min(anchor, end))
            cursor.setPosition(min(position, end), cursor.MoveMode.KeepAnchor)
            edit.setTextCursor(cursor)
            self._focus_next = ""

    def _section(self, document: DocumentView, section: Section) -> QLayout:
        add = partial(self._add, document.id, section.key)
        phrases = (
            document.client.details.goals if section.key == GOALS_ADDRESSED else section.choices
        )
        decides_school = section.key == "school" and document.kind is Kind.CASE_FORM
        adder = Button("Add", add, "link")
        adder.setAccessibleName(f"Add under {section.title}")
        tools: list[Part] = [
            Button("Choose a school…", lambda: school_form(self, self._backend, document), "link")
            if decides_school
            else None,
            Button("Objectives…", partial(self._edit_terms, document), "link")
            if section.key in _FROM_THE_TERMS and document.kind is Kind.TREATMENT_PLAN
            else None,
            MenuButton("Pick", {phrase: partial(add, phrase) for phrase in phrases}, "link")
            if phrases
            else None,
            adder,
        ]
        heading = row(
            (Label(section.title, "heading"), 1), *([] if document.signature else tools), spacing=2
        )
        entries = [self._entry(document, section, entry) for entry in section.entries]
        is_printed_empty = document.kind not in (*LETTERS, *WORKSHEETS)
        lack = f"{document.content.in_place_of_entries(section)}. " if is_printed_empty else ""
        return column(heading, *or_else(entries, lack + section.hint), spacing=0)

    def _edit_terms(self, document: DocumentView) -> None:
        redraft = partial(self._backend.change, drafts.redraft, document.id)
        terms_form(self, self._backend, document.client, redraft)

    def _entry(self, document: DocumentView, section: Section, entry: Entry) -> QLayout:
        saves, where = self._backend.saves, (document.id, section.key, entry.key)

        def save(text: str) -> None:
            saves.keep(editing.write_entry, *where, text)

        entry = replace(entry, text=saves.latest(entry.text, editing.write_entry, *where))
        edit = EntryEdit(self._backend, entry, section.title, None if document.signature else save)
        edit.entered.connect(lambda: self.entry_chosen.emit(edit.entry))
        self.edits[entry.key] = edit
        day = entry_dates(entry, document.kind).partition(";")[0]
        day = " · ".join(filter(None, ["model" if entry.origin is Origin.MODEL else "", day]))
        note = (
            Label("source changed", "caution", wrap=False)
            if entry.needs_review
            else Label(day, "muted", wrap=False)
        )
        remove = Button(
            "×", partial(self._backend.change, editing.remove_entry, document.id, entry.key), "link"
        )
        remove.setAccessibleName("Remove this entry")
        return row(
            Label("      –" if entry.under else "•", "muted", wrap=False),
            (edit, 1),
            note,
            None if document.signature else remove,
            spacing=3,
        )

    def _add(self, document_id: str, section_key: str, text: str = "") -> None:
        self._focus_next = new_id()
        self._backend.change(editing.write_entry, document_id, section_key, self._focus_next, text)
