"""Two whole courses through the window, with the real models, from recaps to course documents."""

from datetime import date, timedelta
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from core.text.english.words import words_of
from tests.support.records import pdf_pages, pdf_text

COURSES = Path(__file__).with_name("courses")
MOST_ACTIONS = 10
LABELS = {"mse", "risk", "imp", "plan"}


@pytest.fixture
def app(start, location, real_home):
    driver = start()
    driver.unlock()
    return driver


def write_up(app, name, days_ago, folder):
    """Gives the signed note's text, having counted the actions after typing."""
    recap = (COURSES / f"{name}.txt").read_text(encoding="utf-8")
    app.press("New session")
    app.fill("Type a recap", recap)
    app.actions = 0
    app.fill("Date", (date.today() - timedelta(days=days_ago)).isoformat())
    if app.button("Confirm the rest").isEnabled():
        app.press("Confirm the rest")
    listed = app.field("For the record")
    while (chosen := listed.items_shown[listed.currentRow()]).badge == "to decide":
        app.key(listed, Qt.Key.Key_C if "Suicide" in chosen.title else Qt.Key.Key_D)
    app.press("Save and sign")
    for field, value in (("Your name", "Ana Rao"), ("Your role", "Therapist")):
        if not app.field(field).value():
            app.fill(field, value)
    app.press("Sign")
    assert app.actions <= MOST_ACTIONS
    app.press("Open the note")
    note = pdf_text(app.export("Export as PDF", folder / f"{name}.pdf"))
    assert "Signed" in note and {*words_of(recap)} - LABELS <= {*words_of(note)}
    assert not any(chatter in note for chatter in ("Flagged", "False alarm", "Not screened"))
    return note


def under(note, heading):
    headings = "Subjective|Objective|Assessment|Plan|Goals addressed|Mental state|Risk assessment"
    after = note.partition(f" {heading} ")[2]
    for other in [*headings.split("|"), "Clinical impression", "Session details"]:
        after = after.partition(f" {other} ")[0]
    return after


def course_documents(app, folder):
    app.tab("Brief")
    (brief,) = pdf_pages(app.export("Export as PDF", folder / "brief.pdf"))
    made = {"Brief": brief}
    app.tab("Documents")
    for name in ("Case form", "Therapy record", "Relapse plan", "Safety plan"):
        app.menu("New", name)
        made[name] = pdf_text(app.export("Export as PDF", folder / f"{name}.pdf"))
    return made


def missing(made, expected):
    return [
        (name, words)
        for name, each in expected.items()
        for words in each
        if words not in made[name]
    ]


def test_hannahs_course(app, tmp_path):
    app.add_client("Hannah (fictional)")
    app.press("Details")
    app.fill("Doctor", "Dr Mehta 01632 960111")
    app.fill("Emergency contact", "Ruth 07700 900123")
    app.press("Save")
    notes = [
        write_up(app, f"hannah-{n}", ago, tmp_path) for n, ago in enumerate((31, 21, 14, 3), 1)
    ]
    assert "Did safety plan together" in under(notes[2], "Risk assessment")
    assert "psychomotor slowing" in under(notes[2], "Mental state")
    assert "alcohol disinhibits" in under(notes[2], "Clinical impression")
    assert "1 walk of 3" in under(notes[2], "Subjective")
    made = course_documents(app, tmp_path)
    assert made["Brief"].count("Open risk") == 1
    assert not missing(
        made,
        {
            "Brief": [
                "paracetamol (approx 32)",
                "Did safety plan together",
                "Sertraline 100mg",
                "PHQ-9 18 → 16 → 22 → 14",
                "custody mediation",
                "coffee w/ Priya",
            ],
            "Case form": ["Precipitating factors • Separation from Tom", "Dad v critical", "100mg"],
            "Therapy record": ["Work: Thought record", "belief 85 to 40", "Situation: Bumped into"],
            "Relapse plan": ["Ignoring texts.", "Ringing Ruth.", "still showing up for Eli"],
            "Safety plan": ["Dr Mehta 01632 960111", "Ruth 07700 900123"],
        },
    )


def test_danas_course(app, tmp_path):
    app.add_client("Dana (fictional)")
    days = {"1-intake": 36, "2": 29, "3": 22, "4": 15, "phonecall": 11, "5": 8}
    notes = {name: write_up(app, f"dana-{name}", ago, tmp_path) for name, ago in days.items()}
    assert "Phone call · 10 min" in notes["phonecall"] and "Session 5" in notes["5"]
    assert "Tablets still in the house" in under(notes["4"], "Risk assessment")
    assert "ring Jo to test prediction" in under(notes["3"], "Plan")
    made = course_documents(app, tmp_path)
    assert made["Brief"].count("Open risk") == 1
    assert not missing(
        made,
        {
            "Brief": [
                "Before session 6",
                "co-codamol",
                "Jo has the tablets",
                "Sertraline 100mg",
                "PHQ-9 19 → 18 → 14 → 21 → 13",
                "back to work by Feb",
            ],
            "Case form": ["Precipitating factors • Separation from husband Mark", "MDD recurrent"],
            "Therapy record": [
                "Situation: Main item: forgot Ellie's costume",
                "belief 80 to 40",
                "belief 90 to 45",
            ],
            "Relapse plan": ["Buying wine midweek.", "Swimming."],
        },
    )
