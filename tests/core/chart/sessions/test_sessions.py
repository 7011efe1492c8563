from dataclasses import replace

import pytest

from core.chart.clients import Details, change_client, find_client
from core.chart.findings import review
from core.chart.findings.suggestions import next_job, store_analysis
from core.chart.risks.items import close_item
from core.chart.sessions import corrections
from core.chart.sessions.record import AlreadyImported, add_session, turns_of
from core.documents import drafts
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.turns import UnknownRoles
from core.domain.vocabulary import Role, Status
from core.reading.analysis import analyse
from core.workflows import session_removal
from tests.support.records import days_ago, turns

DIALOGUE = (
    "T: So you think 'I always fail'?\nC: No, it is more that I am useless at everything I try."
)


def quotes(records, client_id):
    return [(finding.quote.text, finding.status) for finding in records.findings(client_id)]


def correct(records, client_id, session_id, new_turns):
    records.vault.run(corrections.correct_session, session_id, days_ago(0), new_turns)
    records.read(client_id)


def test_the_same_file_twice_is_noticed_whoever_it_is_for(records):
    client_id, other = records.client(), records.client("Bo")
    records.session(client_id, DIALOGUE, ago=7)
    with pytest.raises(AlreadyImported, match="this client's"):
        records.session(client_id, DIALOGUE.upper().replace("\n", "\r\n"))
    with pytest.raises(AlreadyImported, match="another client's"):
        records.session(other, DIALOGUE)
    for ago in (1, 2):
        records.session(client_id, "Client cancelled.", ago, kind="missed")


def test_unknown_roles_a_future_date_and_no_text_are_refused(records, vault):
    client_id = records.client()
    with pytest.raises(UnknownRoles):
        records.session(client_id, "Ana: Hello.\nBo: Hi.")
    with pytest.raises(Refusal, match="future"):
        records.session(client_id, DIALOGUE, ago=-1)
    with pytest.raises(Refusal, match="mark it as missed"):
        vault.run(add_session, client_id, days_ago(0), [])


def test_the_therapists_words_are_no_finding_and_swapping_roles_redoes_them(records, vault):
    client_id = records.client()
    session_id = records.session(client_id, DIALOGUE)
    assert [finding.type for finding in records.findings(client_id)] == ["labeling"]
    with pytest.raises(Refusal, match="another speaker"):
        records.finding(session_id, "I always fail")
    swap = {Role.CLIENT: Role.THERAPIST, Role.THERAPIST: Role.CLIENT}
    correct(
        records, client_id, session_id, [replace(t, role=swap[t.role]) for t in turns(DIALOGUE)]
    )
    assert [finding.type for finding in records.findings(client_id)] == ["overgeneralization"]


def test_after_a_correction_only_what_no_longer_matches_returns_to_review(records, vault):
    client_id = records.client()
    session_id = records.session(client_id, "She is a fraud. Nobody cares.")
    for words in ("She is a fraud", "Nobody cares"):
        records.finding(session_id, words)
    for text in (
        "Late today. She is a fraud. Somebody cares.",
        "Late. She is a fraud. Somebody cares.",
    ):
        correct(records, client_id, session_id, turns(text))
        kept, lost = sorted(records.findings(client_id), key=lambda finding: finding.outdated)
        assert (kept.status, text[kept.quote.span.start :][:14]) == (
            Status.CONFIRMED,
            "She is a fraud",
        )
        assert (lost.status, lost.outdated) == (Status.SUGGESTED, True)
    with pytest.raises(Refusal, match="no longer in the text"):
        vault.run(review.decide, [lost.id], Status.CONFIRMED)


def test_a_correction_brings_back_nothing_that_was_dealt_with_and_closes_nothing(records, vault):
    client_id = records.client()
    text = (
        "T: Go on.\nC: I am useless.\nT: And?\nC: I cut myself.\nT: And?\nC: I want to end my life."
    )
    session_id = records.session(client_id, text)
    vault.run(review.finish_review, session_id)
    self_harm = next(
        risk for risk in records.brief(client_id).open_risks if risk.kind == "self_harm"
    )
    vault.run(close_item, self_harm.id, "A kitchen accident.")
    correct(records, client_id, session_id, turns(text.replace("end my life", "end my lease")))
    assert quotes(records, client_id) == [("I am useless.", Status.DISMISSED)]
    assert [risk.kind for risk in records.brief(client_id).open_risks] == ["suicide"]


@pytest.mark.parametrize("meanwhile", ["corrected", "withdrawn", "deleted"])
def test_a_result_is_dropped_if_its_grounds_have_gone(records, vault, toolkit, meanwhile):
    client_id = records.client()
    session_id = records.session(client_id, DIALOGUE, read=False)
    job = vault.run(next_job)
    if meanwhile == "corrected":
        vault.run(corrections.correct_session, session_id, days_ago(0), turns("All well."))
    elif meanwhile == "withdrawn":
        vault.run(change_client, client_id, Details("Zoë Li", suggestions=False))
    else:
        vault.run(session_removal.delete_session, session_id)
    vault.run(store_analysis, job, analyse(job.turns, toolkit))
    assert quotes(records, client_id) == []


def test_a_moved_session_takes_everything_of_its_own_with_it(records, vault):
    wrong, right = records.client("Wrong"), records.client("Right")
    session_id = records.session(
        wrong, f"{DIALOGUE} I want to end my life. I can't sleep past four hours."
    )
    form, note = (
        vault.run(drafts.start_document, wrong, Kind.CASE_FORM),
        vault.run(drafts.start_note, session_id),
    )
    assert records.entries(form)
    vault.run(session_removal.move_session, session_id, right)
    assert (records.entries(form), quotes(records, wrong), records.brief(wrong).open_risks) == (
        [],
        [],
        [],
    )
    assert quotes(records, right) and records.brief(right).open_risks
    assert records.document(note).client.id == right
    assert len(vault.run(turns_of, session_id)) == 2


def test_repeats_of_a_thought_are_one_decision(records):
    client_id = records.client()
    records.session(
        client_id, "C: I am useless.\nT: Mm.\nC: My boss hates me.\nT: Mm.\nC: Just useless."
    )
    assert [len(group) for group in review.grouped(records.findings(client_id))] == [2, 1]


def test_two_clients_of_one_name_need_record_numbers(records, vault):
    records.client("Ana Li")
    with pytest.raises(Refusal, match="record number"):
        records.client(" ana  li ")
    second = records.client("Ana Li", record_number="B-2")
    with pytest.raises(Refusal, match="2 clients"):
        vault.run(find_client, "Ana Li")
    assert vault.run(find_client, "b-2") == second
