import re

from PySide6.QtWidgets import QAbstractButton

from core.domain.dates import long_date
from tests.support.records import days_ago


def test_scores_are_shown_as_understood_and_the_choices_are_remembered(app, tmp_path):
    (file := tmp_path / "scores.csv").write_text(
        "Seen,Who,Nerves\n2026-03-14,Zoe Lin,8\n2026-03-15,Bo Ek,20"
    )
    app.add_client("Zoë Li")
    app.tab("Patterns")
    app.press("Import…")
    app.choose_file(file)
    assert "No scores were found" in app.text()
    app.fill("Column Nerves", "GAD-7 total")
    assert "Row 2 may or may not" in app.text()
    assert not app.button("Import").isEnabled()
    app.fill("This client", "Zoe Lin")
    assert "Left out: GAD-7 total 20" in app.text()
    app.press("Import")
    assert "GAD-7 8" in app.text()
    file.write_text("Seen,Who,Nerves\n2026-03-14,Zoë Li,18")
    app.press("Import…")
    app.choose_file(file)
    app.press("Import")
    assert "say whether to replace it" in app.text()
    app.press("Replace the scores of those days")
    app.press("Import")
    assert "GAD-7 18" in app.text()
    assert "GAD-7 8" not in app.text()


def test_what_a_file_left_out_is_shown_kept_and_screened(app, tmp_path):
    (file := tmp_path / "session.txt").write_text(
        "Summary\nZoë said: I want to end my life.\n\nTranscript\nT: Well?\nC: Tired, mostly."
    )
    app.add_client("Zoë")
    app.press("New session")
    app.press("Import a file…")
    app.choose_file(file)
    assert "end my life" in app.field("Left out").value()
    app.press("Save")
    app.tab("Brief")
    assert "In text that was left out" in app.text()


def test_a_date_is_saved_as_it_was_typed(app, qtbot):
    app.add_client("Zoë")
    app.press("New session")
    app.field("Date").selectAll()
    qtbot.keyClicks(app.field("Date"), "nonsense")
    app.fill("Type a recap", "A quiet week.")
    app.press("Save")
    assert "not a date" in app.text()
    app.field("Date").selectAll()
    qtbot.keyClicks(app.field("Date"), f"{days_ago(40).day} {days_ago(40):%b}")
    app.press("Save")
    assert long_date(days_ago(40)) in app.text()


def test_a_signed_note_is_retracted_with_a_reason(app):
    app.add_client("Zoë")
    app.add_recap("A quiet week.")
    app.press("Write the note")
    app.press("Sign")
    app.fill("Your name", "A. Clinician")
    app.fill("Your role", "Therapist")
    app.press("Sign")
    app.menu("More", "Retract as entered in error…")
    app.fill("Reason", "It is Bo's.")
    app.press("Retract")
    assert "It prints nowhere. It is Bo's." in app.text()
    assert "Export as PDF" not in [button.text() for button in app.visible(QAbstractButton)]


def test_a_record_is_sealed_unless_the_user_says_otherwise(app, tmp_path):
    app.add_client("Zoë")
    app.add_recap("Spoke of the xyzzy.")
    app.menu("Record", "Export the whole record…")
    app.press("Save…")
    assert "Choose a passphrase" in app.text()
    for field in ("Passphrase", "Again"):
        app.fill(field, "for this file only")
    app.press("Save…")
    app.choose_file(file := tmp_path / "record.json")
    assert b"xyzzy" not in file.read_bytes()
    app.menu("Record", "Erase…")
    app.fill("Type the client's name", "Zoë")
    app.press("Erase")
    assert app.field("Files").value() == str(file)
    app.press("Close")
    app.press("Settings")
    app.tab("Backup and records")
    app.press("Import a client's record…")
    app.choose_file(file)
    app.fill("Its passphrase", "for this file only")
    app.press("Import")
    assert "The client was added" in app.text()


def test_a_near_match_is_asked_about(app):
    app.add_client("Zoë Lindqvist")
    app.add_client("Zoe Lindquist")
    assert "nearly the same name" in app.text()
    app.press("This is someone else")
    app.press("Save")
    assert app.front is app.window


def test_the_first_run_asks_for_a_second_folder(start, tmp_path, scripted_models):
    (second := tmp_path / "second").mkdir()
    app = start()
    for field in ("Passphrase", "The same again"):
        app.fill(field, "four unrelated words here")
    app.press("Continue")
    app.fill("Type the recovery key", re.search(r"(\w{4}-){7}\w{4}", app.text())[0])
    app.press("Add three fictional sample clients")
    app.press("Choose…")
    app.choose_file(second)
    app.press("Create vault")
    app.press("Lock")
    assert len([*second.iterdir()]) == 1


def test_names_added_to_the_hide_list_outlast_a_lock(app):
    def share():
        app.tab("Sessions")
        app.menu("Supervision", "Send to a supervisor…")
        return app.field("Words to replace")

    app.add_client("Zoë")
    app.add_recap("T: Well?\nC: I saw bunny at the allotment.")
    app.press("Save")
    app.press("Details")
    app.press("The client has agreed to sessions being shared, with names replaced")
    app.press("Save")
    share().set_value("bunny")
    app.window.lock()
    app.settle()
    app.unlock()
    app.open_client("Zoë")
    assert "bunny" in share().value()
