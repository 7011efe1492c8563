"""A clinician sees how the caseload is faring, and reports it to a service."""

import pytest
from PySide6.QtCore import Qt

from core.chart.clients import Details, add_client
from core.domain.vocabulary import DROPPED_OUT
from tests.core.workflows.outcomes.courses import add_scores, set_fields
from tests.support.records import days_ago, pdf_text


def add(app, name, totals, ago=0, **fields):
    def add(db):
        client_id = add_client(db, Details(name, suggestions=False), someone_else=True)
        add_scores(db, client_id, totals, ago=ago)
        set_fields(db, client_id, **fields)

    app.workspace.backend.change(add)
    app.settle()


@pytest.fixture
def caseload(app):
    add(app, "Zoë Li", [22, 4, 12], record_number="007")
    add(app, "<b>Bo</b>", [11, 19], ago=200, ending=DROPPED_OUT, ended_on=days_ago(190))
    return app


def test_with_no_clients_it_says_what_to_do(app):
    app.press("Outcomes")
    assert "Add one on the Caseload" in app.text()
    assert not app.button("Export PDF…").isEnabled()


def test_a_relapse_reads_the_same_here_as_on_the_caseload_and_opens_its_client(caseload):
    app = caseload
    assert app.text().count("(PHQ-9 worse)") == 2
    app.press("Outcomes")
    assert "Improved overall, but worse than their best of 4" in app.text()
    assert "The Caseload marks that as worse" in app.text()
    assert "Improved 1 of 2, Unchanged 0 of 2, Worse 1 of 2" in app.field("PHQ-9").accessibleName()
    table = app.field("Outcomes by client")
    app.key(table, Qt.Key.Key_Down)
    app.key(table, Qt.Key.Key_Return)
    assert app.page.isVisible() and "Zoë Li" in app.text()


def test_the_filters_narrow_the_figures(caseload):
    app = caseload
    app.press("Outcomes")
    app.fill("Clients to count", "Ended")
    assert "1 ended client, all time" in app.text() and "<b>Bo</b>" in app.text()
    app.fill("Period", "Last 3 months")
    assert "No client matches" in app.text()
    app.fill("Period", "Between dates")
    assert "<b>Bo</b>" in app.text()
    app.field("To").selectAll()
    app.qtbot.keyClicks(app.field("To"), "1 Jan 2001")
    assert "ends before" not in app.text()
    app.key(app.field("To"), Qt.Key.Key_Return)
    assert "ends before it begins" in app.text()
    assert not app.button("Export CSV…").isEnabled()
    app.fill("To", "today")
    app.fill("Questionnaire", "GAD-7")
    assert "0 ended clients with GAD-7 scores" in app.text() and "ends before" not in app.text()


def test_exports_hold_names_only_when_ticked(caseload, tmp_path):
    app = caseload
    app.press("Outcomes")
    text = pdf_text(app.export("Export PDF…", tmp_path / "plain.pdf"))
    assert "Dropped out 1 of 1" in text and "Zoë" not in text
    sheet = app.export("Export CSV…", tmp_path / "plain.csv").decode()
    assert "'007" in sheet and "Zoë" not in sheet
    for button, file in {"Export PDF…": "named.pdf", "Export CSV…": "named.csv"}.items():
        app.press(button)
        app.press("Add clients' names")
        app.press("Save…")
        app.choose_file(tmp_path / file)
    assert "<b>Bo</b>" in pdf_text((tmp_path / "named.pdf").read_bytes())
    assert "Zoë Li" in (tmp_path / "named.csv").read_text(encoding="utf-8")


def test_the_figures_are_whole_at_once_and_the_rows_come_as_the_list_scrolls(app):
    for number in range(40):
        add(app, f"Client {number}", [20, 5])
    app.press("Outcomes")
    table = app.field("Outcomes by client")
    assert "40 of 40 (100%)" in app.text() and table.rowCount() < 40
    for _ in range(2):
        table.scrollToBottom()
        app.settle()
    assert table.rowCount() == 40
