import pytest
from sqlalchemy import text as sql
from sqlalchemy.exc import IntegrityError

from core.chart.sessions import corrections
from core.chart.sessions.record import set_private_note
from core.chart.techniques import Use, record_use
from core.documents import drafts, editing, templates
from core.documents.as_text import as_text
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.vocabulary import Emotion
from core.vault import settings
from core.workflows import session_removal
from tests.support import scripted
from tests.support.records import days_ago, turns

SESSION = (
    "T: So you can't sleep because of your neighbour Raj?\n"
    "C: Um, I only sleep four hours a night. I work as a nurse on a cancer ward.\n"
    "T: Let's draw a line from 0 to 100.\nC: Okay.\n"
    "T: For homework, keep a diary of bedtimes and waking times."
)


@pytest.fixture
def client_id(records):
    return records.client(goals=("Sleep through",))


@pytest.fixture
def session_id(records, client_id):
    return records.session(client_id, SESSION, ago=7)


@pytest.fixture
def note(vault, session_id):
    return vault.run(drafts.start_note, session_id)


def entry_with(records, document_id, words):
    return next(e for e in records.document(document_id).content.entries() if words in e.text)


def test_entries_read_as_notes_and_quote_the_right_speaker(records, note):
    assert records.entries(note, "Subjective") == [
        "Only sleeps four hours a night.",
        "Works as a nurse on a cancer ward.",
    ]
    for entry in records.document(note).content.entries():
        span = entry.source.span
        assert turns(SESSION)[span.turn].text[span.start : span.end] == span.quote


def test_quick_fields_are_never_prefilled_and_nothing_is_assumed(records, note):
    copied = as_text(records.document(note))
    for title in ("GOALS ADDRESSED", "MENTAL STATE", "RISK ASSESSMENT", "CLINICAL IMPRESSION"):
        assert f"{title}\nNot documented" in copied
    assert "DRAFT, NOT SIGNED" in copied
    assert "denie" not in copied.lower()
    assert copied.replace("Zoë", "").isascii()


def test_a_technique_enters_the_note_only_once_it_is_confirmed(records, vault, session_id, note):
    assert "Continuum." not in records.entries(note)
    vault.run(record_use, session_id, Use("continuum", None, 80, 40, Emotion.BETTER))
    assert records.document(note).stale
    vault.run(drafts.redraft, note)
    assert {"Continuum.", "Continuum: belief 80 to 40 out of 100, felt better."} <= {
        *records.entries(note)
    }


def test_a_correction_marks_the_draft_stale_and_edits_survive_the_redraft(
    records, vault, client_id, session_id, note
):
    sleep, work = entry_with(records, note, "four hours"), entry_with(records, note, "nurse")
    vault.run(editing.write_entry, note, "note0", sleep.key, "Sleeps about four hours.")
    vault.run(editing.remove_entry, note, work.key)
    vault.run(
        corrections.correct_session, session_id, days_ago(7), turns(SESSION.replace("four", "six"))
    )
    records.read(client_id)
    assert records.document(note).stale
    vault.run(drafts.redraft, note)
    assert records.entries(note, "Subjective") == [
        "Sleeps about four hours.",
        "Only sleeps six hours a night.",
    ]
    assert not records.document(note).stale
    with pytest.raises(Refusal, match="since changed"):
        vault.run(editing.sign, note, "A. Rao", "Therapist")


def test_a_signed_note_refuses_every_change_and_takes_addenda(records, vault, session_id, note):
    vault.run(editing.sign, note, "A. Rao", "Therapist")
    signed = records.document(note)
    for use_case, *arguments in (
        (editing.write_entry, "note0", "new", "More."),
        (editing.remove_entry, next(signed.content.entries()).key),
        (editing.set_times, "10:00"),
        (editing.choose_school, "CBT", ""),
        (editing.sign, "B", "C"),
        (editing.delete_draft,),
        (drafts.redraft,),
        (drafts.change_template, "DAP"),
    ):
        with pytest.raises(Refusal):
            vault.run(use_case, note, *arguments)
    for statement in ("UPDATE document SET times = '9'", "DELETE FROM document"):
        with pytest.raises(IntegrityError):
            vault.run(lambda db, statement=statement: db.exec(sql(statement)))
    with pytest.raises(Refusal, match="signed note"):
        vault.run(session_removal.delete_session, session_id)
    vault.run(corrections.correct_session, session_id, days_ago(3), turns("All changed."))
    vault.run(session_removal.move_session, session_id, records.client("Bo"))
    assert records.document(note) == signed
    vault.run(editing.add_addendum, note, "Wrong client.", "A. Rao", "Therapist")
    assert as_text(records.document(note)).endswith("Wrong client.\n")


def test_later_information_supersedes_earlier_and_keeps_both_dates(
    records, vault, client_id, session_id
):
    records.session(client_id, "T: And now?\nC: I sleep seven hours a night.")
    entry = entry_with(
        records, vault.run(drafts.start_document, client_id, Kind.CASE_FORM), "seven"
    )
    assert (entry.source.day, entry.supersedes.source.day) == (days_ago(0), days_ago(7))
    assert "four hours" in entry.supersedes.text


def test_a_new_version_starts_from_the_signed_one(records, vault, client_id, session_id):
    first = vault.run(drafts.start_document, client_id, Kind.CASE_FORM)
    vault.run(editing.choose_school, first, "MBCT", "Broods at night.")
    vault.run(editing.sign, first, "A. Rao", "Therapist")
    second = vault.run(drafts.start_document, client_id, Kind.CASE_FORM)
    assert second != first
    assert records.entries(second, "School and why") == ["MBCT. Broods at night."]
    assert records.entries(
        vault.run(drafts.start_document, client_id, Kind.THERAPY_RECORD), "School"
    ) == ["MBCT"]


def test_the_relapse_plan_draws_on_what_helped_and_no_contact_is_made_up(
    records, vault, client_id, session_id
):
    records.finding(session_id, "I only sleep")
    vault.run(record_use, session_id, Use("continuum", "labeling", emotion=Emotion.BETTER))
    vault.run(record_use, session_id, Use("evidence_review", emotion=Emotion.WORSE))
    plan = vault.run(drafts.start_document, client_id, Kind.RELAPSE_PLAN)
    (skill,), (action,) = (records.entries(plan, t) for t in ("What has helped you", "What to do"))
    assert skill.startswith("Place it on a line")
    assert action.startswith("If you catch yourself using harsh labels, place it")
    assert len(records.entries(plan, "When to seek help")) == 1
    assert records.entries(vault.run(drafts.start_document, client_id, Kind.SAFETY_PLAN)) == []


def test_the_relapse_plan_hands_the_client_no_distorted_thought(records, vault, monkeypatch):
    monkeypatch.setitem(scripted._SECTIONS, "remind myself", "encouragement")
    monkeypatch.delitem(scripted._SECTIONS, "useless|always fail|hates me")
    client_id = records.client()
    for ago, words in enumerate(("I am useless at everything", "one slip is only one slip")):
        records.session(client_id, f"T: Go on.\nC: I remind myself that {words}.", ago)
    plan = vault.run(drafts.start_document, client_id, Kind.RELAPSE_PLAN)
    assert records.entries(plan, "Words to remember") == [
        "“I remind myself that one slip is only one slip.”"
    ]


def test_private_notes_reach_no_model_and_no_document(records, vault, toolkit, client_id):
    session_id = records.session(client_id, SESSION, read=False)
    vault.run(set_private_note, session_id, "I suspect she can't sleep for another reason.")
    records.read(client_id)
    made = records.every_document(client_id)
    assert "suspect" not in f"{toolkit.reader.seen} {made}"


def test_an_unscreened_session_says_so_in_its_note(records, vault):
    session_id = records.session(records.client(suggestions=False), SESSION)
    assert records.entries(vault.run(drafts.start_note, session_id)) == ["Not screened for risk."]


def test_a_copied_template_can_be_the_default(records, vault, session_id):
    vault.run(
        templates.save_note_template,
        "Mine",
        [("Heard", ["report"]), ("Free", []), ("Next", ["plan"])],
    )
    vault.run(settings.change, default_note_template="Mine")
    note = vault.run(drafts.start_note, session_id)
    vault.run(templates.delete_note_template, "Mine")
    assert [s.title for s in records.document(note).content.sections][:4] == [
        "Heard",
        "Free",
        "Next",
        "Goals addressed",
    ]
    assert records.entries(note, "Next") and not records.entries(note, "Free")


def test_a_notes_set_phrase_gives_the_presenting_problem(records, vault):
    client_id = records.client()
    records.session(client_id, "Presents with low mood and early waking. Presents as calm.")
    form = vault.run(drafts.start_document, client_id, Kind.CASE_FORM)
    assert records.entries(form, "Presenting problems") == [
        "Presents with low mood and early waking."
    ]
