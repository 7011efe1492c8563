from core.documents import editing, library
from core.vault.location import Location
from desktop.supervision.sharing_form import send_note
from tests.journeys.test_practice import open_review, save_sealed
from tests.support.records import copy_vault, pdf_text

RECAP = """S: Zoë slept badly after a row with Priyanka. So <b>tired</b> all week.
O: PHQ-9 14. On time, good eye contact.
Risk: denies SI.
P: HW: swim x2. Review Sertraline 50 mg with GP."""


def send(app, file):
    app.press("I have read the preview")
    app.press("Continue")
    save_sealed(app, file)


def add_shared_session(app, text):
    app.add_client("Zoë Li")
    app.press("Details")
    app.fill("Supervision", "yes")
    app.press("Save")
    app.add_recap(text)


def test_a_note_is_returned_answered_and_cosigned(app, start, empty_vault, tmp_path):
    add_shared_session(app, RECAP)
    app.press("Sign")
    app.sign("Tam Reyes", "Trainee")
    app.menu("Supervision", "Send to a supervisor…")
    app.fill("What you would like", "Is this enough about Osgood?")
    app.workspace.backend.saving.emit()
    preview = app.field("The note").toPlainText()
    for words in (
        "[Name 1] slept",
        "<b>tired</b>",
        "Risk assessment\n• Denies SI",
        "PHQ-9",
        "Sertraline 50 mg",
    ):
        assert words in preview
    assert "about [Name" in app.field("Your question as it goes").value()
    send(app, tmp_path / "out.tlreview")
    assert "With the supervisor." in app.text()

    supervisor = start(copy_vault(empty_vault, Location(tmp_path / "supervisor")))
    supervisor.unlock()
    open_review(supervisor, tmp_path / "out.tlreview")
    assert supervisor.field("The note").toPlainText() == preview
    supervisor.fill("Comments on the note", "Say how you asked about risk.")
    supervisor.press("Return with comments…")
    supervisor.sign("Tam Reyes", "Supervisor", "Return")
    assert "person who wrote it" in supervisor.text()
    supervisor.sign("Ada Obi", "Supervisor", "Return")
    save_sealed(supervisor, tmp_path / "back.tlreview")
    assert "Returned with comments by Ada Obi, Supervisor" in supervisor.text()

    open_review(app, tmp_path / "back.tlreview")
    assert "Say how you asked about risk." in app.text()
    assert app.field("Review").currentText().startswith("Returned with comments · Zoë Li")
    app.press("Answer with an addendum…")
    app.fill("Text", "I asked Zoë directly.")
    app.press("Sign")
    app.press("Send the note again…")
    send(app, tmp_path / "again.tlreview")

    open_review(supervisor, tmp_path / "again.tlreview")
    assert all(words in supervisor.text() for words in ("how you asked", "[Name 1] directly"))
    supervisor.press("Co-sign…")
    supervisor.press("Co-sign")
    save_sealed(supervisor, tmp_path / "signed.tlreview")

    open_review(app, tmp_path / "signed.tlreview")
    record = pdf_text(app.export("Export PDF…", tmp_path / "record.pdf"))
    assert all(words in record for words in ("Co-signed by Ada Obi", "<b>tired</b>", "directly"))
    assert "Ratings" not in record
    app.open_client("Zoë")
    app.tab("Sessions")
    assert "Co-signed by Ada Obi, Supervisor" in app.text()


def test_a_transcript_goes_with_its_note_unless_it_is_unticked(app, start, empty_vault, tmp_path):
    add_shared_session(app, "Therapist: How are you, Zoë?\nClient: Priyanka says I look tired.")
    app.press("Save")
    app.press("Write the note")
    backend = app.workspace.backend
    (note,) = backend.vault.run(library.documents_of, app.page.client_id)
    backend.vault.run(editing.sign, note.id, "Tam", "Trainee", risk_assessment="Meet next week.")
    send_note(app.page, backend, note.id)
    app.settle()
    assert ("Meet next week" in app.text(), "How are you" in app.text()) == (True, False)
    app.press("I have read the preview")
    app.press("The session's text")
    assert not app.button("I have read the preview").isChecked()
    send(app, tmp_path / "both.tlreview")

    supervisor = start(copy_vault(empty_vault, Location(tmp_path / "supervisor")))
    supervisor.unlock()
    open_review(supervisor, tmp_path / "both.tlreview")
    assert all(words in supervisor.text() for words in ("Meet next week", "Ratings"))
    supervisor.tab("The session")
    assert "How are you, [Name 1]?" in supervisor.text()
