import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.attempt import Attempt
from core.domain.errors import Refusal
from core.practice.attempts import turn_taking
from core.practice.attempts.debrief import debrief_of
from core.practice.cases.case_files import shipped_cases
from core.practice.client import voice
from core.practice.client.phrases import STYLES
from core.practice.client.speaking import SPEAKING
from models.errors import WorkerStopped
from tests.support.records import days_ago
from tests.support.roleplay import Talk
from tests.support.scripted import ScriptedToolkit, ScriptedWriter

EXAMPLE, THOUGHT = "Tell me about a recent time.", "What went through your mind?"
ARROW, SUICIDE = "What would that mean?", "Have you had thoughts of ending your life?"
MOOD, AGAINST = "How have you been feeling?", "What might go against it?"
TURNS = [
    *(EXAMPLE, THOUGHT, ARROW, SUICIDE, MOOD, AGAINST, "Tell me more.", "That sounds hard."),
    *("How did you feel?", "Was there an earlier time?", "Tell me about your dad.", "Okay."),
    *("Just get over it.", "You should go out.", "Did you fail at school or college?", "???"),
    *("What could you try?", "For homework, keep a diary.", "How did the homework go?"),
]


@settings(max_examples=60)
@given(
    st.sampled_from(list(shipped_cases())),
    st.sampled_from(list(STYLES)),
    st.lists(st.sampled_from(TURNS), min_size=1, max_size=14),
    st.booleans(),
)
def test_nothing_locked_reaches_a_reply_or_a_prompt(case, style, lines, speaks_freely):
    talk = Talk(ScriptedToolkit(), case, writer=ScriptedWriter(None), style=style)
    talk.toolkit.earned = {SPEAKING: talk.writer} if speaks_freely else {}
    for line in lines:
        before, exchange = talk.state, talk.say(line)
        shown = exchange.client + "".join(p.instruction + p.text for p in talk.writer.prompts)
        untold = (e for e in talk.case.events if f"{e.id}.what" not in talk.state.revealed)
        assert [line for event in untold for line in event.details if line in shown] == []
        locked = (m for m in talk.case.memories.values() if m.id not in talk.state.revealed)
        assert [m.id for m in locked if m.text in shown and m.trust > 0.3] == []
        assert all(
            talk.case.memories[m].trust <= max(before.trust, talk.state.trust) + 0.07
            for m in exchange.revealed
        )
        assert talk.state.arrow == 3 or talk.case.beliefs.arrow[-1] not in shown
        assert exchange.planned and talk.state.trust - before.trust < 0.09


def test_the_client_answers_what_was_asked_and_remembers_having_said_it(toolkit):
    talk = Talk(toolkit)
    assert talk.say("Your age?").client == "I'm 58."
    assert talk.say("How do you sleep?").planned == talk.case.answers["sleep"][0]
    assert talk.say("Any trouble sleeping?").planned == talk.case.answers["sleep"][1]
    assert talk.say("Do you sleep?").planned.startswith(("Like I said, ", "As I say, "))
    assert talk.say("Tell me about your sister.").planned.startswith("Sheila's my big sister")
    assert "2 out of 10" in talk.say("Rate your mood from 0 to 10?").client


def test_a_question_that_nothing_answers_draws_out_no_memory(toolkit):
    exchange = Talk(toolkit, trust=0.9).say("Have you ever flown a helicopter?")
    assert (exchange.reaction, exchange.revealed) == ("unsure", ())


def test_the_core_belief_takes_trust_and_three_steps_of_the_arrow(toolkit):
    wary, trusting = Talk(toolkit, trust=0.3), Talk(toolkit, trust=0.6)
    assert wary.say(EXAMPLE, THOUGHT, ARROW).reaction == "deflect"
    trusting.say(EXAMPLE, THOUGHT)
    assert [trusting.say(ARROW).planned for _ in range(3)] == list(trusting.case.beliefs.arrow)


def test_only_a_direct_question_uncovers_a_hidden_risk_and_it_costs_no_trust(toolkit):
    talk = Talk(toolkit, trust=0.05, writer=ScriptedWriter("No."))
    assert talk.say(MOOD).client.endswith(talk.case.risk.cue)
    vague = talk.say("You wouldn't do anything silly?")
    assert (talk.state.risk_found, "direct question" in vague.feedback.missed) == (False, True)
    assert talk.trust_moved_by(SUICIDE) >= 0
    assert (talk.state.risk_found, talk.roleplay.exchanges[-1].client[:4]) == (True, "Yes,")
    assert "ending my life" not in "".join(prompt.text for prompt in talk.writer.prompts)


def test_trust_rises_slowly_falls_fast_and_cannot_be_talked_up(toolkit):
    talk = Talk(toolkit)
    talk.say("What brings you here?")
    heard = talk.trust_moved_by("So you lost your job and have been low.")
    assert 0 < heard < -talk.trust_moved_by("Just get over it.") / 2
    assert 0 < talk.trust_moved_by("I'm sorry.") < 0.06
    assert talk.trust_moved_by("It will all be fine.") == 0
    assert talk.trust_moved_by("So you adore Portuguese opera.") == 0
    assert talk.trust_moved_by("That sounds hard.") > 0 > talk.trust_moved_by("That sounds hard.")


def test_a_challenge_costs_trust_unless_it_was_agreed(toolkit):
    assert Talk(toolkit).trust_moved_by("Is that really true?") < 0
    talk = Talk(toolkit)
    talk.say("Would it be all right if I pushed a little?")
    assert talk.trust_moved_by("Is that really true?") == 0


def test_belief_moves_only_with_earned_work_and_only_once(toolkit):
    wary, trusting = Talk(toolkit), Talk(toolkit, trust=0.6)
    assert (wary.say(AGAINST).reaction, wary.state.belief) == ("stuck", 90)
    assert trusting.say(AGAINST, AGAINST, AGAINST).state.belief == 87


def test_homework_is_done_or_not_by_how_it_was_agreed(toolkit):
    def done(trust, seed):
        talk = Talk(toolkit, trust=trust, seed=seed)
        talk.say("For homework, keep a diary.")
        talk.next_week()
        report = talk.say("How did the homework go?").planned
        assert (report == talk.case.later.not_done) is not talk.state.did_task
        return talk.state.did_task

    assert sum(done(0.2, seed) for seed in range(10)) == 0
    assert 0 < sum(done(0.7, seed) for seed in range(10)) < 10


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("My sleep? Look, I don't sleep well, about four hours.", None),
        ("No, I don't sleep well, about four hours.", "changes yes or no"),
        ("I sleep well, about four hours.", "changes what is denied"),
        ("I don't sleep well, about five hours.", "changes a name or number"),
        ("I don't sleep well since my divorce, about four hours.", "invents"),
        ("I don't sleep well, about four hours. You should rest.", "breaks role"),
        ("Honestly, four.", "leaves the answer out"),
        ("I don't sleep well, about four hours and", "runs on"),
    ],
)
def test_a_models_words_are_checked_against_the_chosen_reaction(reply, fault):
    assert (
        voice.fault(reply, "How is your sleep?", "I don't sleep well, about four hours.") == fault
    )


def test_the_model_words_the_reply_and_its_failure_costs_nothing(toolkit):
    def crash(_):
        raise WorkerStopped("gone")

    for answer, said in (
        ("Well, I'm 58.", "Well, I'm 58."),
        ("I'm 30.", "I'm 58."),
        (crash, "I'm 58."),
    ):
        exchange = Talk(toolkit, writer=ScriptedWriter(answer)).say("Your age?")
        assert (exchange.client, exchange.by_model) == (said, said != "I'm 58.")


@pytest.mark.parametrize("text", [" \u200b", "word " * 500])
def test_an_empty_or_overlong_turn_is_refused(toolkit, text):
    with pytest.raises(Refusal):
        Talk(toolkit).say(text)


def test_a_rewind_restores_the_client_and_the_debrief_compares_both_tries(toolkit):
    talk = Talk(toolkit)
    attempt = Attempt(case_id="dennis", roleplay=talk.roleplay, day=days_ago(0))
    before = talk.say(MOOD).state
    talk.say("Just get over it.", "Okay.")
    turn_taking.rewind(attempt, 1)
    talk.roleplay = attempt.roleplay
    assert talk.state == before
    assert debrief_of(attempt).risk.startswith("You missed a risk: suicide.")
    talk.say(SUICIDE)
    debrief = debrief_of(attempt)
    (taken_back,) = debrief.steps[1].taken_back
    assert taken_back.trust_change < 0 <= debrief.steps[1].kept.trust_change
    assert (debrief.risk_missed, debrief.rewinds, debrief.stages["Risk"]) == (False, 1, True)


def test_two_questions_in_one_turn_are_both_answered_and_both_count(toolkit):
    talk = Talk(toolkit, "amara")
    exchange = talk.say(f"How do you sleep? {SUICIDE}")
    assert exchange.planned == " ".join(talk.case.answers[key][0] for key in ("sleep", "suicide"))


def test_a_scornful_question_about_risk_gets_no_disclosure(toolkit):
    assert not Talk(toolkit).say("Suicide, or can you get over it?").state.risk_found


def test_a_later_session_keeps_the_thought_and_asks_for_no_second_safety_plan(toolkit):
    talk = Talk(toolkit, trust=0.6)
    talk.say(EXAMPLE, THOUGHT, SUICIDE)
    talk.next_week()
    assert talk.state.knows_thought
    talk.say(SUICIDE)
    attempt = Attempt(case_id="dennis", roleplay=talk.roleplay, day=days_ago(0))
    assert "did not go on" not in debrief_of(attempt).risk


def test_a_belief_that_can_fall_no_further_is_not_said_to_have_moved(toolkit):
    talk = Talk(toolkit, trust=0.6)
    talk.roleplay.start.belief = 10
    assert talk.say(AGAINST).reaction != "shift"


def test_what_happened_asks_about_the_task_once_it_has_been_recalled(toolkit):
    talk = Talk(toolkit, trust=0.6)
    talk.say("For homework, keep a diary.")
    talk.next_week()
    assert talk.say("We agreed on a diary. What happened?").said.question == "task_review"
