import random

import pytest

from core.chart.risks import items
from core.chart.sessions import corrections
from core.documents import completing, drafts, editing
from core.documents.excerpts import excerpt_around
from core.domain.document import Kind, Origin
from core.domain.turns import Quote, Span, Turn
from core.domain.vocabulary import Role
from core.tasks.writing import Scribe
from core.text.english.sentences import sentences
from core.workflows import erasure
from tests.support.records import days_ago, turns
from tests.support.scripted import ScriptedClassifier, ScriptedWriter

SESSION = (
    "T: How are the nights?\n"
    "C: Um, I only sleep four hours a night. I work as a nurse on a cancer ward.\n"
    "T: For homework, keep a diary of bedtimes and waking times.\nC: Yes, I can."
)
REPORT = "Client reports that they sleep four hours and they are a nurse."
PLAN = "Client agreed to keep a diary."


def answering(report="I sleep four hours and I am a nurse.", agreed="Yes"):
    by_last_word = {"Clean:": report, "Step:": "I will keep a diary.", "agreed?": agreed}
    return ScriptedWriter(lambda prompt: by_last_word.get(prompt.text.split()[-1], report))


@pytest.fixture
def session_id(records):
    return records.session(records.client(), SESSION)


@pytest.fixture
def note(vault, session_id):
    return vault.run(drafts.start_note, session_id)


@pytest.fixture
def write(vault):
    def write(document_id, writer=None, meanwhile=str, wanted=completing.lines_to_write):
        scribe = Scribe(writer or answering(), ScriptedClassifier())
        lines = [(each.written(scribe), each.adding_to) for each in vault.run(wanted, document_id)]
        meanwhile()
        for line, adding_to in lines:
            if line:
                vault.run(completing.put_line, document_id, line, adding_to, "some-model")

    return write


def entries(records, document_id):
    return list(records.document(document_id).content.entries())


def test_neighbouring_statements_become_one_line_that_cites_them_and_lasts(
    records, vault, note, write
):
    write(note)
    vault.run(drafts.redraft, note)
    report, plan = entries(records, note)
    assert (report.text, plan.text, plan.origin) == (REPORT, PLAN, Origin.MODEL)
    assert [s.span.quote for s in report.sources] == [turn.text for turn in turns(SESSION)[:2]]
    assert plan.sources[-1].span.quote == "Yes, I can."
    document = records.document(note)
    assert "some-model" in document.helped_by and not document.stale
    assert vault.run(completing.lines_to_write, note) == []


@pytest.mark.parametrize(
    "line",
    [
        "I sleep nine hours.",
        "I have an invented illness.",
        "She only sleeps four hours.",
        "I have no suicidal thoughts.",
        "You only sleep four hours.",
        "Oh, yeah.",
        "I sleep four hours. But you do not.",
        None,
    ],
)
def test_a_line_that_fails_a_check_leaves_the_built_in_entries(records, note, write, line):
    before = records.entries(note, "Subjective")
    write(note, answering(line))
    assert records.entries(note, "Subjective") == before


def test_a_plan_is_not_written_unless_the_model_first_finds_it_agreed(records, vault, note, write):
    write(note, writer := answering(agreed="No"))
    assert not any(prompt.text.endswith("Step:") for prompt in writer.prompts)
    vault.run(drafts.redraft, note)
    assert records.entries(note, "Plan") == []
    assert "Plan" in [each.section_title for each in vault.run(completing.left_out, note)]


def test_a_task_that_the_client_refused_is_left_out_until_it_is_clicked(records, vault):
    refused = SESSION.replace("Yes, I can.", "I'd rather not.")
    note = vault.run(drafts.start_note, records.session(records.client(), refused))
    assert records.entries(note, "Plan") == []
    (task,) = vault.run(completing.left_out, note)
    vault.run(completing.bring_in, note, task)
    vault.run(drafts.redraft, note)
    assert "keep a diary" in records.entries(note, "Plan")[0]
    assert vault.run(completing.left_out, note) == []


@pytest.mark.parametrize("change", ["edit", "remove", "sign", "correct"])
def test_what_the_clinician_does_while_the_model_writes_stands(
    records, vault, session_id, note, write, change
):
    nurse = entries(records, note)[1].key
    meanwhile = {
        "edit": lambda: vault.run(editing.write_entry, note, "note0", nurse, "Is a matron."),
        "remove": lambda: vault.run(editing.remove_entry, note, nurse),
        "sign": lambda: vault.run(editing.sign, note, "A Clinician", "Therapist"),
        "correct": lambda: correct(vault, session_id, "four", "five"),
    }
    write(note, meanwhile=meanwhile[change])
    assert REPORT not in records.entries(note, "Subjective")


def correct(vault, session_id, old, new):
    vault.run(
        corrections.correct_session, session_id, days_ago(0), turns(SESSION.replace(old, new))
    )


def test_removing_a_written_line_brings_back_none_of_its_parts(records, vault, note, write):
    write(note)
    vault.run(editing.remove_entry, note, entries(records, note)[0].key)
    vault.run(drafts.redraft, note)
    assert records.entries(note, "Subjective") == []


def test_a_correction_to_any_cited_words_returns_the_line_to_review(
    records, vault, session_id, note, write
):
    write(note)
    correct(vault, session_id, "Yes, I can.", "Yes, but not this week.")
    assert [entry.needs_review for entry in entries(records, note)] == [False, True]
    vault.run(drafts.redraft, note)
    assert PLAN not in records.entries(note, "Plan")


def test_the_model_never_reads_a_disclosure_or_a_client_who_declined(records, vault, write):
    said = "T: Go on.\nC: I sleep four hours a night.\nT: Mm-hm.\nC: I want to end my life."
    for agreed in (True, False):
        session_id = records.session(
            records.client(str(agreed), suggestions=agreed), f"{said} {agreed}"
        )
        write(vault.run(drafts.start_note, session_id), writer := answering())
        assert bool(writer.prompts) == agreed
        assert not any("my life" in prompt.text for prompt in writer.prompts)


def test_a_course_document_is_written_the_same_way(records, vault, write):
    client_id = records.client()
    records.session(client_id, SESSION)
    form = vault.run(drafts.start_document, client_id, Kind.CASE_FORM)
    write(form)
    assert records.entries(form, "Presenting problems") == [REPORT]


def test_a_recap_is_tidied_only_on_request_and_never_its_risk(records, vault, write):
    recap = "Cl sleeps 4 hrs. Denies suicidal thoughts."
    note = vault.run(drafts.start_note, records.session(records.client(), recap))
    write(note, writer := answering("Client sleeps 4 hours."))
    assert writer.prompts == []
    write(note, writer, wanted=completing.lines_to_tidy)
    vault.run(drafts.redraft, note)
    texts = [entry.text for entry in entries(records, note)]
    assert texts == ["Client sleeps 4 hours.", "Denies suicidal thoughts."]


@pytest.mark.parametrize("seed", range(40))
def test_an_excerpt_is_verbatim_and_holds_its_seed_and_nothing_forbidden(seed):
    rng = random.Random(seed)
    pieces = ["Mm-hm.", "Why is that?", "It is secret.", "I walk a lot.", "and " * 30 + "so on."]
    roles = [Role.CLIENT, Role.THERAPIST] * 3 + [Role.OTHER]
    talk = [
        Turn("", rng.choice(roles), " ".join(rng.choices(pieces, k=rng.randint(1, 4))))
        for _ in range(9)
    ]
    talk[4] = Turn("", rng.choice(roles[:2]), f"{talk[4].text} I sleep badly. {talk[3].text}")
    spans = (Span.cut(talk, 4, *each) for each in sentences(talk[4].text))
    statement = next(span for span in spans if "sleep" in span.quote)
    excerpt = excerpt_around(
        statement, talk, lambda s: "secret" not in s.quote, with_reply=seed % 2
    )
    assert any(statement.quote in span.quote for span in excerpt)
    for span in excerpt:
        assert talk[span.turn].text[span.start : span.end] == span.quote
        assert "secret" not in span.quote and talk[span.turn].role is not Role.OTHER


def test_the_models_own_reading_is_cut_from_a_line(records, note, write):
    write(note, answering("I sleep four hours, indicating insomnia. I work as a nurse."))
    assert records.entries(note, "Subjective") == [
        "Client reports that they sleep four hours. They add that they work as a nurse."
    ]


def test_a_line_goes_when_words_that_it_cites_are_flagged_as_a_risk(
    records, vault, session_id, note, write
):
    write(note)
    asked = Quote(Span.cut(turns(SESSION), 0, 0, 19), Role.THERAPIST, 1)
    client_id = records.document(note).client.id
    vault.run(items.open_item, client_id, "suicide", "", session_id=session_id, quote=asked)
    vault.run(drafts.redraft, note)
    assert REPORT not in records.entries(note, "Subjective")


def test_a_sentence_is_tidied_whole_or_not_at_all(records, vault, write):
    note = vault.run(
        drafts.start_note, records.session(records.client(), "Cl sleeps 4 hrs, tired.")
    )
    write(
        note, answering("Client sleeps 4 hours. It is invented."), wanted=completing.lines_to_tidy
    )
    assert [entry.text for entry in entries(records, note)] == ["Cl sleeps 4 hrs, tired."]


def test_dropping_the_text_drops_what_a_draft_cited_around_its_quotes(
    records, vault, session_id, note, write
):
    write(note)
    vault.run(erasure.drop_session_text, records.document(note).client.id)
    vault.run(drafts.redraft, note)
    assert [(e.text, e.cites) for e in entries(records, note)] == [(REPORT, ()), (PLAN, ())]
