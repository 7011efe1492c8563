from datetime import date, timedelta

import pytest

from core.brief.search import search
from core.chart import legal_hold
from core.chart.homework import Task, homework_of, remove_homework, save_homework
from core.chart.measures.trends import add_sittings, remove_sitting, trends_of
from core.chart.memory_units import statements_of
from core.chart.sessions.corrections import correct_session
from core.chart.sessions.record import sessions_of, turns_of
from core.documents import drafts, library
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.vault import audit, backups
from core.workflows import erasure, retention
from core.workflows.caseload import caseload
from core.workflows.session_removal import delete_session, move_session
from desktop.shared import exporting
from tests.support.decrypted import decrypted
from tests.support.full_record import add_full_record
from tests.support.records import turns


def test_erasure_leaves_no_byte_and_lists_the_copies(records, vault, location, tmp_path):
    kept = add_full_record(records, "Kept", "keepsake", "2")
    client_id = add_full_record(records, "Zoë Xyzzy", "xyzzy")
    backups.back_up_if_changed(vault)
    backups.back_up(vault, tmp_path / "manual.thoughtline")
    exporting.save(vault, vault.run(exporting.briefs, [client_id]).render(), tmp_path / "brief.pdf")
    exporting.save(vault, vault.run(exporting.briefs, [kept]).render(), tmp_path / "other.pdf")
    assert b"xyzzy" in decrypted(location)
    copies = vault.run(erasure.erase_client, location, client_id)
    assert {*copies} == {
        location.latest_backup(),
        tmp_path / "manual.thoughtline",
        tmp_path / "brief.pdf",
    }
    assert b"xyzzy" not in decrypted(location).lower()
    assert vault.run(statements_of, client_id) == []
    assert vault.run(statements_of, kept)
    assert ("erase", "(erased)") in {(e.action, e.client) for e in vault.run(audit.recent, 3)}
    vault.verify()


def test_a_legal_hold_stops_every_deletion(records, vault, location):
    client_id = records.client()
    session_id = records.session(client_id, "A quiet week.")
    vault.run(save_homework, session_id, Task("Keep a diary"))
    vault.run(add_sittings, client_id, [score("gad7", date.today(), [1] * 7)])
    vault.run(legal_hold.set_legal_hold, client_id, True)
    for use_case, *arguments in (
        (remove_homework, vault.run(homework_of, client_id)[0].id),
        (remove_sitting, *vault.run(trends_of, [client_id])[client_id][0].sittings),
        (erasure.erase_client, location, client_id),
        (erasure.drop_session_text, client_id),
        (delete_session, session_id),
        (move_session, session_id, records.client("Bo")),
        (correct_session, session_id, date.today(), turns("Nothing.")),
    ):
        with pytest.raises(Refusal, match="legal hold"):
            vault.run(use_case, *arguments)


def test_dropping_the_text_keeps_documents_and_findings(records, vault):
    client_id = add_full_record(records)
    before = {d.id: records.entries(d.id) for d in vault.run(library.documents_of, client_id)}
    vault.run(erasure.drop_session_text, client_id)
    vault.run(drafts.current, client_id, Kind.CASE_FORM)
    assert {key: records.entries(key) for key in before} == before
    assert vault.run(turns_of, vault.run(sessions_of, client_id)[0].id) == ()
    assert vault.run(search, client_id, "sleep", None) == []
    assert records.brief(client_id).targets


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
