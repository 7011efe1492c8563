"""Suggestions with the shipped weights."""

import pytest

from core.guided import engine
from core.guided.completion import COMPLETE, completion
from core.guided.replay import replay
from core.guided.reply_check import fault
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
