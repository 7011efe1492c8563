"""One line of a document's editor: the entry, where it came from, and the way to remove it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from core.documents import editing
from core.documents.library import DocumentView
from core.documents.outline import entry_dates
from core.domain.document import Entry, Origin, Section
from desktop.documents.entry_edit import EntryEdit
from desktop.shared.backend import Backend
from desktop.shared.widgets.basics import Button, Label, row


class EntryRow(QWidget):
    def __init__(
        self, backend: Backend, document: DocumentView, section: Section, entry: Entry
    ) -> None:
        super().__init__()
        self._saves, self._kind = backend.saves, document.kind
        self._where = (document.id, section.key, entry.key)
        save = partial(self._saves.keep, editing.write_entry, *self._where)
        self.edit = EntryEdit(backend, entry, section.title, None if document.signature else save)
        self._bullet, self._origin = (
            Label(kind="muted", wrap=False),
            Label(kind="muted", wrap=False),
        )
        self._changed = Label("source changed", "caution", wrap=False)
        self.in_tab_order: list[QWidget] = [self.edit]
        if not document.signature:
            remove = partial(backend.change, editing.remove_entry, document.id, entry.key)
            self.in_tab_order.append(button := Button("×", remove, "link"))
            button.setAccessibleName("Remove this entry")
        notes = (self._origin, self._changed)
        self.setLayout(row(self._bullet, (self.edit, 1), *notes, *self.in_tab_order[1:], spacing=3))

    def show_entry(self, entry: Entry) -> None:
        text = self._saves.latest(entry.text, editing.write_entry, *self._where)
        self.edit.show_entry(replace(entry, text=text))
        day = entry_dates(entry, self._kind).partition(";")[0]
        by = "model" if entry.origin is Origin.MODEL else ""
        self._bullet.setText("      –" if entry.under else "•")
        self._origin.setText(" · ".join(filter(None, [by, day])))
        self._origin.setHidden(entry.needs_review)
        self._changed.setHidden(not entry.needs_review)
