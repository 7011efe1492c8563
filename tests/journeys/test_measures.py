from tests.support.records import days_ago


def add_rses(app):
    app.press("Settings")
    app.tab("Measures")
    app.press("Add a scale")
    app.fill("Name", "RSES")
    app.fill("About", "self-esteem")
    app.press("Save")
    assert "Give the highest total" in app.text()
    app.fill("Highest total", "30")
    app.fill("Better is", "A higher")
    app.fill("Cut-off", "14")
    app.press("Save")


def edit(app, place):
    app.field("Scales").setCurrentCell(place, 0)
    app.press("Edit")


def test_a_scale_of_ones_own_goes_from_settings_to_the_caseload(app, tmp_path):
    add_rses(app)
    assert "14 or less" in app.text()
    app.add_client("Zoë Li")
    app.tab("Patterns")
    (file := tmp_path / "old.csv").write_text(f"Date,rses\n{days_ago(49)},11\n{days_ago(21)},13")
    app.press("Import…")
    app.choose_file(file)
    assert "RSES total 11" in app.text()
    app.press("Import")
    app.press("Add a score")
    app.fill("Questionnaire", "RSES")
    app.fill("Or just the total", "31")
    app.press("Save")
    assert "The RSES total runs from 0 to 30." in app.text()
    app.fill("Or just the total", "12")
    app.press("Save")
    warning = "Not on track: in the clinical range, with little gain in 7 weeks."
    assert warning in app.text()
    app.tab("Brief")
    assert warning in app.text()
    app.press("Caseload")
    assert "RSES 12, not on track" in app.text()

    app.press("Settings")
    edit(app, 10)
    app.fill("Cut-off", "10")
    app.fill("Highest total", "12")
    app.press("Save")
    assert "cannot be lower" in app.text()
    app.fill("Highest total", "30")
    app.press("Save")
    app.press("Caseload")
    assert "RSES 12" in app.text() and "not on track" not in app.text()


def test_the_usual_figures_can_be_changed_and_brought_back(app):
    app.press("Settings")
    app.tab("Measures")
    edit(app, 2)
    app.fill("Cut-off", "33")
    app.fill("Reliable change", "15")
    app.press("Save")
    assert "33 or more\n15 or more" in app.text()
    edit(app, 2)
    app.press("Use the usual figures")
    app.press("Save")
    assert "31 or more\nnot set" in app.text()


def test_a_recap_proposes_a_score_on_a_scale_of_ones_own(app):
    add_rses(app)
    app.add_client("Zoë Li")
    app.press("New session")
    app.fill("Type a recap", "RSES 12.")
    app.choose("For the record", "RSES 12")
    app.press("Change (R)")
    app.fill("Total", "13")
    app.press("Confirm")
    app.press("Save")
    app.tab("Patterns")
    assert "RSES 13 (higher is better)" in app.text()
