from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

RECAP = """
    score | PHQ-9 [[total: 12]].
    ideation suicide | Thoughts of dying.
    emotion | Looked tired.
    homework | HW: [[task: walk daily]], [[task: see Jo]].
"""


def proposals(app):
    return [(item.title, item.badge) for item in app.field("For the record").items_shown]


def heading_of(app, words):
    note = app.field("The note")
    rows = [note.item(row).text() for row in range(note.count())]
    return next(row for row in reversed(rows[: rows.index(words)]) if row[0].isdigit())[3:]


def begin(app, toolkit, recap=RECAP):
    app.add_client("Zoë")
    app.press("New session")
    app.fill("Type a recap", toolkit.sorter.taught(recap))


def test_the_note_and_the_proposals_fill_as_the_recap_is_typed(app, toolkit, qtbot):
    begin(app, toolkit, "score | PHQ-9 [[total: 12]].")
    assert proposals(app) == [("PHQ-9 12", "suggested")]
    app.key(app.field("For the record"), Qt.Key.Key_C)
    app.key(app.field("Type a recap"), Qt.Key.Key_End)
    qtbot.keyClicks(app.field("Type a recap"), " MSE: calm.")
    app.settle()
    assert (heading_of(app, "Calm."), proposals(app)) == (
        "Mental state",
        [("PHQ-9 12", "confirmed")],
    )
    app.press("Caseload")
    assert "PHQ-9" not in app.text()


def test_one_key_decides_each_proposal_and_one_action_the_rest_but_never_a_risk(app, toolkit):
    begin(app, toolkit)
    app.choose("For the record", "PHQ-9")
    app.key(app.field("For the record"), Qt.Key.Key_R)
    app.fill("Total", "99")
    app.press("Confirm")
    assert "0 to 27" in app.text()
    app.fill("Total", "13")
    app.press("Confirm")
    app.choose("For the record", "Homework")
    app.key(app.field("For the record"), Qt.Key.Key_D)
    app.press("Confirm the rest")
    assert proposals(app) == [
        ("Risk: Suicide", "to decide"),
        ("PHQ-9 13", "confirmed"),
        ("Homework", "dismissed"),
        ("Homework", "confirmed"),
    ]
    app.key(app.field("For the record"), Qt.Key.Key_C)
    app.press("Save")
    assert proposals(app)[0] == ("Risk: Suicide", "confirmed")
    app.tab("Brief")
    assert all(words in app.text() for words in ("PHQ-9 13", "see Jo", "Open risk: Suicide"))
    assert "walk daily" not in app.text()


def test_an_entry_moves_with_a_key_or_by_dragging_and_stays_moved(app, toolkit):
    begin(app, toolkit)
    app.choose("The note", "Looked tired")
    app.key(app.field("The note"), Qt.Key.Key_2)
    assert heading_of(app, "Looked tired.") == "Objective"
    app.press("Save")
    app.choose("The note", "Looked tired")
    note = app.field("The note")
    place = note.visualItemRect(note.findItems("6  Mental", Qt.MatchFlag.MatchStartsWith)[0])
    data = QMimeData()
    note.dropEvent(
        QDropEvent(
            QPointF(place.center()),
            Qt.DropAction.MoveAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    app.settle()
    app.press("Write the note")
    assert app.field("Entry under Mental state").toPlainText() == "Looked tired."


def test_typing_and_decisions_come_back_after_a_lock(app, toolkit):
    begin(app, toolkit)
    app.press("Confirm the rest")
    decided = proposals(app)
    app.press("Lock")
    app.unlock()
    app.open_client("Zoë")
    app.tab("Sessions")
    app.press("Finish the write-up")
    assert proposals(app) == decided
    app.press("Save")
    app.press("New session")
    assert app.field("Type a recap").value() == ""


def test_signing_with_a_risk_open_and_no_assessment_asks_first(app, toolkit):
    begin(app, toolkit)
    app.press("Save")
    app.press("New session")
    app.fill("Type a recap", "A quiet week.")
    app.press("Save and sign")
    app.fill("Your name", "Ana Rao")
    app.fill("Your role", "Therapist")
    app.press("Sign")
    assert "Write a risk assessment" in app.text()
    app.press("Sign without a risk assessment")
    app.press("Sign")
    assert "Signed." in app.text()


def test_two_entries_on_one_day_are_told_apart(app, toolkit):
    begin(app, toolkit)
    app.press("Save")
    app.press("Write the note")
    app.press("New session")
    app.fill("Kind of entry", "Phone call")
    app.fill("Type a recap", "Moved the appointment.")
    app.press("Save")
    assert [item.title for item in app.field("Sessions").items_shown] == ["Phone call", "Session 1"]
    app.press("Write the note")
    assert [item.body.split(" · ")[1] for item in app.field("Documents").items_shown] == [
        "Phone call",
        "Session 1",
    ]
