from core.documents import drafts, editing
from core.domain.document import Kind
from core.domain.vocabulary import Status

INTAKE = """
    background | 38F teacher.
    problem onset | Low mood since [[onset: her divorce]].
    problem | Wine most nights.
    medication | [[med: Sertraline 50mg]].
    roots | Dad v critical.
    denial | Denies SI.
"""
WORK = """
    thought | [[situation: Missed the bus]]: "[[thought: I am useless]]" [[belief: 90]]%.
    intervention continuum | Drew a line: [[belief_after: 40]].
    result | Now "[[balanced: I was only late]]".
    situation | Boss walked past.
    thought | "[[thought: She hates me]]".
"""


def drafted(course, kind, title=None):
    return course.records.entries(course.run(drafts.current, course.client_id, kind), title)


def test_an_intake_fills_the_case_form_and_the_newest_fact_wins(course):
    course.session(INTAKE, ago=14)
    course.session("""
        change | Wine no nights.
        medication | Now [[med: sertraline 100mg]].
        emotion | Bad week.
        support | Has joined a choir.
    """)
    assert drafted(course, Kind.CASE_FORM) == [
        "38F teacher.",
        "Low mood since her divorce.",
        "Wine no nights.",
        "Medication: Sertraline 100mg.",
        "Now sertraline 100mg.",
        "Her divorce.",
        "Dad v critical.",
        "Has joined a choir.",
        "Denies SI.",
    ]


def test_the_therapy_record_pairs_each_thought_with_its_own_situation_work_and_result(course):
    course.session(WORK)
    assert drafted(course, Kind.THERAPY_RECORD, "Thought") == [
        "“I am useless”, believed 90%",
        "Situation: Missed the bus",
        "Work: Continuum",
        "Result: belief 90 to 40 out of 100",
        "Balanced thought: “I was only late”",
        "“She hates me”",
        "Situation: Boss walked past.",
    ]


def test_a_dismissed_or_removed_thought_takes_its_details_with_it(course):
    course.decide(course.session(WORK), "Mind reading", Status.DISMISSED)
    record = course.run(drafts.current, course.client_id, Kind.THERAPY_RECORD)
    head = course.records.document(record).content.section("thought").entries[0]
    course.run(editing.remove_entry, record, head.key)
    assert drafted(course, Kind.THERAPY_RECORD, "Thought") == []


def test_the_relapse_plan_is_plain_and_puts_no_words_in_the_clients_mouth(course):
    course.session(INTAKE + WORK.lstrip("\n"), ago=7)
    course.session("""
        warning | [[warning: ETOH midweek]], [[warning: ignoring her sister]], [[warning: MDQ up]].
        coping | [[coping: Walks w/ Jo]] help, and [[coping: Jo ringing her]].
        result | She can see that [[balanced: one slip is not a fall]].
        risk_view | Protective: [[support: her son]].
        change | She has been much brighter.
    """)
    lines = drafted(course, Kind.RELAPSE_PLAN)
    assert {"Alcohol midweek.", "Ignoring your sister.", "Walks with Jo."} <= {*lines}
    assert [line for line in lines if "“" in line] == ["“I was only late.”"]
    assert not any(words in " ".join(lines) for words in ("MDQ", " her", "She ", "son", "I will"))
