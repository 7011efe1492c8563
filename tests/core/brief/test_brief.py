from datetime import date, datetime

import pytest

from core.chart.homework import Task, save_homework
from core.chart.risks import items
from core.chart.sessions import record
from core.domain.errors import Refusal
from core.domain.vocabulary import Outcome
from core.tasks.writing import BRIDGE
from core.workflows.backlog import shorten_bridge
from core.workflows.caseload import caseload
from tests.support.records import days_ago
from tests.support.scripted import ScriptedWriter

THOUGHT = "um, so I am not, like, any good at the whole job and I am useless"


def test_a_flag_stays_open_until_it_is_closed_with_a_note(records, vault):
    client_id = records.client()
    records.session(client_id, "T: Any thoughts of suicide?\nC: Yes.", ago=30)
    records.session(client_id, "A calm week.")
    brief = records.brief(client_id)
    assert brief.open_risks[0].items[0].said == ["Asked “Any thoughts of suicide?” “Yes.”"]
    assert brief.plan.agenda[0].startswith("Review risk first")
    assert vault.run(caseload, date.today()).rows[0].open_risks == ("Suicide",)
    with pytest.raises(Refusal, match="note"):
        vault.run(items.close_item, brief.open_risks[0].id, " ")
    vault.run(items.close_item, brief.open_risks[0].id, "Assessed; safety plan made.")
    assert records.brief(client_id).open_risks == []


def test_a_denial_opens_nothing_and_a_past_attempt_is_history(records):
    client_id = records.client()
    records.session(client_id, "T: Hello.\nC: I tried to end my life years ago.", ago=9)
    assert records.brief(client_id).risk_last_asked == "Not documented"
    records.session(client_id, "T: Any thoughts of suicide?\nC: No.", ago=2)
    brief = records.brief(client_id)
    assert (brief.open_risks, len(brief.risk_history)) == ([], 1)
    assert brief.risk_last_asked.startswith(f"{days_ago(2).day} ")


def test_with_suggestions_off_no_model_reads_anything(records, vault, toolkit):
    toolkit.earned[BRIDGE] = writer = ScriptedWriter("anything")
    client_id = records.client(suggestions=False)
    records.session(client_id, "She said that she is useless and wants to end my life.")
    shorten_bridge(vault, toolkit, client_id)
    assert (toolkit.reader.seen, writer.prompts) == ([], [])
    assert records.brief(client_id).screening_gap == "Not screened for risk"
    assert vault.run(caseload, date.today()).rows[0].screening_gap == "Not screened for risk"


@pytest.mark.parametrize(
    ("text", "read"), [("A calm week.", False), ("¿Cómo fue la semana?", True)]
)
def test_text_that_no_detector_read_is_not_called_clear(records, text, read):
    client_id = records.client()
    records.session(client_id, text, read=read)
    assert records.brief(client_id).screening_gap == "Not screened for risk: 1 session"


def test_homework_waits_until_it_is_reviewed(records, vault):
    client_id = records.client()
    old, last = (
        records.session(client_id, "First.", ago=14),
        records.session(client_id, "Second.", ago=7),
    )
    records.session(client_id, "Client cancelled.", kind="missed")
    for session_id, task in (
        (old, Task("Done", outcome=Outcome.DONE)),
        (old, Task("Forgotten")),
        (last, Task("Swim")),
    ):
        vault.run(save_homework, session_id, task)
    vault.run(record.set_private_note, last, "a hunch")
    brief = records.brief(client_id)
    assert [task.set.task for task in brief.homework] == ["Swim", "Forgotten"]
    assert brief.subtitle.startswith("Before session 3") and brief.subtitle.endswith(
        "1 missed since"
    )
    assert 2 <= len(brief.plan.questions) <= 3
    assert "hunch" not in repr(brief)


@pytest.mark.parametrize(
    ("answer", "shown", "by_model"),
    [
        ("I sleep four hours.", "Client said they sleep four hours.", True),
        ("I sleep six hours.", "“I only sleep four hours a night”", False),
        (None, "“I only sleep four hours a night”", False),
    ],
)
def test_a_bridge_line_that_fails_its_check_gives_way_to_the_quote(
    records, vault, toolkit, answer, shown, by_model
):
    toolkit.earned[BRIDGE] = writer = ScriptedWriter(answer)
    client_id = records.client()
    said = f"T: Go on.\nC: um, I only sleep four hours a night\nT: And?\nC: {THOUGHT}"
    records.finding(records.session(client_id, said), THOUGHT)
    for _ in range(2):
        shorten_bridge(vault, toolkit, client_id)
    line, thought = records.brief(client_id).bridge
    assert (line.text, line.by_model, len(writer.prompts)) == (shown, by_model, 1)
    assert thought.text == "“I am not, any good at the whole job and I am useless”"


def test_the_caseload_puts_today_first_and_searches_without_accents(records, vault):
    at = [
        datetime.combine(date.today(), datetime.min.time()).replace(hour=hour) for hour in (15, 9)
    ]
    records.client("Ana")
    late, early = (
        records.client("Inês", next_appointment=at[0]),
        records.client("Zoë", next_appointment=at[1]),
    )
    listed = vault.run(caseload, date.today())
    assert ([row.name for row in listed.rows], listed.today) == (
        ["Zoë", "Inês", "Ana"],
        [early, late],
    )
    assert [row.name for row in vault.run(caseload, date.today(), "INES").rows] == ["Inês"]
    assert vault.run(caseload, date.today(), "%").rows == []


def test_the_bridge_gives_a_risk_in_the_clients_own_words(records, vault, toolkit):
    toolkit.earned[BRIDGE] = writer = ScriptedWriter("Client sleeps badly.")
    client_id = records.client()
    records.session(client_id, "T: Go on.\nC: I sleep so badly at night that I hear voices.")
    shorten_bridge(vault, toolkit, client_id)
    assert writer.prompts == [] and "hear voices" in records.brief(client_id).bridge[0].text
