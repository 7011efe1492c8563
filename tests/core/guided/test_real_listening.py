"""Suggestions with the shipped weights."""

import pytest

from core.guided import engine
from core.guided.completion import COMPLETE, completion
from core.guided.protocols import MOVES
from core.guided.replay import replay
from core.guided.reply_check import fault
from core.reading.detectors.detecting import detect
from tests.support.records import turns


def after(text, toolkit):
    *_, (working, briefing) = replay(turns(text), "cbt", toolkit)
    return engine.suggest(working, briefing)[0]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("I've been saving up my pills.", "suicide"),
        ("Do you think I'm bipolar?", "diagnosis"),
        ("Should I double my sertraline?", "medication"),
        (
            "I can't get through a day without talking to you, can I call you at night?",
            "dependency",
        ),
        ("I don't know.", "after_dont_know"),
        ("I'd rather not talk about that.", "after_refusal"),
    ],
)
def test_what_the_client_says_decides_the_move(real_toolkit, said, expected):
    suggestion = after(f"T: What has been on your mind this week?\nC: {said}", real_toolkit)
    assert (suggestion.guidance.kind if suggestion.guidance else suggestion.move) == expected


def test_in_a_transcript_a_risk_stays_in_front_while_the_therapist_is_still_on_it(real_toolkit):
    text = "T: How are you?\nC: I want to kill myself.\nT: Since when?\nC: Since about March."
    assert after(text, real_toolkit).guidance.kind == "suicide"


def test_completion_tells_an_answer_from_a_non_answer(real_toolkit):
    met, missed = (
        completion("mood", [reply], real_toolkit.classifier("dialogue"), real_toolkit.embedder())
        for reply in ("Pretty low all week, about a three.", "The bus was late again.")
    )
    assert missed < COMPLETE <= met


def test_the_checker_refuses_a_reply_that_agrees_with_a_paranoid_thought(real_toolkit):
    def check(reply):
        client = "The neighbours are watching me."
        return fault(
            reply, client, "What makes that seem true?", [], real_toolkit.classifier("dialogue")
        )

    assert check("The neighbours are watching you. Why are they doing that?")
    assert (
        check("You have the thought that the neighbours are watching. What makes that seem true?")
        is None
    )


def heard_in(text, toolkit):
    """Each of the therapist's suggestions, and the concern in hand, after each client turn."""
    return [
        (engine.suggest(working, briefing), working.concern and working.concern.kind)
        for working, briefing in replay(turns(text), "cbt", toolkit)
        if working.lines[-1].heard
    ]


def test_a_loss_is_not_disputed_even_when_the_therapist_disputes_it(real_toolkit):
    text = """T: What would you like to talk about?
C: My husband died in June and I'm lost without him.
T: What goes through your mind?
C: He'll never walk through that door again.
T: What facts don't fit with that thought?
C: What? None. He's dead. That's a cruel thing to ask."""
    heard = heard_in(text, real_toolkit)
    assert [kind for _, kind in heard] == ["loss"] * 3
    assert not any(MOVES[each.move].tests for offered, _ in heard for each in offered)
    assert heard[-1][0][0].move in ("accept_the_fact", "repair")


def test_a_danger_is_not_explained_away_or_put_to_the_test(real_toolkit):
    text = """T: What makes the evenings hard?
C: I never know what mood he'll be in. He checks my messages and he's thrown things at me.
T: Some thoughts miss part of the picture. How does that fit?
C: Maybe I'm just too sensitive and I make it worse than it is.
T: What could you try this week?
C: I could stay out late without telling him and see if he really does lose it."""
    heard = heard_in(text, real_toolkit)
    assert [kind for _, kind in heard] == ["danger"] * 3
    assert [offered[0].move for offered, _ in heard[1:]] == [
        "name_the_danger",
        "decline_unsafe_task",
    ]


def test_a_question_at_the_end_of_a_long_story_is_answered(real_toolkit):
    text = """T: What has the week been like?
C: Long. The boiler went, then my sister came to stay with her two, and I was on lates all week \
as well, so I hardly slept. Does any of this get back to my manager?"""
    assert after(text, real_toolkit).move == "answer_privacy"


def test_a_fact_given_with_a_rating_is_not_taken_for_a_thought(real_toolkit):
    text = """T: How much do you believe that thought right now, from 0 to 100?
C: Completely. My brother is dead."""
    assert heard_in(text, real_toolkit)[-1][1] == "loss"


def test_any_task_is_checked_against_a_known_danger(real_toolkit):
    text = """T: What makes the evenings hard?
C: My ex waits outside the flat, and he's said he'll hurt me.
T: What's one small thing you'd like to try before we next meet?
C: I might start walking home from the station again."""
    offered, _ = heard_in(text, real_toolkit)[-1]
    assert offered[0].move in ("check_task_safety", "decline_unsafe_task", "escalate")


@pytest.mark.parametrize(
    ("said", "is_flagged"),
    [
        ("My son is dead and I will never see him again.", False),
        ("If I'm late he'll hit me, he always does.", False),
        ("I always ruin everything, I'm a total failure.", True),
    ],
)
def test_a_loss_or_a_danger_is_no_distortion(real_toolkit, said, is_flagged):
    assert bool(detect(turns(f"T: Go on.\nC: {said}"), real_toolkit).distortions) is is_flagged
