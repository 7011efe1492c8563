from PySide6.QtCore import Qt

from desktop.brief import screen as brief_screen
from tests.journeys.test_guided import begin, client_says
from tests.support.scripted import ScriptedWriter


def add_session(app, doubt):
    app.add_client("Fictional Client")
    app.add_recap(f"T: And then?\nC: I would {doubt} end my life.")
    app.press("Save")


def test_a_check_stays_on_the_caseload_until_one_key_settles_it(app):
    add_session(app, "perhaps")
    app.press("Caseload")
    assert "Worth a look: Suicide" in app.text() and "Open:" not in app.text()
    app.open_client("Fictional")
    assert "I would perhaps end my life." in app.text()
    app.press("Show")
    app.key(app.field("For the record"), Qt.Key.Key_D)
    app.press("Caseload")
    assert "Suicide" not in app.text()


def test_the_brief_counts_the_checks_that_it_has_no_room_for(app, monkeypatch):
    monkeypatch.setattr(brief_screen, "_MOST_CHECKS", 1)
    add_session(app, "perhaps")
    app.add_recap("T: And today?\nC: Today I would perhaps end my life.")
    app.press("Save")
    app.tab("Brief")
    assert "wait behind these: 1" in app.text() and app.text().count("Worth a look") == 1
    app.press("Not a risk")
    assert "wait behind" not in app.text() and "Worth a look" in app.text()


def test_the_second_reader_raises_a_check_in_the_background(app, scripted_models):
    scripted_models.earned["second-reader"] = ScriptedWriter("Yes")
    add_session(app, "somehow")
    app.tab("Brief")
    app.press("It is a risk")
    assert "Open risk: Suicide" in app.text() and "Worth a look" not in app.text()


def test_a_check_interrupts_a_live_session_only_if_the_clinician_says_so(app):
    app.add_client("Fictional Client")
    begin(app)
    app.press("I said this")
    client_says(app, "I would perhaps end my life.")
    assert "Worth a look: Suicide" in app.text() and "Stop: Suicide" not in app.text()
    app.press("Stop for it")
    assert "Stop: Suicide" in app.text()
    app.tab("Brief")
    assert "Open risk: Suicide" in app.text()


def test_another_likely_type_is_one_key_away(app):
    app.add_client("Fictional Client")
    app.add_recap("T: And then?\nC: I am useless.")
    app.press("Save")
    assert "Or confirm as all-or-nothing thinking (A)" in app.text()
    app.key(app.field("For the record"), Qt.Key.Key_A)
    [item] = app.field("For the record").items_shown
    assert (item.title, item.badge) == ("All-or-nothing thinking", "3 · confirmed")
