import threading
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QWidget

from core.chart.clients import Details, add_client
from core.workflows.caseload import PAGE
from core.workflows.samples import add_samples
from desktop.shared.widgets.fields import Choice, Line, Lines
from desktop.shared.widgets.lists import ItemList, Table
from tests.support.records import pdf_pages


def test_everything_can_be_done_by_hand_with_no_model(start, location):
    app = start()
    app.unlock()
    app.add_client("Zoë", agreed="No")
    app.add_recap("😀 Arrived late. Thinks she is a fraud. Posted a parcel.")
    app.select("she is a fraud")
    app.press("Add a finding")
    app.fill("Type", "Labelling")
    app.press("Confirm")
    app.select("Posted a parcel.")
    app.press("Flag as risk")
    app.press("Save")
    app.tab("Brief")
    for expected in ("Your note: she is a fraud", "Open risk: Suicide", "Not screened for risk"):
        assert expected in app.text()
    app.press("Close with a note")
    app.fill("Your note", "Asked directly; she is moving house.")
    app.press("Close the item")
    assert "No open risk items" in app.text()


def test_findings_are_decided_with_one_key_each(app):
    app.add_client("Zoë")
    app.add_recap("C: I am useless.\nT: Mm.\nC: I always fail.\nT: Mm.\nC: My boss hates me.")
    app.press("Save")
    for key in (Qt.Key.Key_5, Qt.Key.Key_C, Qt.Key.Key_D, Qt.Key.Key_R):
        app.key(app.field("For the record"), key)
    app.fill("Type", "Personalisation")
    app.press("Confirm")
    assert [(item.title, item.badge) for item in app.field("For the record").items_shown] == [
        ("Labelling", "5 · confirmed"),
        ("Overgeneralisation", "3 · dismissed"),
        ("Personalisation", "3 · confirmed"),
    ]
    app.tab("Patterns")
    assert "Labelling" in app.text() and "Overgeneralisation" not in app.text()


def test_switching_client_during_a_job_leaves_the_result_with_the_first(
    app, scripted_models, qtbot
):
    app.add_client("Second")
    app.add_recap("A quiet week.")
    app.add_client("First")
    release, classify = threading.Event(), scripted_models.reader.classify
    scripted_models.reader.classify = lambda passages: release.wait() and classify(passages)
    app.press("New session")
    app.field("Type a recap").set_value("Says she is useless.")
    app.button("Save").click()
    qtbot.waitUntil(lambda: app.workspace.backend.backlog.waiting == 1)
    app.workspace.open_client(
        next(r.id for r in app.workspace.caseload._shown.rows if r.name == "Second")
    )
    release.set()
    app.settle()
    assert "Second" in app.text() and "useless" not in app.text()
    app.open_client("First")
    assert "useless" in app.text()


def test_a_failed_model_is_reported_once_and_the_session_stays_unscreened(app, scripted_models):
    scripted_models.reader.classify = lambda passages: 1 / 0
    app.add_client("Zoë")
    app.add_recap("Says she is useless.")
    assert "A session was not screened" in app.text() and "Not screened for risk yet" in app.text()


def test_a_session_is_corrected_then_moved(app):
    app.add_client("Right")
    app.add_client("Wrong")
    app.add_recap("Says she is useless.")
    app.menu("Change", "Correct…")
    app.fill("Type a recap", "Says she is tired.")
    app.press("Save")
    assert "tired" in app.text() and "useless" not in app.text()
    app.menu("Change", "Move to another client…")
    app.fill("To", "Right")
    app.press("Move")
    assert "No sessions yet" in app.text()


def test_search_jumps_to_the_words(app):
    app.add_client("Zoë")
    app.add_recap("Her sister rang on Sunday.")
    app.add_recap("A quiet week at work.")
    app.fill("Search, such as", "sister")
    app.key(app.field("Search, such as"), Qt.Key.Key_Return)
    assert (
        app.page.sessions.saved.text.extraSelections()[-1].cursor.selectedText()
        == "Her sister rang on Sunday."
    )


def test_the_days_briefs_export_together(app, tmp_path):
    app.workspace.backend.change(add_samples, date.today())
    app.settle()
    pages = pdf_pages(app.export("Export today's briefs", tmp_path / "today.pdf"))
    assert ["Inês" in pages[0], "Gordon" in pages[1], len(pages)] == [True, True, 2]


def test_every_screen_fits_shows_text_as_text_and_labels_its_fields(app):
    def look():
        assert app.window.minimumSizeHint().width() <= 1366
        assert app.window.minimumSizeHint().height() <= 700
        assert {label.textFormat() for label in app.visible(QLabel)} == {Qt.TextFormat.PlainText}
        fields = (Line, Lines, Choice, ItemList, Table, QAbstractSpinBox)
        assert all(w.accessibleName() for w in app.visible(QWidget) if isinstance(w, fields))

    app.add_client("<b>Zoë</b> " + "W" * 100)
    app.add_recap("Says she is useless <img src=x>. " + "w" * 400)
    app.press("Write the note")
    for tab in (
        "Brief",
        "Sessions",
        "Work done",
        "Notes",
        "Patterns",
        "Documents",
        "Guided session",
    ):
        app.tab(tab)
        look()
    app.press("Caseload")
    look()
    app.press("Settings")
    for index in range(app.workspace.settings.tabs.count()):
        app.tab(app.workspace.settings.tabs.tabText(index))
        look()


def test_a_file_imported_after_some_typing_is_kept_in_the_recap(app, tmp_path):
    (tmp_path / "notes.txt").write_text("She spoke of her sister.")
    app.add_client("Zoë")
    app.press("New session")
    app.fill("Type a recap", "A quiet week.")
    app.press("Import a file…")
    app.choose_file(tmp_path / "notes.txt")
    app.press("Save")
    assert all(words in app.text() for words in ("A quiet week.", "her sister"))


def test_enter_opens_the_client_just_typed_even_before_the_list_has_caught_up(app):
    for name in ("Ann", "Zoë"):
        app.add_client(name)
    app.press("Caseload")
    app.field("Search by name").set_value("Zoë")
    app.field("Search by name").returnPressed.emit()
    app.settle()
    assert app.page.client.name == "Zoë"


def test_scrolling_the_caseload_reaches_every_client(app):
    for number in range(3 * PAGE):
        app.workspace.backend.change(add_client, Details(f"Émile {number:02d}", False))
    app.fill("Search by name", "emile")
    table = app.field("Clients")
    assert table.rowCount() < 3 * PAGE
    for _ in range(3):
        table.scrollToBottom()
        app.settle()
    assert table.rowCount() == 3 * PAGE
