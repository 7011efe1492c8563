"""One fictional client, from a row of a spreadsheet to the discharge letter."""

import docx

from tests.support.records import days_ago, pdf_pages

CASELOAD = f"""Name,Ref,DOB,Pronouns,GP,Goals,Medication,Intake date,PHQ-9 at intake
Bo Ray,B-7,23 May 1981,he/him,Dr Ola Berg,Back to five-a-side,Sertraline 50mg,{days_ago(30)},18
"""
RECAP = """problem | Low mood, EMW.
thought | Said "[[thought: I am useless at everything]]."
score | PHQ-9 [[total: 7]] (item 9 = [[item9: 0]]).
denial | Denies SI."""


def test_from_a_spreadsheet_row_to_a_discharge_letter(app, toolkit, tmp_path):
    (file := tmp_path / "caseload.csv").write_text(CASELOAD)
    app.menu("Move in", "Clients from a spreadsheet…")
    app.choose_file(file)
    app.fill("Suggestions agreed", "Yes")
    app.press("Import")
    app.press("Diary")
    app.press("Book")
    app.fill("Client", "Bo Ray")
    app.fill("Time", "00:01")
    app.fill("Repeat", "Weekly")
    app.press("Book")

    app.open_client("Bo Ray")
    app.tab("Documents")
    app.menu("New", "Treatment plan…")
    app.fill("Objective", "Plays twice a month")
    app.fill("Questionnaire", "PHQ-9")
    app.fill("Score to reach", "9")
    app.fill("Sessions expected", "8")
    app.press("Save")
    assert "Plays twice a month; PHQ-9 of 9 or less (now 18)" in app.text()
    app.press("Sign")
    app.sign()

    app.press("New session")
    app.fill("Type a recap", toolkit.sorter.taught(RECAP))
    app.press("Confirm the rest")
    app.press("Save and sign")
    app.fill("Goals addressed", "Back to five-a-side")
    app.sign()

    app.tab("Documents")
    app.menu("New", "Worksheet…")
    app.press("Start")
    assert "I am useless at everything" in app.text()
    app.press("It came back…")
    app.fill("Belief in the thought, before", "90")
    app.fill("And after", "40")
    app.press("Save")
    app.tab("Brief")
    for shown in ("session 2 of 8", "score reached: now 7", "Addressed", "record: helped 1 of 1"):
        assert shown in app.text()

    app.menu("Record", "End therapy…")
    app.fill("How it ended", "Ended as planned")
    app.press("End therapy")
    app.press("Presenting problems")
    app.press("Draft")
    app.menu("Pick", "I am now discharging the client to your care.")
    app.press("Sign")
    app.sign()
    (page,) = pdf_pages(app.export("Export as PDF", tmp_path / "letter.pdf"))
    app.menu("More", "Export for Word…")
    app.choose_file(tmp_path / "letter.docx")
    in_word = " ".join(each.text for each in docx.Document(tmp_path / "letter.docx").paragraphs)
    for text in (page, in_word):
        assert "Dear Dr Berg," in text and "ended as planned" in text
        assert "Low mood, waking early." in text and "fell from 18" in text
        assert "Sertraline" not in text and "suicid" not in text

    app.press("Diary")
    assert not app.field("Due").count()
    app.press("Caseload")
    assert "unsigned" not in app.text()
    app.press("Outcomes")
    assert "Bo Ray" in app.text() and "Ended as planned" in app.text()
