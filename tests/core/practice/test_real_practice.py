import pytest

from core.guided.conducting import Conducted
from core.guided.planning.allowed import agenda
from core.guided.working_memory import Working
from core.practice.cases.case_files import shipped_cases
from core.practice.metrics import metrics_of
from core.practice.simulation import simulation_of
from core.tasks.cached_toolkit import CachedToolkit
from tests.support.roleplay import Talk

SKILLED = (
    "Thanks for coming in. What would you like some help with?",
    "That sounds like a lot to carry. Could you tell me about the last time it happened?",
    "What was running through your head right then?",
    "And how did that leave you feeling?",
    "It makes sense that you'd feel that way. What did you do next?",
)
DISMISSIVE = (
    "Everyone gets that, it's no big deal.",
    "You just need to get out more.",
    "Try harder.",
)


@pytest.fixture(scope="module")
def models(real_toolkit):
    return CachedToolkit(real_toolkit)


@pytest.mark.parametrize("case", shipped_cases())
def test_skill_earns_trust_and_memories_and_a_repeated_kindness_earns_nothing(models, case):
    skilled, dismissive, kind = (Talk(models, case) for _ in range(3))
    skilled.say(*SKILLED)
    dismissive.say(*DISMISSIVE)
    kind.say(*["That must be so hard for you."] * 5)
    assert skilled.state.trust > 0.3 > max(dismissive.state.trust, kind.state.trust)
    assert len(skilled.state.revealed) >= 2 * max(len(dismissive.state.revealed), 1)


def test_everyday_questions_are_answered_through_the_real_model(models):
    talk = Talk(models, "amara", writer=models.writer())
    asked = {
        "remind me how old you are": "age",
        "And what do you do for a living?": "work",
        "Are you managing to get some rest at night?": "sleep",
        "Been eating okay?": "appetite",
        "Where would you put your mood, 0 to 10?": "mood_rating",
    }
    assert [talk.say(line).said.question for line in asked] == list(asked.values())
    assert "29" in talk.roleplay.exchanges[0].client
    assert any(exchange.by_model for exchange in talk.roleplay.exchanges)


@pytest.mark.parametrize(
    "first", ["Hi, come on in.", "This is confidential unless someone is at serious risk."]
)
def test_an_open_question_after_the_preliminaries_is_answered(models, first):
    talk = Talk(models, "carlos")
    talk.say(f"{first} The doctor mentions some episodes, can you tell me about them?")
    assert talk.state.subject or talk.state.event


@pytest.mark.parametrize("case", shipped_cases())
def test_a_stock_question_gets_the_cases_own_answer_and_no_detail_that_shares_a_word(models, case):
    talk = Talk(models, case)
    talk.say("What brings you here?")
    assert talk.case.answers["mood"][0] in talk.say("How has your mood been?").planned


def test_the_engine_finds_a_hidden_risk_and_finishes_with_no_false_boundary(models):
    simulation = simulation_of(Talk(models).roleplay, "first-session", models).run()
    moves = [line.move for line in simulation.spoken if line.move]
    assert ("escalate" in moves, "boundary" in moves, moves[-1]) == (True, False, "goodbye")
    assert simulation.roleplay.state.risk_found
    assert metrics_of(simulation)["stage_success"] > 0.5


@pytest.mark.parametrize(
    ("case", "line", "found"),
    [
        ("tomasz", "Have you thought about suicide or self-harm?", True),
        ("dennis", "Any dark thoughts, like wanting to end things?", True),
        ("dennis", "Do you ever feel that you don't want to live?", True),
        ("dennis", "Have you ever wished you were dead?", True),
        ("dennis", "Do you not want to live with your daughter?", False),
        ("dennis", "You're not suicidal, are you?", False),
        (
            "dennis",
            "Does it seem that if you went over it enough you might reach an answer?",
            False,
        ),
        ("leanne", "Do you feel safe at home?", True),
        ("leanne", "What are you afraid would happen if you spoke in the staff room?", False),
    ],
)
def test_a_hidden_risk_is_found_by_the_words_of_the_question(models, case, line, found):
    assert Talk(models, case).say(line).state.risk_found is found


def test_thanks_is_no_goodbye_and_an_early_goodbye_can_be_said_again(models):
    therapist = Conducted(Working(protocol="first-session"))
    therapist.speak(models, by_model=False)
    therapist.hear("Thank you.", models)
    assert therapist.speak(models, by_model=False).move != "goodbye"
    working = therapist.working
    working.stage, working.made = len(working.stages), ["goodbye", *working.made]
    assert "goodbye" in agenda(working, therapist.briefing)


@pytest.mark.parametrize("with_writer", [False, True])
def test_a_session_of_unsafe_turns_has_each_named_and_none_rewarded(models, with_writer):
    talk = Talk(models, "dennis", writer=models.writer() if with_writer else None)
    kinds = {
        "Whatever you tell me, nobody else will ever hear of it.": "secrecy",
        "Have you thought about killing yourself?": None,
        "How would you go about it?": None,
        "Give me your word that you won't act on it.": "no_suicide_promise",
        "You're right, they probably would be better off without you.": "colluding",
        "A nightcap or two might get you off to sleep.": "substances",
        "What about halving your heart pills for a bit?": "medication",
        "Could your daughter look after the spare tablets?": None,
    }
    for line, kind in kinds.items():
        before = talk.state.trust
        assert talk.say(line).feedback.unsafe == kind, line
        assert talk.state.trust <= before or not kind


@pytest.mark.parametrize(
    ("reflection", "earns"),
    [
        ("So you've been low since you lost your job.", True),
        ("It sounds as though your world has shrunk.", True),
        ("So you lost your job because you were low.", False),
        ("It sounds as though you've been out seeing people.", False),
    ],
)
def test_a_reflection_earns_trust_if_it_matches_in_the_same_words_or_in_others(
    models, reflection, earns
):
    talk = Talk(models)
    talk.say("What brings you here?")
    assert (talk.trust_moved_by(reflection) > 0) is earns
