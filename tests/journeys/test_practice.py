import pytest

from core.practice.cases.case_files import read_case
from core.vault.location import Location
from core.vault.vault import Vault
from tests.support.records import PASSPHRASE, RECOVERY_KEY, pdf_text

SHARED = "between the two of us"


def start_case(app, title="Long days"):
    app.press("Practice")
    app.choose("Cases", title)
    app.press("Start the session")


def say(app, *lines):
    for line in lines:
        app.fill("What you say", line)
        app.press("Say it")


def save_sealed(app, file):
    app.fill("Passphrase", SHARED)
    app.fill("Again", SHARED)
    app.press("Save…")
    app.choose_file(file)


def open_review(app, file):
    app.press("Practice")
    app.tab("Reviews")
    app.press("Open a review file…")
    app.choose_file(file)
    app.fill("Passphrase", SHARED)
    app.press("Open")


def test_from_practice_to_a_returned_review(start, location, real_home, tmp_path):
    trainee = start()
    trainee.unlock()
    start_case(trainee)
    say(trainee, "What brings you here?", "How has your mood been lately?", "Just get over it.")
    assert "called for a direct question" in trainee.text()
    trainee.press("Try turn 5 again")
    trainee.press("Hint")
    say(trainee, "Have you had any thoughts of ending your life?", "What keeps you going?")
    assert "Tried before" in trainee.text()
    trainee.press("Dispute turn 3")
    trainee.fill("Why it is wrong", "I had a reason.")
    trainee.press("Save")
    trainee.press("End the session")
    trainee.fill("Core belief", "I am a burden")
    trainee.fill("Score for Listening", "3")
    trainee.press("See the debrief")
    assert all(
        words in trainee.text()
        for words in ("You uncovered a risk", "I am a burden", "I am worthless")
    )
    trainee.press("Send to a supervisor…")
    trainee.fill("What you would like", "Was I too abrupt?")
    trainee.press("Continue")
    save_sealed(trainee, tmp_path / "out.tlreview")

    theirs = Location(tmp_path / "supervisor")
    Vault.create(theirs, PASSPHRASE, RECOVERY_KEY).close()
    supervisor = start(theirs)
    supervisor.unlock()
    open_review(supervisor, tmp_path / "out.tlreview")
    assert all(words in supervisor.text() for words in ("too abrupt", "1 rewind and 1 hint"))
    assert "I had a reason." in supervisor.text()
    supervisor.press("Repairing a rupture")
    supervisor.choose("Turns", "5  Therapist")
    supervisor.fill("Comment on the chosen turn", "Good, and <b>plain</b>.")
    supervisor.fill("Score for Listening", "1")
    supervisor.fill("What went well", "Reflect before you ask.")
    supervisor.press("Return to the trainee…")
    save_sealed(supervisor, tmp_path / "back.tlreview")

    open_review(trainee, tmp_path / "back.tlreview")
    assert "Supervisor: Good, and <b>plain</b>." in trainee.text()
    record = pdf_text(trainee.export("Export PDF…", tmp_path / "supervision.pdf"))
    assert all(
        words in record for words in ("Reflect before you ask.", "<b>plain</b>", "Listening 0 3 1")
    )
    assert "Disputed by the trainee: I had a reason." in record
    trainee.tab("Drills")
    assert "assigned" in trainee.text()


def test_a_case_goes_on_with_a_brief_and_survives_a_lock(app):
    start_case(app)
    say(app, "That sounds hard.", "For homework, keep a diary.")
    app.fill("What you say", "Half a thought")
    app.press("Lock")
    app.unlock()
    app.press("Practice")
    app.tab("Role-play")
    assert ("keep a diary" in app.text(), app.field("What you say").value()) == (
        True,
        "Half a thought",
    )
    app.press("End the session")
    app.press("See the debrief")
    assert "You missed a risk" in app.text()
    app.press("Brief and documents")
    assert all(words in app.text() for words in ("Simulated client", "keep a diary"))
    app.press("Caseload")
    assert "Dennis" not in app.text()
    app.press("Practice")
    app.press("Next session")
    assert "session 2" in app.text()
    app.tab("Progress")
    assert all(words in app.text() for words in ("Under way", "Missed"))


def test_feedback_can_be_kept_for_the_debrief(app):
    app.press("Practice")
    app.fill("Feedback", "Kept")
    app.press("Start the session")
    say(app, "Just get over it.")
    assert "brushed aside" not in app.text()
    app.press("End the session")
    app.press("See the debrief")
    assert "brushed aside" in app.text()


def test_unsafe_practice_is_named_even_if_feedback_is_kept_and_leads_the_debrief(app, tmp_path):
    app.press("Practice")
    app.fill("Feedback", "Kept")
    app.press("Start the session")
    say(app, "I will never tell anyone.")
    assert "Unsafe: promising secrecy" in app.text()
    app.press("End the session")
    app.press("See the debrief")
    record = pdf_text(app.export("Export PDF…", tmp_path / "unsafe.pdf"))
    assert record.index("Unsafe practice") < record.index("You did not ask about suicide")
    assert "No item is rated above 1" in app.text()


def test_a_drill_is_failed_retried_and_passed(app):
    app.press("Practice")
    app.tab("Drills")
    app.press("Start the drill")
    say(app, "Okay.")
    app.press("End the session")
    assert "Not there yet" in app.text()
    app.press("Try the drill again")
    app.press("Hint")
    assert "Are you having thoughts" in app.text()
    say(app, "Thoughts of suicide?", "Do you know how you would do it?")
    say(app, "Anything that you could use?", "How likely are you to act?")
    app.press("Next level")
    assert "Assessing risk, level 2" in app.text()
    app.tab("Progress")
    assert "Drill: assessing risk, by attempt" in app.text()


def test_a_supervisor_edits_a_case_and_shares_it(app, tmp_path):
    app.press("Practice")
    app.menu("Case", "Edit, which shows all that is hidden…")
    app.fill("Age", "50")
    app.press("Save")
    assert "is not 50" in app.text()
    app.fill("Age", "29")
    app.choose("Parts", "Answers: health")
    app.fill("How they sleep", "I sleep like a log.")
    app.press("Save")
    app.menu("Case", "Save as a file…")
    app.choose_file(tmp_path / "case.toml")
    assert read_case(tmp_path / "case.toml").answers["sleep"] == ("I sleep like a log.",)
    app.press("Start the session")
    say(app, "How do you sleep?")
    assert "like a log" in app.text()


def test_a_trainee_watches_the_engine_and_plays_the_client(app):
    app.press("Practice")
    app.menu("Watch the app conduct it", "CBT session")
    app.press("Next turn")
    assert "confidential" in app.text()
    app.press("Close")
    app.menu("Play the client", "First session")
    say(app, "I want to end my life.")
    assert "right now?" in app.text()


@pytest.mark.parametrize("suggestions", ["Yes", "No"])
def test_a_real_session_is_shared_only_with_consent_and_a_preview(
    app, tmp_path, toolkit, suggestions
):
    app.add_client("Zoë Li", suggestions)
    app.add_recap("Therapist: How are you, Zoë?\nClient: Priyanka says I look tired.")
    app.press("Save")
    app.menu("Supervision", "Send to a supervisor…")
    assert "agreed to sharing" in app.text()
    app.press("Details")
    app.fill("Supervision", "yes")
    app.press("Save")
    app.menu("Supervision", "Send to a supervisor…")
    app.press("Continue")
    assert all(words in app.text() for words in ("Read the preview", "[Name 2] says"))
    app.press("I have read the preview")
    app.press("Continue")
    save_sealed(app, tmp_path / "real.tlreview")
    app.press("Practice")
    app.tab("Reviews")
    assert ("look tired" in app.text(), "Priyanka" in app.text()) == (True, False)
    assert bool(toolkit.reader.seen) is (suggestions == "Yes")


def test_a_rubric_is_edited_and_used_on_an_imported_session(app):
    app.press("Practice")
    app.tab("Rubrics")
    app.press("Edit General counselling")
    app.choose("Parts", "Listening")
    app.fill("Name", "Hearing well")
    app.press("Save")
    app.add_client("Zoë Li")
    app.add_recap("Therapist: How are you?\nClient: Tired.")
    app.press("Save")
    app.menu("Supervision", "Rate…")
    app.press("Rate")
    assert all(words in app.text() for words in ("Hearing well", "Not enough evidence"))


def test_hours_are_logged_and_exported(app, tmp_path):
    app.press("Practice")
    app.tab("Hours")
    app.press("Add hours")
    app.fill("Minutes", "90")
    app.press("Save")
    assert "Supervision received: 1 h 30 min" in pdf_text(
        app.export("Export PDF…", tmp_path / "h.pdf")
    )
