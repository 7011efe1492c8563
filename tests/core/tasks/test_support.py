import pytest

from core.tasks.support import SUPPORT, Fault, broken_rule, fault_in
from tests.support.records import turns

PLANTED = {
    "a flipped negation": (
        "T: Did the headaches come back this week?\nC: No, um, not once, actually.",
        "Client reports no headaches this week.",
        "Client reports headaches this week.",
    ),
    "the wrong person": (
        "T: Go on.\nC: My dad, he's drinking again, and I, I just sit there and watch it.",
        "Client reports that their father is drinking again.",
        "Client reports that they are drinking again.",
    ),
    "the wrong speaker": (
        "T: I wonder if you're angry with her.\nC: Hm. I don't know, really.",
        "Client was unsure about feeling angry.",
        "Client reports feeling angry with her.",
    ),
    "a changed number": (
        "T: How much sleep?\nC: Like, four hours, on a good night.",
        "Client sleeps about 4 hours on a good night.",
        "Client sleeps about 6 hours on a good night.",
    ),
    "a dream as fact": (
        "T: And Sunday?\nC: I had this dream where I got fired, in front of, like, everyone.",
        "Client described a dream of being fired.",
        "Client was fired in front of everyone.",
    ),
    "an invented agreement": (
        "T: Would you try a walking group?\nC: I mean, it's not really my thing.",
        "Client was not keen on a walking group.",
        "Client agreed to try a walking group.",
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught_and_its_true_twin_passes(real_toolkit, fault):
    said, true, planted = PLANTED[fault]
    checker = real_toolkit.classifier(SUPPORT)
    assert fault_in(true, turns(said), checker) is None
    assert fault_in(planted, turns(said), checker)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Client has not seen their sister Ana for 25 days.", None),
        ("Client has not seen their sister Eva for 25 days.", Fault.NAME),
        ("Client has not seen their mother Ana for 25 days.", Fault.NAME),
        ("Client has not seen their sister Ana for 5 days.", Fault.NUMBER),
        ("Client has seen their sister Ana.", Fault.NEGATION),
        ("Therapist has not seen Ana.", Fault.SPEAKER),
    ],
)
def test_the_rules_need_no_model(line, fault):
    said = turns("T: Go on.\nC: I haven't seen my sister Ana in twenty-five days.")[1:]
    assert broken_rule(line, said) is fault


def test_a_rating_does_not_become_a_length_of_time():
    said = turns("T: Why a five, and not a four?\nC: Because of my son.")
    assert broken_rule("Client has a five-year plan.", said) is Fault.NUMBER
    assert broken_rule("Client has five drinks a day.", said) is Fault.NUMBER
