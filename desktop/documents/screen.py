"""A client's documents: edit, trace, sign and export."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from core.documents import drafts, editing, library
from core.documents.as_text import as_text
from core.documents.library import DocumentSummary, DocumentView
from core.documents.outline import signed_line
from core.documents.templates import note_templates
from core.domain.dates import long_date
from core.domain.document import LETTERS, WORKSHEETS, Entry, Kind
from core.vault import audit
from desktop.documents.editor import DocumentEditor
from desktop.documents.left_out_form import left_out_form
from desktop.documents.letter_form import letter_form
from desktop.documents.model_writing import ModelWriting
from desktop.documents.new_menu import new_menu
from desktop.documents.source_panel import SourcePanel
from desktop.documents.worksheet_forms import returned_form
from desktop.shared import export_file, exporting
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.export_preview import SOURCES, ExportPreview, save_as
from desktop.shared.forms.signing import retraction_form, signing_form
from desktop.shared.lanes import Job
from desktop.shared.widgets.autosave import Autosave
from desktop.shared.widgets.basics import Button, Label, MenuButton, boxed, column, row
from desktop.shared.widgets.fields import Choice, Line
from desktop.shared.widgets.form import Form, confirm
from desktop.shared.widgets.lists import Item, ItemList
from desktop.supervision.sharing_form import send_note

_EMPTY = "No documents yet. Choose New, or Write the note under Sessions."


class DocumentsScreen(ClientTab):
    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self.document: DocumentView | None = None
        self._wanted: str | None = None
        self.list, self.editor = ItemList("Documents", _EMPTY), DocumentEditor(backend)
        self.writing = ModelWriting(backend, self.editor.key_in_use)
        self._source = SourcePanel(self.source_wanted.emit, self._move)
        self._title, self._standing, self._stale = (
            Label(kind="heading"),
            Label(kind="muted"),
            Label(kind="caution"),
        )
        self.times = Line(hint="Times, such as 10:00–10:50")
        self.times.setFixedWidth(195)
        self._redraft, self._sign = (
            Button("Redraft", self._draft_again),
            Button("Sign", self._ask_to_sign, "primary"),
        )
        self._more = MenuButton("More", {})
        self._topics = Button("What goes in…", self._choose_topics)
        self._returned = Button(
            "It came back…", lambda: returned_form(self, backend, self._current)
        )
        self._for_what_stands = (
            Button("Copy as text", self._copy),
            Button("Export as PDF", self._export),
            self._more,
            self._sign,
        )
        tools = (self.times, self._topics, self._returned, self._redraft, *self._for_what_stands)
        top = row((column(self._title, self._standing, spacing=0), 1), *tools, spacing=6)
        self._left_out = Button(
            "Left out…", lambda: left_out_form(self, backend, self._current.id), "link"
        )
        page = row((self.editor, 1), self._source, spacing=10)
        self._body = boxed(
            column(top, self._stale, row((self.writing, 1), self._left_out), (page, 1))
        )
        self._body.hide()
        side = boxed(column(new_menu(self, backend, client_id, self.go_to), self.list), width=205)
        self.lay_out(row(side, (boxed(column(self._body)), 1), spacing=12))
        self.list.chosen.connect(lambda: self.go_to(self.list.key))
        self.editor.entry_chosen.connect(
            lambda entry: self._source.show_entry(entry, self._current)
        )
        self.times.textEdited.connect(Autosave(self, backend, self._save_times).touch)

    @property
    def _current(self) -> DocumentView:
        assert self.document is not None
        return self.document

    def go_to(self, document_id: str | None) -> None:
        self._wanted = document_id
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        self.backend.saving.emit()
        job = self.backend.ask(library.documents_of, self.client_id, retracted_too=True)
        job.then(self, self._show_list)

    def _show_list(self, documents: list[DocumentSummary]) -> None:
        items = [
            Item(
                d.id,
                d.template.name,
                " · ".join(filter(None, [long_date(d.day), d.entry_title])),
                *_badge(d),
            )
            for d in documents
        ]
        self.list.fill(items, self._wanted)
        if self.list.key:
            self.backend.ask(library.document_view, self.list.key).then(self, self._show)
        else:
            self._body.hide()

    def _show(self, document: DocumentView) -> None:
        if self.document is None or self.document.id != document.id:
            self.backend.saving.emit()
            self.backend.log_view(document.kind, self.client_id)
            self._source.clear()
            self.times.setText(
                self.backend.saves.latest(document.times, editing.set_times, document.id)
            )
        self.document, signature = document, document.signature
        self._title.setText(f"{document.title} · {long_date(document.day)}")
        self._standing.setText(" · ".join(filter(None, [document.occasion, _standing(document)])))
        self._stale.say(_caution(document))
        self.times.setVisible(document.kind is Kind.PROGRESS_NOTE and not signature)
        is_a_sheet = document.kind in WORKSHEETS
        self._redraft.setVisible(not (signature or is_a_sheet))
        self._topics.setVisible(document.kind in LETTERS and not signature)
        self._returned.setVisible(is_a_sheet and not document.retraction)
        self._left_out.setVisible(not signature and document.template.draws_on_statements)
        self._sign.setText("Add an addendum" if signature else "Sign")
        self._more.offer(self._other_actions(document))
        for tool in self._for_what_stands:
            tool.setVisible(not document.retraction)
        self._sign.setVisible(not (is_a_sheet or document.retraction))
        self.editor.show_document(document)
        self._body.show()
        self.writing.follow(document)

    def _other_actions(self, document: DocumentView) -> dict[str, Callable[[], object]]:
        more: dict[str, Callable[[], object]] = {}
        if document.kind in WORKSHEETS:
            more["Add an addendum…" if document.signature else "Sign…"] = self._ask_to_sign
        else:
            more["Export for Word…"] = self._export_for_word
        if document.signature and document.kind is Kind.PROGRESS_NOTE:
            more["Send to a supervisor…"] = partial(send_note, self, self.backend, document.id)
        if document.signature:
            retract = partial(retraction_form, self, self.backend, document)
            return more | {"Retract as entered in error…": retract}
        if document.kind is Kind.PROGRESS_NOTE:
            more["Use another template…"] = self._change_template
            more["Tidy the recap's wording"] = self.writing.tidy
        return more | {"Delete this draft…": self._delete}

    def _choose_topics(self) -> None:
        letter_form(
            self, self.backend, self.client_id, self._current.kind, self.go_to, self._current
        )

    def _draft_again(self) -> None:
        self.backend.change(drafts.redraft, self._current.id)

    def _save_times(self) -> None:
        self.backend.saves.keep(editing.set_times, self._current.id, self.times.value())

    def _move(self, entry: Entry, section_key: str) -> None:
        text = (
            self.editor.edits[entry.key].toPlainText()
            if entry.key in self.editor.edits
            else entry.text
        )
        self.backend.change(editing.write_entry, self._current.id, section_key, entry.key, text)

    def _ask_to_sign(self) -> None:
        signing_form(self, self.backend, self._current)

    def _copy(self) -> None:
        def copy(document: DocumentView) -> None:
            QGuiApplication.clipboard().setText(as_text(document))
            self.backend.copied.emit()
            self.backend.ask(
                audit.log, audit.Action.EXPORT, f"{document.kind}, copied", self.client_id
            )
            self.backend.said.emit("Copied. Locking clears the clipboard.")

        self.backend.saving.emit()
        self.backend.ask(library.printable_view, self._current.id).then(self, copy)

    def _export(self) -> None:
        document_id = self._current.id

        def make(sources: bool) -> Job[export_file.Printable]:
            return self.backend.ask(exporting.document, document_id, sources=sources)

        is_sent_out = self._current.kind in (*LETTERS, *WORKSHEETS)
        ExportPreview(self, self.backend, make, option="" if is_sent_out else SOURCES)

    def _export_for_word(self) -> None:
        backend = self.backend

        def make(printable: export_file.Printable) -> None:
            backend.printing.run(printable.render).then(self, partial(save_as, self, backend))

        backend.saving.emit()
        backend.ask(exporting.in_word, self._current.id).then(self, make)

    def _change_template(self) -> None:
        document = self._current

        def ask(names: list[str]) -> None:
            form = Form(self, "Use another template")
            chosen = form.add(
                "Template", Choice({name: name for name in names}, document.template.name)
            )
            form.offer(
                "Redraft",
                lambda: self.backend.change(drafts.change_template, document.id, chosen.value()),
            )

        self.backend.ask(note_templates).then(self, lambda templates: ask(list(templates)))

    def _delete(self) -> None:
        delete = partial(self.backend.change, editing.delete_draft, self._current.id)
        confirm(self, "Delete this draft", "Your edits to it are lost.", "Delete", delete)


def _badge(document: DocumentSummary) -> tuple[str, str]:
    if document.retraction:
        return "retracted", "muted"
    if document.signature:
        return "signed", "accent"
    return ("", "muted") if document.kind in WORKSHEETS else ("draft", "caution")


def _standing(document: DocumentView) -> str:
    standing = f"Signed by {signed_line(document.signature)}" if document.signature else ""
    if document.came_back:
        return f"Came back: {document.came_back.ratings.how_it_went}. {standing}".strip()
    return standing or ("Draft, not signed" if document.awaits_signature else "Not back yet")


def _caution(document: DocumentView) -> str:
    if retraction := document.retraction:
        by = signed_line(retraction.signature)
        return f"Retracted as entered in error by {by}. It prints nowhere. {retraction.reason}"
    is_empty = not any(document.content.entries())
    if (
        document.kind in WORKSHEETS
        and is_empty
        and any(h.draws_on for h in document.template.headings)
    ):
        return "The record has nothing yet that is fit to start this sheet with, so it is blank."
    if document.is_returned:
        return "Your supervisor returned this note. Answer their comments, below, in an addendum."
    stale = "The record has changed since this was drafted. Redraft keeps your edits."
    return stale if document.stale else ""
