import pytest
from PySide6.QtCore import Qt

from core.documents import drafts, editing, library
from core.domain.document import Kind, Origin
from desktop.documents.entry_edit import EntryEdit

LINES = [f"Line {number}." for number in range(35)]


@pytest.fixture
def plan(app):
    """The id of a safety plan that is in view, and the key of the section that has the lines."""

    def write(db):
        document_id = drafts.start_document(db, app.page.client_id, Kind.SAFETY_PLAN)
        section = library.content_of(db, document_id).sections[0].key
        for line in LINES:
            editing.write_entry(db, document_id, section, line, line)
        return document_id, section

    app.add_client("Zoë")
    made = app.workspace.backend.vault.run(write)
    app.tab("Documents")
    return made


def shown(app):
    edits = sorted(app.visible(EntryEdit), key=lambda edit: edit.parentWidget().y())
    return [edit for edit in edits if edit.entry.origin is Origin.CLINICIAN]


def test_every_entry_comes_into_view_and_into_the_tab_order(app, plan):
    edits = shown(app)
    assert [edit.toPlainText() for edit in edits] == LINES
    app.key(edits[9], Qt.Key.Key_Tab)
    assert app.window.focusWidget().accessibleName() == "Remove this entry"
    app.key(app.window.focusWidget(), Qt.Key.Key_Tab)
    assert edits[10].hasFocus()


def test_a_change_elsewhere_leaves_typing_alone(app, plan, qtbot):
    (document_id, section), backend, typed_in = plan, app.workspace.backend, shown(app)[30]
    app.key(typed_in, Qt.Key.Key_End)
    qtbot.keyClicks(typed_in, " More")
    backend.change(editing.remove_entry, document_id, LINES[0])
    backend.change(editing.write_entry, document_id, section, LINES[1], "Rewritten.")
    app.settle()
    qtbot.keyClicks(app.window.focusWidget(), " again.")
    expected = ["Rewritten.", *LINES[2:30], "Line 30. More again.", *LINES[31:]]
    assert [edit.toPlainText() for edit in shown(app)] == expected
    app.tab("Brief")
    stored = backend.vault.run(library.content_of, document_id).sections[0].entries
    assert [entry.text for entry in stored] == expected
