"""Every person here is fictional."""

import threading

from PySide6.QtCore import Qt

from core.workflows.moving_in.notes import folder

CASELOAD = """My caseload
Surname,First name,DOB,Ref,Tel,Address,Postcode,Fee,Status,Intake date,PHQ-9 at intake
Ray,Bo,03/05/1981,B-7,7700900456,2 Quay St,LS1 4AB,60,Active,04/03/2025,18
Lee,Anne,02/04/1990,,,,,60,Active,,
Fox,Cy,unsure,,,,,55,Discharged,,
"""


def move_in(app, what, path):
    app.menu("Move in", what)
    app.choose_file(path)


def test_a_caseload_comes_in_from_a_spreadsheet(app, tmp_path):
    assert "Move in to bring your caseload" in app.text()
    app.add_client("Ann Lee")
    app.press("Caseload")
    (file := tmp_path / "caseload.csv").write_text(CASELOAD)
    move_in(app, "Clients from a spreadsheet…", file)
    assert "Not imported: Fee." in app.text()
    assert "day or the month first" in app.text()
    app.fill("Order of dates", "The day")
    assert "Is this Ann Lee, in the vault?" in app.text()
    app.press("Someone else")
    assert "“unsure” is not a birth date" in app.text()
    app.press("Leave out the cells that cannot be read")
    assert not app.button("Import").isEnabled()
    app.fill("Suggestions agreed", "Yes")
    app.fill("Column Tel", "Left out")
    app.press("Someone else")
    assert "Not imported: Tel, Fee." in app.text()
    app.press("Import")
    assert all(shown in app.text() for shown in ("Anne Lee", "Ann Lee", "Bo Ray", "PHQ-9 18"))
    assert "Cy Fox" not in app.text()
    move_in(app, "Clients from a spreadsheet…", file)
    app.fill("Order of dates", "The day")
    assert "Adds to a client: 1 · Already here: 2" in app.text()
    app.fill("Column Tel", "Left out")
    app.press("Leave out the cells that cannot be read")
    assert "Already here: 3" in app.text()
    assert not app.button("Import").isEnabled()


def test_old_notes_are_reviewed_saved_and_screened(app, tmp_path):
    app.menu("Move in", "Notes from a folder…")
    assert "add your clients" in app.text()
    app.press("Close")
    app.add_client("Bo Ray")
    app.add_client("Ann Lee")
    app.press("Caseload")
    (notes := tmp_path / "notes" / "Ann Lee").mkdir(parents=True)
    (notes / "record.txt").write_text("14 Mar 2025\nLow mood.\n\n21 Mar 2025\nSwam twice.")
    (notes / "loose.txt").write_text("Client: Bo Ray\nSaid, I want to end my life.")
    (notes / "photo.jpg").write_bytes(b"x")
    move_in(app, "Notes from a folder…", notes.parent)
    assert "2 notes to import · In doubt, and not ticked: 1" in app.text()
    assert "but the text says “Bo Ray”" in app.text()
    assert "not a text, Word, RTF or PDF file" in app.text()
    assert "end my life" in app.field("Text of the note").value()
    app.fill("Client", "Bo Ray")
    app.qtbot.keyClicks(app.field("Date of the note"), "2 May 2025")
    app.qtbot.keyClick(app.field("Date of the note"), Qt.Key.Key_Return)
    app.settle()
    assert "3 notes to import" in app.text()
    app.press("Tick or untick the chosen (Space)")
    assert "2 notes to import" in app.text()
    app.field("Notes").item(0, 0).setCheckState(Qt.CheckState.Checked)
    app.settle()
    app.press("Import")
    assert all(shown in app.text() for shown in ("21 Mar 2025", "2 May 2025", "Open: "))
    assert "Not screened" not in app.text()
    move_in(app, "Notes from a folder…", notes.parent)
    assert "0 notes to import · Already saved: 3" in app.text()
    assert not app.button("Import").isEnabled()


def test_reading_a_folder_can_be_cancelled(app, tmp_path, monkeypatch):
    app.add_client("Ann Lee")
    app.press("Caseload")
    (notes := tmp_path / "notes").mkdir()
    for number in range(3):
        (notes / f"{number}.txt").write_text("Low mood.")
    opened, may_go_on, page_of = [], threading.Event(), folder.page_of
    monkeypatch.setattr(
        folder, "page_of", lambda path: (opened.append(path), may_go_on.wait(30), page_of(path))[-1]
    )
    app.menu("Move in", "Notes from a folder…")
    with monkeypatch.context() as unwaited:
        unwaited.setattr(app, "settle", lambda: None)
        app.choose_file(notes)
        app.qtbot.waitUntil(lambda: "Reading the notes…" in app.text())
        app.press("Cancel")
    may_go_on.set()
    app.settle()
    assert (len(opened), app.front) == (1, app.window)
