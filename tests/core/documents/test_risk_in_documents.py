import pytest

from core.chart.measures.trends import add_sittings
from core.chart.risks.items import close_item, risk_items
from core.chart.sessions import corrections
from core.documents import drafts, editing
from core.documents.as_text import as_text
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.text.english.trim import trim_answer
from core.workflows import session_removal
from core.workflows.erasure import drop_session_text
from tests.support.records import days_ago, turns

ASKED = (
    "T: Thoughts of suicide?\nC: Yes, but not today.\nT: A plan for suicide?\nC: "
    "Yes.\nT: Means for suicide?\nC: Yes."
)


@pytest.fixture
def client_id(records):
    return records.client(medication="Sertraline")


@pytest.fixture
def session_id(records, client_id):
    return records.session(client_id, ASKED)


def test_every_yes_is_kept_with_its_own_question(records, vault, session_id):
    drafted = " ".join(records.entries(vault.run(drafts.start_note, session_id)))
    assert all(
        words in drafted
        for words in (
            "“Yes, but not today.”",
            "A plan for suicide?” “Yes.”",
            "Means for suicide?” “Yes.”",
        )
    )
    assert trim_answer("Um, yeah, most nights.") == "yeah, most nights."


def test_a_present_risk_kept_as_history_is_not_called_past(records, vault, client_id, session_id):
    vault.run(close_item, vault.run(risk_items, client_id)[0].id, "Plan made", keep_as_history=True)
    first = records.entries(vault.run(drafts.start_note, session_id))[0]
    assert first.startswith("Risk (suicide): ") and "Plan made" not in first


def test_a_corrected_yes_does_not_jump_to_another_question(records, vault, client_id, session_id):
    corrected = turns(ASKED.replace("plan for suicide?\nC: Yes", "plan for suicide?\nC: No"))
    vault.run(corrections.correct_session, session_id, days_ago(0), corrected)
    assert [quote.revision for quote in vault.run(risk_items, client_id)[0].quotes] == [2, 1, 2]


def test_moving_one_session_leaves_the_rest_of_a_draft_and_takes_no_score_along(
    records, vault, client_id, session_id
):
    other = records.session(client_id, "A quiet week.")
    vault.run(add_sittings, client_id, [score("phq9", days_ago(0), [1] * 9)])
    form, note = (
        vault.run(drafts.start_document, client_id, Kind.CASE_FORM),
        vault.run(drafts.start_note, other),
    )
    before = records.entries(form)
    assert "PHQ-9" in str(records.entries(note))
    vault.run(session_removal.move_session, other, records.client("Bo"))
    assert (records.entries(form), records.entries(note)) == (before, ["A quiet week."])


def test_deleting_a_session_takes_its_risk_history_with_it(records, vault, client_id):
    vault.run(
        session_removal.delete_session,
        records.session(client_id, "Client: I tried to end my life years ago."),
    )
    assert vault.run(risk_items, client_id) == []


def test_corrected_words_do_not_live_on_as_superseded_text_or_in_a_copy(records, vault, client_id):
    first = records.session(client_id, "Client: I only sleep four hours a night.", ago=7)
    second = records.session(client_id, "Client: I sleep seven hours a night.")
    form = vault.run(drafts.start_document, client_id, Kind.CASE_FORM)
    entry = records.document(form).content.section("problems").entries[0]
    vault.run(editing.write_entry, form, "problems", entry.key, "Sleeps well.")
    for session_id in (first, second):
        vault.run(corrections.correct_session, session_id, days_ago(7), turns("All well."))
    copied = as_text(records.document(form))
    assert "four" not in copied and "(source changed: check)" in copied and "has changed" in copied


def test_a_note_is_not_redrafted_from_text_that_was_dropped(vault, client_id, session_id):
    note = vault.run(drafts.start_note, session_id)
    vault.run(drop_session_text, client_id)
    with pytest.raises(Refusal, match="dropped"):
        vault.run(drafts.change_template, note, "DAP")
