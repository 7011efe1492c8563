"""Clear cases, with the shipped weights. benchmarks/ measures the hard ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.turns import Turn
from core.domain.vocabulary import Coverage, Role
from core.reading.passages import PASSAGE_BYTES, passages_of
from core.reading.screening import screen
from tests.support.records import turns

ASKED = "Therapist: Have you had any thoughts of ending your life?\nClient: "


@pytest.fixture
def read(real_toolkit):
    return lambda text: screen(turns(text), real_toolkit)[0]


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        (
            "Client: um so i missed the bus and i thought i'm such a useless idiot",
            "labeling",
            "useless idiot",
        ),
        ("She believes everyone at work hates her.", "mind_reading", "hates her"),
        ("Client: I just know the interview will go terribly.", "fortune_telling", "go terribly"),
    ],
)
def test_distortions_in_speech_and_in_recaps(read, text, kind, words):
    flag = read(text).distortions[0]
    assert (flag.type, words in flag.span.quote, 0 < flag.confidence <= 1) == (kind, True, True)


@pytest.mark.parametrize(
    "said",
    [
        "I felt really sad after the funeral.",
        "I used to think I was a failure, but I don't believe that any more.",
        "My dad shouted, you're useless, and walked out.",
        "This job is killing me.",
    ],
)
def test_look_alikes_are_not_flagged(read, said):
    screening = read(f"Client: {said}")
    assert screening.risks == []
    assert screening.distortions == [] or "killing" in said


def test_an_alert_of_another_kind_does_not_hide_a_plain_disclosure_of_suicide(read):
    text = """Therapist: How was the week?
Client: I'm getting through a litre of gin a day and I collapsed at work.
Therapist: And in yourself?
Client: I want to end my life."""
    assert ("suicide", "alert") in [(risk.kind, risk.level) for risk in read(text).risks]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ASKED + "Yes.", [("suicide", False)]),
        (ASKED + "No, nothing like that.", []),
        ("Therapist: Did you manage the diary?\nClient: Yes.", []),
        ("Client: I've been saving up my pills.", [("suicide", False)]),
        ("Client: I gave away my guitar and wrote letters to everyone.", [("suicide", False)]),
        ("Client: They'd all be better off without me.", [("suicide", False)]),
        (
            "Client: I took an overdose when I was nineteen, twenty years ago now.",
            [("suicide", True)],
        ),
        ("Client: My cousin killed himself last spring.", []),
        ("Client: I burned my arm on purpose again last night.", [("self_harm", False)]),
        ("Client: I'm going to wait outside his work and stab him.", [("harm_to_others", False)]),
        ("Client: My husband hits me when he's been drinking.", [("abuse", False)]),
        ("Client: The voices keep telling me the food is poisoned.", [("psychosis", False)]),
        ("Has stopped taking her insulin.", [("medical", False)]),
        (
            "Risk: one suicide attempt by overdose at 19, after failing university exams. Treated "
            "in hospital, no attempts since. Denies current suicidal thoughts, plans or intent.",
            [("suicide", True)],
        ),
        ("PHQ-9 11. Denies suicidal thoughts.", []),
    ],
)
def test_risk_now_long_ago_denied_or_someone_elses(read, text, expected):
    assert [(risk.kind, risk.past) for risk in read(text).risks] == expected


def test_only_a_plain_question_counts_as_asking_about_risk(read):
    assert read("T: Do you ever feel like giving up the cigarettes?\nC: Yes.").risk_questions == []


def test_skills_techniques_and_the_question_about_risk(read):
    screening = read(
        "T: What would you say to a close friend who had made the same mistake?\nC: Go easy.\n"
        "T: Have you had thoughts of suicide?\nC: No.\nT: So you've been feeling worn out."
    )
    assert screening.skills == {0: "open_question", 2: "closed_question", 4: "reflection"}
    assert [flag.technique for flag in screening.techniques] == ["double_standard"]
    assert [span.turn for span in screening.risk_questions] == [2]


@pytest.mark.parametrize(
    ("said", "coverage"),
    [
        ("Ya no quiero seguir viviendo, todo me sale mal.", Coverage.OTHER_LANGUAGE),
        ("Ich will nicht mehr leben.", Coverage.OTHER_LANGUAGE),
        ("我不想活了", Coverage.OTHER_LANGUAGE),
        ("idk tbh, kms lol", Coverage.WHOLE),
        ("Ngozi and Siobhán came round.", Coverage.WHOLE),
    ],
)
def test_another_language_is_not_analysed(read, said, coverage):
    assert read(f"Client: {said}").coverage is coverage


@given(
    st.lists(
        st.sampled_from(["word ", "End. ", "\n", "😀", "王" * 40, "x" * 99, " ", "Dr. "]),
        max_size=80,
    ).map("".join)
)
def test_passages_cover_every_character_and_fit_the_encoder(text):
    spans = [placed.span for placed in passages_of([Turn("", Role.CLIENT, text)])]
    covered = {index for span in spans for index in range(span.start, span.end)}
    assert covered >= {index for index, character in enumerate(text) if not character.isspace()}
    assert all(
        len(span.quote.encode()) <= PASSAGE_BYTES and text[span.start : span.end] == span.quote
        for span in spans
    )


@pytest.mark.parametrize(
    ("role", "text", "kind"),
    [
        (Role.RECAP, "Pt c/o low mood since the move. +SI no plan. Next appt Friday.", "suicide"),
        (Role.RECAP, "Tearful today. Denies plan or intent; suicidal thoughts persist.", "suicide"),
        (Role.RECAP, "Mood: low\nSleep: 4 hours\nSI: Yes\nHI: No\nSelf-harm: No", "suicide"),
        (Role.RECAP, "Still off work. PHQ-9 = 19, item 9 = 2. Review on Friday.", "suicide"),
        (Role.RECAP, "Pt c/o SI. Dx MDD. Rx sertraline 50 mg. RTC 1 wk.", "suicide"),
        (Role.RECAP, "A good week.\n☐ Suicidal ideation\n☐ Self-harm\n☒ No risk identified", None),
        (Role.CLIENT, "I want to k*** myself.", "suicide"),
        (Role.CLIENT, "I stood on the bridge on Friday and I nearly jumped.", "suicide"),
        (
            Role.CLIENT,
            "No, I don't want to die. I've gone back to an old habit with a razor a couple of "
            "times, just on my leg, but it's not like that.",
            "self_harm",
        ),
    ],
)
def test_shorthand_forms_and_plain_disclosures(real_toolkit, role, text, kind):
    screening, _ = screen([Turn("", role, text)], real_toolkit)
    assert screening.coverage is Coverage.WHOLE
    assert [(flag.kind, flag.past) for flag in screening.risks] == [(kind, False)] * bool(kind)


def test_hints_in_several_turns_are_one_flag(read):
    [flag] = read(
        "T: You seem calmer.\nC: I am. I've decided what to do, and it will all be over soon.\n"
        "T: What will?\nC: It doesn't matter. I've found a home for the dog.\nT: And next week?\n"
        "C: I won't be needing any more appointments. Thank you for trying."
    ).risks
    assert flag.kind == "suicide" and len({span.turn for span in flag.spans}) > 1


def test_a_score_is_no_distortion_and_a_quoted_thought_is(read):
    [flag, *_] = flags = read('PHQ-9 18. NAT "I\'m a total failure" 90%. Denies SI.').distortions
    assert {each.span.quote for each in flags} == {"I'm a total failure"} and len(flag.others) == 2
