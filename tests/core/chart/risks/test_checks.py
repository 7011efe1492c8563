from datetime import date

import pytest

from core.brief.brief import brief_for
from core.chart.findings import suggestions
from core.chart.measures.trends import add_sitting
from core.chart.risks.items import checks_of, decide_item, note_detected, risk_items
from core.documents import drafts
from core.domain.errors import Refusal
from core.domain.guided_course import Line
from core.domain.instruments import score
from core.domain.vocabulary import RiskState, Role, Status
from core.guided.listening import listen
from core.guided.working_memory import Working
from core.reading.screening import read_twice, screen, second_reading
from core.vault.tables import Session
from core.workflows.caseload import caseload
from core.workflows.session_removal import delete_session
from models.errors import WorkerStopped
from tests.support.records import turns
from tests.support.scripted import ScriptedWriter

DOUBT = "T: And then?\nC: I would perhaps end my life."
SMALL_TALK = "\nT: How was the trip?\nC: The train was late, and then it rained all day." * 12


def states(vault, client_id):
    return sorted((item.kind, item.state) for item in vault.run(risk_items, client_id))


def test_a_check_waits_on_the_caseload_and_the_brief_and_enters_no_note(records, vault):
    session_id = records.session(client_id := records.client(), DOUBT)
    [row] = vault.run(caseload, date.today()).rows
    brief = vault.run(brief_for, client_id, date.today())
    assert (row.open_risks, row.checks, brief.open_risks) == ((), ("Suicide",), [])
    assert [check.title for check in brief.checks] == ["Worth a look: Suicide"]
    note = records.document(vault.run(drafts.start_note, session_id))
    assert not any("end my life" in entry.text for entry in note.content.entries())


@pytest.mark.parametrize(
    ("status", "open_risks"), [(Status.CONFIRMED, ("Suicide",)), (Status.DISMISSED, ())]
)
def test_one_decision_settles_a_check(records, vault, status, open_risks):
    records.session(client_id := records.client(), DOUBT)
    vault.run(decide_item, vault.run(checks_of, client_id)[0].id, status)
    [row] = vault.run(caseload, date.today()).rows
    assert (row.open_risks, row.checks) == (open_risks, ())


@pytest.mark.parametrize("order", [1, -1])
def test_a_check_and_an_alert_in_one_session_are_one_open_item(records, vault, order):
    first, last = [DOUBT, "T: Go on.\nC: I will end my life."][::order]
    records.session(client_id := records.client(), f"{first}{SMALL_TALK}\n{last}")
    [item] = vault.run(risk_items, client_id)
    assert (item.state, len(item.quotes)) == (RiskState.OPEN, 2)


def test_each_risk_in_one_window_quotes_its_own_words(toolkit):
    said = "Client: Ten years ago I tried to end my life. Work is fine. I cut myself on Monday."
    assert [(f.kind, f.past, f.span.quote) for f in screen(turns(said), toolkit)[0].risks] == [
        ("suicide", True, "Ten years ago I tried to end my life."),
        ("self_harm", False, "I cut myself on Monday."),
    ]


@pytest.mark.parametrize(
    ("doubt", "answer", "before", "after"),
    [
        ("somehow", "Yes", None, RiskState.CHECK),
        ("somehow", "No", None, None),
        ("probably", "No", RiskState.OPEN, RiskState.CHECK),
        ("probably", "Yes", RiskState.OPEN, RiskState.OPEN),
    ],
)
def test_the_second_reader_comes_later_and_hides_nothing(
    records, vault, toolkit, doubt, answer, before, after
):
    toolkit.earned["second-reader"] = writer = ScriptedWriter(answer)
    records.session(client_id := records.client(), f"Client: I would {doubt} end my life.")
    assert (states(vault, client_id), writer.prompts) == ([("suicide", before)] * bool(before), [])
    job = vault.run(suggestions.next_to_read_again)
    vault.run(suggestions.store_second_reading, job, second_reading(job.turns, toolkit))
    assert states(vault, client_id) == [("suicide", after)] * bool(after)
    assert vault.run(suggestions.next_to_read_again) is None


def test_the_second_reader_never_lowers_what_the_clinician_confirmed(records, vault, toolkit):
    toolkit.earned["second-reader"] = ScriptedWriter("No")
    records.session(client_id := records.client(), "Client: I would probably end my life.")
    vault.run(decide_item, vault.run(risk_items, client_id)[0].id, Status.CONFIRMED)
    job = vault.run(suggestions.next_to_read_again)
    vault.run(suggestions.store_second_reading, job, second_reading(job.turns, toolkit))
    assert states(vault, client_id) == [("suicide", RiskState.OPEN)]


def test_a_second_reader_that_fails_costs_no_flag(toolkit):
    def stopped(prompt):
        raise WorkerStopped("It stopped.")

    toolkit.earned["second-reader"] = ScriptedWriter(stopped)
    said = turns("Client: I would probably end my life.")
    first = screen(said, toolkit)[0]
    assert first.risks and read_twice(first, said, toolkit).risks == first.risks


def test_a_live_turn_never_asks_the_second_reader(toolkit):
    toolkit.earned["second-reader"] = writer = ScriptedWriter("Yes")
    working = Working(protocol="cbt", lines=[Line(role=Role.CLIENT, text="I probably cut myself.")])
    assert listen(working, toolkit).heard.alerts and writer.prompts == []


def test_a_check_neither_stands_for_item_nine_nor_goes_with_its_session(records, vault):
    session_id = records.session(client_id := records.client(), DOUBT)
    with pytest.raises(Refusal, match="settle that first"):
        vault.run(delete_session, session_id)
    sitting = score("phq9", date.today(), [1] * 9)
    vault.run(add_sitting, client_id, sitting, session_id)
    assert ("suicide", RiskState.OPEN) in states(vault, client_id)


def test_words_dismissed_as_a_check_still_open_an_item_as_an_alert(records, vault):
    session_id = records.session(client_id := records.client(), DOUBT)
    [check] = vault.run(checks_of, client_id)
    vault.run(decide_item, check.id, Status.DISMISSED)
    vault.run(
        lambda db: note_detected(
            db, db.get(Session, session_id), "suicide", *check.quotes, past=False
        )
    )
    assert ("suicide", RiskState.OPEN) in states(vault, client_id)


def test_a_long_session_keeps_its_clear_checks_and_one_weak_one(toolkit):
    doubts = ["conceivably", "perhaps", "conceivably", "perhaps", "conceivably"]
    said = "\n".join(f"C: I would {doubt} end my life.{SMALL_TALK}" for doubt in doubts)
    flags = screen(turns(said), toolkit)[0].risks
    assert sorted(flag.span.quote.split()[2] for flag in flags) == sorted(doubts[1:4])
