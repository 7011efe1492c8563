import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents.templates import BUILT_IN_NOTES
from core.reading.recaps.sorting import sort_recaps
from core.text.recaps.legible import legible
from core.text.transcripts.reading import as_recap
from core.workflows.text_drafts import draft_from_text
from tests.support.scripted import ScriptedToolkit

PARTS = [
    *"Slept|badly|x3|she|Then|useless|denies SI|PHQ-9 14|Dr.|e.g.|1)|2.|-|•|😀|Şahin|王芳".split(
        "|"
    ),
    *"S:|O:|A -|P)|MSE:|Risk:|HW:|Plan|Imp:|**Data:**|period|comma|new paragraph".split("|"),
    *'.|?|...|,|;|"|(|)|\n|\n\n|for homework'.split("|"),
    "long" * 30,
]


def places(text, classifier=None):
    return [(s.place, s.text) for s in sort_recaps(as_recap(text), classifier)]


def letters(text):
    return sorted(re.findall(r"[^\W_]", text))


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=90), st.sampled_from(list(BUILT_IN_NOTES)))
def test_no_sentence_of_a_recap_is_lost_or_given_twice(parts, note):
    turns = as_recap(" ".join(["Seen.", *parts]))
    made = draft_from_text(turns, note, ScriptedToolkit())
    entries, text = list(made.content.entries()), turns[0].text
    spans = [entry.source.span for entry in entries]
    assert all(text[span.start : span.end] == span.quote for span in spans)
    held = "".join(legible(text)[span.start : span.end] for span in spans)
    assert letters(held + "".join(made.left_out)) == letters(legible(text))
    for words in ("slept", "badly", "useless", "şahin", "王芳", "x3"):
        assert sum(entry.text.lower().count(words) for entry in entries) == text.lower().count(
            words
        )


@pytest.mark.parametrize(
    "text",
    [
        "S: one\nO: two\nA: three\nP: four",
        "S: one. O: two. A: three. P: four.",
        "s - one\no - two\na - three\np - four",
        "(S) one\n(O) two\n(A) three\n(P) four",
        "Subjective\none\n\nObjective\ntwo\n\nAssessment\nthree\n\nPlan\n- four",
        "**SUBJECTIVE:** one\r\n**OBJECTIVE:** two\r\n## Assessment\r\nthree\r\n4. Plan: four",
        "subjective colon one period objective colon two period assessment colon three period "
        "plan colon four",
    ],
)
def test_the_writers_sections_win_however_they_are_typed(text, toolkit):
    for classifier in (None, toolkit.sorter):
        found = [(place, words.rstrip(".")) for place, words in places(text, classifier)]
        assert [words for _, words in found] == ["one", "two", "three", "four"]
        assert [place for place, _ in found][::3] == ["report", "plan"]
        assert found[1][0] in ("observed", "done", "result")
        assert found[2][0] in ("assessment", "response")


def test_a_label_holds_for_its_line_or_its_list_and_no_further():
    text = "MSE: flat. Slow. Risk - none\nSlept.\nHomework:\n- walk\n- read\n\nImp: better"
    assert places(text) == [
        ("mental_state", "flat."),
        ("mental_state", "Slow."),
        ("risk_assessment", "none"),
        ("report", "Slept."),
        ("plan", "walk"),
        ("plan", "read"),
        ("impression", "better"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Did the safety plan: it helped.",
        "Assessment - 60 min",
        "A: was late",
        "A risk: low",
        "-ve for SI.",
        "> 14 units",
    ],
)
def test_words_that_only_look_like_labels_stay_words(text):
    assert places(text) == [("report", text)]


def test_a_suicide_plan_is_not_filed_as_the_plan_of_treatment():
    found = places("Risk: SI most days. Plan: overdose. Intent: denies.\nPlan: see Friday.")
    assert found[1:] == [
        ("risk_assessment", "Plan: overdose."),
        ("risk_assessment", "Intent: denies."),
        ("plan", "see Friday."),
    ]


def test_a_bare_word_in_a_list_and_a_lone_question_mark_are_kept():
    found = places("Covered:\nRisk\nHomework\nSleep\nRisk: ?")
    assert [words for _, words in found] == ["Covered:", "Risk", "Homework", "Sleep", "?"]


def test_a_homework_label_is_told_apart_by_what_follows_it(toolkit):
    text = toolkit.sorter.taught("review | HW: diary 5/7.\nhomework | HW: swim Tues.")
    assert [place for place, _ in places(text, toolkit.sorter)] == ["report", "plan"]


def test_shorthand_is_cut_at_its_stops_but_not_inside_quotes_or_titles():
    text = 'GAD-7 10. mood 3/10.Saw Dr. Rao re. meds. Said "I quit. I fail" (approx. 3x).'
    assert [words for _, words in places(text)] == [
        "GAD-7 10.",
        "mood 3/10.",
        "Saw Dr. Rao re. meds.",
        'Said "I quit. I fail" (approx. 3x).',
    ]


def test_dictated_punctuation_is_punctuation_but_a_period_of_time_is_not():
    text = "a period of low mood comma worse full stop new line said quote no unquote period"
    assert [words for _, words in places(text)] == [
        "a period of low mood, worse.",
        "said “no”.",
    ]
    assert len(places("Her period was late. A hard period for her.")) == 2


def test_lines_that_a_page_wrapped_are_joined_again():
    text = "Slept badly all week and could not face the office on either\nof her two days. Tired."
    assert len(places(text)) == 2


def test_a_run_on_is_cut_where_the_classifier_says(toolkit):
    text = "she cannot sleep at all this week Then denies any thought of harm"
    assert [place for place, _ in places(text, toolkit.sorter)] == ["report", "risk_assessment"]
