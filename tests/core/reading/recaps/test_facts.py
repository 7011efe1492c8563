from datetime import date, time

import pytest

from core.domain.facts import (
    Appointment,
    Coming,
    Contact,
    Medicine,
    NewTask,
    Noted,
    Score,
    Setting,
    Thought,
    Work,
)
from core.reading.recaps.facts import facts_in
from core.reading.recaps.sorting import sort_recaps
from core.text.transcripts.reading import as_recap

DAY = date(2026, 12, 1)


@pytest.fixture
def facts(toolkit):
    def facts(recap, **options):
        turns = as_recap(toolkit.sorter.taught(recap))
        found = facts_in(sort_recaps(turns, toolkit.sorter), DAY, **options)
        assert all(each.span.quote in turns[0].text for each in found)
        return [each.fact for each in found]

    return facts


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        (
            "PHQ9 18->[[total: 12]] (q9 [[item9: 1]]) gad [[total: 9]]",
            [("phq9", 12, 1), ("gad7", 9)],
        ),
        ("PHQ-9/GAD-7: [[total: 14]]/[[total: 9]]", [("phq9", 14), ("gad7", 9)]),
        ("[[total: 31]] on the OCI-R and [[total: 8]] on the ISI", [("ocir", 31), ("isi", 8)]),
        ("core ten was [[total: twenty two]]", [("core10", 22)]),
        ("PCL-5 was 50.\nscore | Today [[total: 41]].", [("pcl5", 41)]),
        ("GAD-7 [[total: 40]], AUDIT-C [[total: 5]]", []),
        ("WSAS [[total: 20]], BDI [[total: 30]]", [("wsas", 20)]),
    ],
)
def test_each_of_todays_totals_goes_to_its_own_instrument(facts, line, scores):
    assert facts(f"score | {line}") == [Score(*score) for score in scores]


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("PHQ-9 16 (item 9 = 2), GAD-7: 10 (was 15)", [("phq9", 16, 2), ("gad7", 10)]),
        ("Last week: PHQ-9 18, GAD-7 15. PHQ-9 17 (item 9 = 2) last time.\nPHQ-9 6", [("phq9", 6)]),
        ("PDSS 14, SPIN score of 30", [("pdss", 14), ("spin", 30)]),
        ("Last week PHQ-9 18. PHQ-9 18 -> 12. PHQ/GAD 14/9. PHQ-9 not done", []),
    ],
)
def test_with_no_model_only_a_plainly_written_score_is_proposed(text, scores):
    found = facts_in(sort_recaps(as_recap(text), None), DAY)
    assert [each.fact for each in found] == [Score(*score) for score in scores]


def test_each_thought_keeps_its_own_ratings_and_its_own_work(facts):
    assert facts("""
        thought | "[[thought: I am a fraud]]" [[belief: 90]]%, "[[thought: they all know]]".
        intervention continuum | Drew a line.
        result | Now [[belief_after: 40]], shame [[distress: 8]] to [[distress_after: 3]].
        thought | "[[thought: I will faint]]" [[belief: 7]]/10.
        intervention experiment | Stood up for a minute: [[belief_after: 2]]/10.
        next_time | [[next: Pie chart]] next time.
    """) == [
        Thought("I am a fraud", 90, 40),
        Thought("they all know"),
        Work("continuum", "I am a fraud", 90, 40, 80, 30),
        Thought("I will faint", 70, 20),
        Work("experiment", "I will faint", 70, 20),
        Noted("Pie chart", "next_time"),
    ]


def test_a_technique_that_was_put_off_or_set_as_homework_was_not_delivered(facts):
    assert facts("""
        intervention | Thought record postponed.
        homework | HW: [[task: thought record x2]], [[task: exposure daily]].
    """) == [NewTask("thought record x2"), NewTask("exposure daily")]


def test_the_clinicians_own_technique_is_known_by_its_name(facts):
    assert facts("intervention | Did chair work.", own_techniques={"own": "Chair work"}) == [
        Work("own")
    ]


def test_medication_setting_and_what_is_ahead(facts):
    assert facts("""
        setting | S4, 50 min on Zoom, 10 min late.
        medication | [[med: sertraline from 50 to 100mg od]], stopped [[stopped: zopiclone]].
        danger suicide | Counted her [[med: paracetamol]].
        coming | [[coming: Court on 8 Jan]].
        appointment | Next [[appt: 8/12 3pm]].
    """) == [
        Setting(50, "by video"),
        Medicine("sertraline", "100mg od"),
        Medicine("zopiclone", stopped=True),
        Coming("Court on 8 Jan", date(2027, 1, 8)),
        Appointment(date(2026, 12, 8), time(15)),
    ]


@pytest.mark.parametrize(
    ("line", "how"),
    [("TC to ct.", "phone"), ("Email from ct.", "message"), ("Spoke with her GP.", "consultation")],
)
def test_a_contact_is_known_by_its_opening(facts, line, how):
    assert facts(f"contact | {line}") == [Contact(how)]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("homework | HW: [[task: swim]], 1 short [[task: run]].", ["swim", "1 short run"]),
        ("homework | HW: [[done: straw breathing daily]].", ["straw breathing daily"]),
        ("safeguard homework | Jo will [[task: take the tablets]].", []),
        ("homework | I will ring her on [[task: Monday]].", []),
    ],
)
def test_a_task_is_a_whole_item_for_the_client(facts, line, found):
    assert facts(line) == [NewTask(task) for task in found]


THURSDAY, MONDAY = date(2026, 12, 3), date(2026, 12, 14)


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("plan | Will phone her Thurs.", [Appointment(THURSDAY, kind="call")]),
        (
            "appointment plan | I will phone him Thurs [[appt: at 4pm]].",
            [Appointment(THURSDAY, time(16), kind="call")],
        ),
        (
            "appointment plan | Will phone her Thurs, next session [[appt: 14 Dec 10am]].",
            [Appointment(THURSDAY, kind="call"), Appointment(MONDAY, time(10))],
        ),
        (
            "plan appointment | Will phone [[appt: Mon, 14 Dec]].",
            [Appointment(MONDAY, kind="call")],
        ),
        ("appointment | Next session by phone [[appt: Thurs]].", [Appointment(THURSDAY)]),
        ("homework plan | To [[task: phone mum on Sunday]].", [NewTask("phone mum on Sunday")]),
        ("situation | Phoned her GP on Friday.", []),
        ("plan | Will phone her GP.", []),
    ],
)
def test_a_promised_call_is_not_the_next_appointment(facts, line, found):
    assert facts(line) == found


def test_belief_in_a_balanced_thought_is_not_a_result(facts):
    rising = 'result | "[[balanced: I can learn]]" [[belief: 30]] -> [[belief_after: 55]].'
    assert facts(rising) == []


def test_a_technique_that_heads_its_sentence_was_delivered(facts):
    assert facts("intervention | BA: values work.") == [Work("behavioural_activation")]


def test_a_list_that_is_numbered_along_one_line_stays_under_its_label():
    sentences = sort_recaps(as_recap("Plan: 1) refer to GP 2) weekly CBT 3) review meds"), None)
    assert [(s.text, s.place) for s in sentences] == [
        (words, "plan") for words in ("refer to GP", "weekly CBT", "review meds")
    ]


@pytest.mark.parametrize(
    ("words", "outcome"),
    [("1 walk of 3", "partly"), ("diary 2/7", "partly"), ("diary 6/7", "done")],
)
def test_half_of_a_task_or_less_is_partly_done(facts, words, outcome):
    assert [each.outcome for each in facts(f"review | HW: [[done: {words}]].")] == [outcome]
