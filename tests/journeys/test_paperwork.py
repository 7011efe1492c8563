from PySide6.QtGui import QGuiApplication

from tests.support.records import pdf_text

RECAP = (
    "She cannot sleep past four. Says she is useless at her job. For homework, keep a sleep diary."
)


def test_from_a_recap_to_a_signed_note(app, qtbot, tmp_path):
    app.add_client("Zoë")
    app.add_recap(RECAP)
    app.press("Write the note")
    entry = app.field("Entry under Subjective")
    entry.entered.emit()
    app.settle()
    assert "Your note: She cannot sleep past four." in app.text()
    entry.setPlainText("Waking at four most days.")
    app.press("Add under Clinical impression")
    qtbot.keyClicks(app.field("Entry under Clinical impression"), "Slow progress.")
    app.menu("Pick", "Mood low.")
    qtbot.keyClicks(app.field("Times"), "10:00-10:50")
    app.press("Redraft")
    app.press("Sign")
    app.fill("Your name", "Ana Rao")
    app.fill("Your role", "Therapist")
    app.press("Sign")
    assert app.field("Entry under Subjective").isReadOnly()
    app.press("Add an addendum")
    app.fill("Text", "Phoned her doctor.")
    app.press("Sign")
    app.press("Copy as text")
    printed = pdf_text(app.export("Export as PDF", tmp_path / "note.pdf"))
    for expected in (
        "Waking at four most days.",
        "Slow progress.",
        "Mood low.",
        "10:00-10:50",
        "Ana Rao",
        "Phoned her doctor.",
    ):
        assert expected in printed and expected in QGuiApplication.clipboard().text()
    assert "cannot sleep" not in printed


def test_the_app_recommends_a_school_and_the_clinician_decides(app):
    app.add_client("Zoë")
    app.add_recap("She cannot sleep, and will brood for hours each night.")
    app.tab("Documents")
    app.menu("New", "Case form")
    app.press("Choose a school…")
    assert "Recommended: MBCT" in app.text() and "brood for hours" in app.text()
    app.fill("Your decision", "CBT")
    app.press("Save")
    assert app.field("Entry under School").toPlainText() == "CBT."


def test_a_total_asks_for_item_nine_and_scores_reach_the_caseload(app, tmp_path):
    app.add_client("Zoë")
    app.tab("Patterns")
    app.press("Add a score")
    app.fill("Or just the total", "18")
    app.press("Save")
    assert "item 9?" in app.text()
    app.fill("Thoughts that you would be better off dead", "1")
    app.press("Save")
    (tmp_path / "old.csv").write_text("Date,PHQ-9\n01/02/2026,8\n")
    app.press("Import…")
    app.choose_file(tmp_path / "old.csv")
    app.fill("Order of dates", "The day")
    app.press("Import")
    assert "reliably worse from 8 on 1 Feb" in app.text()
    app.press("Caseload")
    assert "PHQ-9 worse" in app.text() and "Open: Suicide" in app.text()


def test_a_copied_template_becomes_the_default(app):
    app.press("Settings")
    app.tab("Templates")
    app.press("Copy")
    app.fill("Headings", "Heard\nObjective\nAssessment\nPlan")
    app.press("Save")
    [button for button in app.visible(type(app.button("Copy"))) if button.text() == "Make default"][
        -1
    ].click()
    app.add_client("Zoë")
    app.add_recap(RECAP)
    app.press("Write the note")
    assert "sleep" in app.field("Entry under Heard").toPlainText()
