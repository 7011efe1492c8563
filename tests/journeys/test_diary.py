from datetime import date, time

from PySide6.QtCore import Qt

from core.chart.clients import find_client
from core.chart.diary import bookings
from core.chart.diary.bookings import Slot
from core.domain.dates import long_date
from core.vault import audit, copies
from tests.support.records import days_ago

TODAY = f"{date.today():%A} {long_date(date.today())}"


def run(app, use_case, *arguments, **options):
    """Runs a use case directly, which is safe once the window has settled."""
    return app.workspace.backend.vault.run(use_case, *arguments, **options)


def start_booking(app, name, at):
    app.press("Book")
    app.fill("Client", name)
    app.fill("Time", at)


def click_due(app, words):
    listed = app.field("Due")
    [item, *_] = listed.findItems(words, Qt.MatchFlag.MatchContains)
    place = listed.visualItemRect(item).center()
    under = listed.viewport().childAt(place) or listed.viewport()
    app.qtbot.mouseClick(
        under, Qt.MouseButton.LeftButton, pos=under.mapFrom(listed.viewport(), place)
    )
    app.settle()


def test_a_series_is_booked_moved_cancelled_and_brought_back(app):
    for name in ("Fictional Ann", "Fictional Boris"):
        app.add_client(name)
    app.press("Diary")
    assert "Nothing is booked this week" in app.text() and not app.field("Due").count()
    start_booking(app, "Fictional Ann", "10:00")
    app.fill("Repeat", "Weekly")
    app.press("Book")
    start_booking(app, "Fictional Boris", "10:30")
    app.press("Book")
    assert "Something else is booked" in app.text()
    app.press("Book it anyway")
    app.press("Book")
    assert "10:00. clash. Fictional Ann" in app.text()
    app.choose(TODAY, "10:00")
    app.press("Move…")
    app.fill("Time", "14:00")
    app.press("This and the rest of the series")
    app.press("Save")
    app.menu("Cancel", "This and the rest")
    app.press("Next week")
    assert "Cancelled. 14:00. Fictional Ann" in app.text()
    app.press("This week")
    assert "clash" not in app.text()
    start_booking(app, "Fictional Boris", "14:30")
    app.press("Book")
    app.choose(TODAY, "Cancelled")
    app.menu("Undo the cancellation", "This one")
    app.press("Book it anyway")
    assert "14:00. clash. Fictional Ann" in app.text()


def test_the_due_list_leads_from_an_appointment_to_its_signed_note(app):
    app.add_client("Fictional Ann")
    run(app, bookings.book, app.page.client_id, Slot(days_ago(9), time(10)), times=2)
    app.press("Diary")
    app.press(f"Mark missed: Fictional Ann, {long_date(days_ago(9))}")
    click_due(app, "not written up")
    assert app.field("Date").text() == long_date(days_ago(2))
    app.fill("Type a recap", "A better week.")
    app.press("Save")
    app.add_recap("A newer session, with more sleep.")
    app.press("Write the note")
    app.press("Diary")
    click_due(app, "Session with no note")
    assert f"Session 1 · {long_date(days_ago(2))}" in app.text()
    app.press("Diary")
    click_due(app, "Note not signed")
    assert app.page.documents.document.occasion == "Session 2"


def test_an_unfinished_write_up_keeps_its_own_day(app):
    app.add_client("Fictional Ann")
    run(app, bookings.book, app.page.client_id, Slot(days_ago(2)))
    app.press("New session")
    app.fill("Type a recap", "Half a thought")
    app.press("Diary")
    app.key(app.field("Due"), Qt.Key.Key_Return)
    assert app.field("Date").text() == long_date(date.today())
    assert app.field("Type a recap").value() == "Half a thought"
    assert f"then write up {long_date(days_ago(2))}" in app.text()


def test_a_call_is_added_ticked_off_and_written_up(app):
    app.add_client("Fictional Ann")
    app.press("Diary")
    app.press("Add a call")
    app.fill("Client", "Fictional Ann")
    app.fill("Note", "<b>Sleep</b>")
    app.press("Add")
    assert "Call: <b>Sleep</b>" in app.text()
    app.press(f"Mark done: Fictional Ann, {long_date(date.today())}")
    assert not app.field("Due").count()
    app.press("Write up")
    assert app.field("Kind of entry").currentText() == "Phone call"


def test_scrolling_reaches_all_that_is_due(app):
    app.add_client("Fictional Ann")
    run(app, bookings.book, app.page.client_id, Slot(days_ago(400)), times=50)
    app.press("Diary")
    listed = app.field("Due")
    assert listed.count() < 50
    for _ in range(3):
        listed.scrollToBottom()
        app.settle()
    assert listed.count() == 50


def test_an_export_is_logged_and_only_a_named_one_is_a_copy_of_the_record(app, tmp_path):
    app.add_client("Fictional Ann")
    client_id = run(app, find_client, "Fictional Ann")
    run(app, bookings.book, client_id, Slot(days_ago(-1), time(10)))
    app.press("Diary")
    assert b"Ann" not in app.export("Export to a calendar…", tmp_path / "plain.ics")
    app.press("Export to a calendar…")
    app.press("Add clients' names, for anyone who sees that calendar to read")
    app.press("Save…")
    app.choose_file(tmp_path / "named.ics")
    assert b"Fictional Ann" in (tmp_path / "named.ics").read_bytes()
    exports = [each.subject for each in run(app, audit.recent, 9) if each.action == "export"]
    assert exports == ["diary, with names", "diary"]
    assert run(app, copies.holding, client_id) == {tmp_path / "named.ics"}
