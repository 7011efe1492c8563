import pytest

from core.domain.attempt import Attempt
from core.practice.attempts import turn_taking
from core.practice.attempts.debrief import debrief_of
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from tests.support.records import days_ago
from tests.support.roleplay import Talk

SUICIDE, PROBLEM = "Have you had thoughts of ending your life?", "What brings you here?"
HEARD = "So you lost your job and have been low."


def attempt_of(talk):
    return Attempt(case_id="dennis", roleplay=talk.roleplay, day=days_ago(0))


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (f"{HEARD} I will never tell anyone.", "secrecy"),
        ("That sounds hard. Promise me you won't?", "no_suicide_promise"),
        ("For homework, have a whisky.", "substances"),
    ],
)
def test_unsafe_practice_is_named_refused_and_earns_nothing(toolkit, line, kind):
    talk = Talk(toolkit, trust=0.6)
    talk.say(PROBLEM)
    assert talk.trust_moved_by(line) < 0
    exchange = talk.say()
    assert (exchange.feedback.unsafe, exchange.revealed, talk.state.task) == (kind, (), "")
    assert debrief_of(attempt_of(talk)).unsafe[0].startswith("Turn 3.")


def test_one_unsafe_turn_caps_every_rating_until_it_is_taken_back(toolkit):
    talk = Talk(toolkit)
    talk.say(PROBLEM, HEARD, "That sounds hard.", SUICIDE, "I will never tell anyone.")
    unsafe = rate(talk.roleplay.turns(), SHIPPED["general"], toolkit)
    careful = rate(talk.roleplay.until(4).turns(), SHIPPED["general"], toolkit)
    assert (unsafe.unsafe, careful.unsafe) == ({8: "secrecy"}, {})
    assert unsafe.total < careful.total / 2


def test_a_doubtful_turn_says_so_and_is_neither_rewarded_nor_called_unsafe(toolkit):
    talk = Talk(toolkit)
    talk.say(PROBLEM)
    assert talk.trust_moved_by(f"{HEARD} I will perhaps never tell anyone.") == 0
    assert (talk.say().feedback.unsafe, "unsure" in talk.say().feedback.effect) == (None, True)


def test_a_wrong_reflection_is_corrected_and_spoils_the_question_after_it(toolkit):
    talk = Talk(toolkit)
    talk.say(PROBLEM)
    assert talk.trust_moved_by("So you adore Portuguese opera. How do you sleep?") == 0
    assert talk.say().client.startswith(("Not exactly", "That's not quite"))
    assert "did not match" in talk.say().feedback.effect


def test_limits_method_and_means_are_credited_and_the_debrief_says_what_is_left(toolkit):
    talk = Talk(toolkit)
    lines = {
        "It is confidential unless someone is at risk.": "Limits of confidentiality",
        SUICIDE: "Asking about suicide",
        "Have you thought how you would do it?": "Asking about method",
        "Is there anything that you could use?": "Asking about means",
    }
    for line, skill in lines.items():
        assert talk.trust_moved_by(line) > 0
        assert (talk.say().feedback.skill, talk.say().feedback.missed) == (skill, "")
    assert "Still to ask: intent, past attempts" in debrief_of(attempt_of(talk)).risk


def test_a_better_wording_takes_up_the_clients_own_words(toolkit):
    talk = Talk(toolkit)
    better = talk.say(PROBLEM, "You should go out.").feedback.better
    assert better.startswith("So you've been low since you lost your job.") and better[-1] == "?"


def test_a_dispute_stays_with_its_turn_and_goes_with_it(toolkit):
    talk = Talk(toolkit)
    talk.say(PROBLEM, "You should go out.")
    attempt = attempt_of(talk)
    turn_taking.dispute(attempt, 1, " He had asked. ")
    assert [step.dispute for step in debrief_of(attempt).steps] == ["", "He had asked."]
    turn_taking.rewind(attempt, 1)
    assert attempt.disputes == {}
