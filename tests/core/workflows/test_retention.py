from datetime import date, timedelta

import pytest

from core.chart.sessions.record import sessions_of
from core.domain.errors import Refusal
from core.workflows import retention
from core.workflows.caseload import caseload
from tests.support.full_record import add_full_record


def test_archiving_hides_a_client_but_not_an_open_risk(records, vault):
    quiet, at_risk = records.client("Quiet"), add_full_record(records)
    vault.run(retention.set_archived, quiet, True)
    with pytest.raises(Refusal, match="open risk"):
        vault.run(retention.set_archived, at_risk, True)
    assert [row.id for row in vault.run(caseload, date.today()).rows] == [at_risk]
    assert [row.id for row in vault.run(caseload, date.today(), archived=True).rows] == [quiet]
    records.session(quiet, "Rang to say: I want to end my life.")
    assert len(vault.run(caseload, date.today()).rows) == 2


def test_retention_prompts_a_review_and_deletes_nothing(records, vault):
    adult = records.client("Adult")
    child = records.client("Child", birth_date=date.today() - timedelta(days=20 * 365))
    for client_id in (adult, child):
        records.session(client_id, "The last session.", ago=8 * 365)
    assert vault.run(retention.due_for_review, date.today()) == {adult: "Adult"}
    vault.run(retention.keep_for_another_year, adult)
    assert vault.run(retention.due_for_review, date.today()) == {}
    assert adult in vault.run(retention.due_for_review, date.today() + timedelta(days=367))
    assert vault.run(sessions_of, adult)
