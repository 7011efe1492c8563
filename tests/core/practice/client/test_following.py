import pytest

from core.practice.client.speaking import SPEAKING
from tests.support.roleplay import Talk
from tests.support.scripted import ScriptedWriter

SUICIDE, EXAMPLE = "Have you had thoughts of ending your life?", "Tell me about a recent time."
UNWRITTEN = "Ever flown a helicopter?"


def speaking(toolkit, answer, **options):
    toolkit.earned[SPEAKING] = writer = ScriptedWriter(answer)
    return Talk(toolkit, writer=writer, **options)


def test_a_follow_up_is_answered_from_the_memory_just_told(toolkit):
    talk = Talk(toolkit, trust=0.5)
    talk.say(EXAMPLE)
    [event] = (each for each in talk.case.events if each.id == talk.state.event)
    assert talk.say(f"{event.details[0].rstrip('.')}?").planned == event.details[0]


def test_details_of_a_risk_wait_for_the_disclosure_and_no_model_words_them(toolkit):
    talk = speaking(toolkit, None)
    detail = max(talk.case.risk.details, key=len)
    question = detail.replace(".", ",") + " then?"
    assert talk.say(question).planned != detail
    talk.say(SUICIDE)
    talk.writer.answer = "Something else."
    assert talk.say(question).client.endswith(detail[1:])


@pytest.mark.parametrize("case", ["dennis", "priya", "tomasz", "leanne"])
def test_each_case_with_a_risk_can_answer_a_whole_assessment(toolkit, case):
    answers = Talk(toolkit, case).case.answers
    assert {"method", "means", "suicide_intent", "suicide_past", "protective"} <= answers.keys()


def test_a_case_with_no_answer_about_means_gives_its_answer_about_a_plan(toolkit):
    talk = Talk(toolkit, "amara")
    said = talk.say("To kill yourself, is there anything that you could use?").client
    assert said == talk.case.answers["suicide_plan"][0]


@pytest.mark.parametrize(
    ("line", "truth"), [("How is your wife Susan?", "Lorraine"), ("And your brother?", "Sheila")]
)
def test_a_false_premise_is_put_right_and_earns_nothing(toolkit, line, truth):
    talk = speaking(toolkit, "She is fine.")
    assert talk.trust_moved_by(line) <= 0
    assert (talk.roleplay.exchanges[0].reaction, truth in talk.say().client) == ("corrects", True)


def test_what_is_not_understood_costs_the_trainee_nothing(toolkit):
    talk = Talk(toolkit)
    assert talk.trust_moved_by(UNWRITTEN) == 0
    assert "no fault of yours" in talk.say().feedback.effect


def test_a_model_adds_an_everyday_detail_and_is_held_to_it_next_week(toolkit):
    talk = speaking(toolkit, "I like marmalade on toast.")
    assert talk.say(UNWRITTEN).client == "I like marmalade on toast."
    talk.next_week()
    talk.say("Any marmalade?")
    assert "I like marmalade on toast." in talk.writer.prompts[-1].text


@pytest.mark.parametrize(
    "invented",
    [
        *("I had cancer.", "I told Gerald.", "My uncle did.", "As your therapist, I see."),
        *("I think about suicide.", "I feel worthless.", "And then I"),
    ],
)
def test_a_reply_ends_before_its_first_refused_sentence(toolkit, invented):
    heard = []
    talk = speaking(toolkit, f"Not once. {invented}")
    talk.listener = heard.append
    assert talk.say(UNWRITTEN).client == "Not once."
    assert {*heard} == {"Not once."}


def test_when_all_of_a_models_words_are_refused_the_client_answers_as_if_it_had_none(toolkit):
    for line in (UNWRITTEN, EXAMPLE):
        exchange = speaking(toolkit, "I had cancer.").say(line)
        assert (exchange.planned, exchange.by_model) == (Talk(toolkit).say(line).planned, False)


def test_a_memory_that_the_model_leaves_out_is_still_told(toolkit):
    talk = speaking(toolkit, "Let me think.")
    exchange = talk.say(EXAMPLE)
    assert exchange.client == f"Let me think. {talk.case.memories[exchange.revealed[0]].text}"
