from dataclasses import replace
from datetime import date

import pytest

from core.chart.clients import change_client, client_view
from core.chart.findings import review
from core.chart.homework import Task, homework_of, remove_homework, save_homework
from core.chart.measures.trends import add_sittings, remove_sitting, trends_of
from core.chart.risks.items import close_item, decide_item, risk_items
from core.chart.sessions import record
from core.chart.sessions.corrections import correct_session
from core.documents import drafts, editing, library
from core.domain.document import Kind
from core.domain.ids import new_id
from core.domain.instruments import score
from core.domain.vocabulary import Outcome, Status
from core.vault.legal_hold import OnHold, set_legal_hold
from core.vault.tables import Transcript
from core.workflows import erasure
from core.workflows.export.record_file import export_record
from core.workflows.session_removal import delete_session, move_session
from tests.support.full_record import add_full_record
from tests.support.records import days_ago, turns


@pytest.fixture
def held(records, vault):
    client_id = add_full_record(records)
    records.session(client_id, "A quiet week.", ago=3)
    vault.run(set_legal_hold, client_id, True)
    return client_id


def test_no_write_removes_or_rewrites_what_was_held(records, vault, held):
    run, other = vault.run, records.client("Bo")
    unsigned, signed, _ = (session.id for session in run(record.sessions_of, held))
    said, task = run(record.turns_of, signed), run(homework_of, held)[0]
    draft = run(library.documents_of, held)[0].id
    content = run(library.content_of, draft)
    section = next(section for section in content.sections if section.entries)
    before = run(export_record, held, with_private_notes=True)
    for write in (
        lambda: run(correct_session, signed, days_ago(2), said),
        lambda: run(correct_session, signed, days_ago(1), said, kind="missed"),
        lambda: run(correct_session, signed, days_ago(1), said, kind="phone"),
        lambda: run(correct_session, signed, days_ago(1), [*said, *turns("More.")]),
        lambda: run(correct_session, unsigned, days_ago(3), turns("Nothing.")),
        lambda: run(record.set_private_note, signed, ""),
        lambda: run(record.set_private_note, signed, "Something else"),
        lambda: run(editing.remove_entry, draft, section.entries[0].key),
        lambda: run(editing.write_entry, draft, section.key, section.entries[0].key, ""),
        lambda: run(editing.delete_draft, draft),
        lambda: run(remove_homework, task.id),
        lambda: run(save_homework, signed, Task("Another task"), task.id),
        lambda: run(remove_sitting, *run(trends_of, [held])[held][0].sittings),
        lambda: run(add_sittings, held, [score("phq9", date.today(), [1] * 9)], correcting=True),
        lambda: run(review.decide, [records.findings(held)[0].id], Status.DISMISSED),
        lambda: run(change_client, held, replace(run(client_view, held).details, goals=())),
        lambda: run(delete_session, unsigned),
        lambda: run(move_session, unsigned, other),
        lambda: run(erasure.drop_session_text, held),
        lambda: erasure.erase_client(vault, held),
        # Even a use case that has never heard of the hold.
        lambda: run(lambda db: db.delete(db.get(Transcript, record.transcript_of(db, signed).id))),
    ):
        with pytest.raises(OnHold):
            write()
    assert run(export_record, held, with_private_notes=True) == before


def test_care_goes_on_under_a_hold(records, vault, held):
    run = vault.run
    signed, task = run(record.sessions_of, held)[1].id, run(homework_of, held)[0]
    run(record.set_private_note, signed, run(record.private_note, signed) + ", and more")
    run(save_homework, signed, replace(task.set, outcome=Outcome.DONE, result="Well"), task.id)
    for status in (Status.DISMISSED, Status.CONFIRMED):
        run(decide_item, run(risk_items, held)[0].id, status)
    run(close_item, run(risk_items, held)[0].id, "Safe at review.")
    draft, key = run(library.documents_of, held)[0].id, new_id()
    for words in ("A frist line", "A first line"):
        run(editing.write_entry, draft, run(library.content_of, draft).sections[0].key, key, words)
    run(drafts.current, held, Kind.CASE_FORM)
    session_id = records.session(held, "T: And now?\nC: I am useless at it all.")
    run(correct_session, session_id, date.today(), turns("T: And now?\nC: I am useless at it."))
    run(review.finish_review, session_id)
    note_id = run(drafts.start_note, session_id)
    for words in ("A frist try", "A first try"):
        run(editing.write_entry, note_id, "impression", "own", words)
    run(editing.sign, note_id, "A. Clinician", "Therapist", unassessed=True)
    assert "A first try" in records.entries(note_id)
    with pytest.raises(OnHold):
        run(correct_session, session_id, days_ago(1), run(record.turns_of, session_id))


def test_lifting_the_hold_allows_deletion_again(vault, held):
    vault.run(set_legal_hold, held, False)
    vault.run(delete_session, vault.run(record.sessions_of, held)[0].id)
    assert len(vault.run(record.sessions_of, held)) == 2
