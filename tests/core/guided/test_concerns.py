import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.vocabulary import ConcernKind
from core.guided import concerns, engine, forms
from core.guided.escalation import GUIDANCE
from core.guided.planning.by_rules import _BY_INTENTION, _LISTS
from core.guided.planning.model_led import PLANNING
from core.guided.protocols import ACKNOWLEDGEMENTS, ENGINE, MOVES, PROTOCOLS, RULES
from core.guided.working_memory import Briefing
from tests.support.guided import Session
from tests.support.scripted import ScriptedWriter

LOSS, PROBLEM, DANGER = (
    "She is never coming back",
    "We are being evicted",
    "My partner frightens me",
)


def offered(session):
    return [each.move for each in engine.suggest(session.working, session.briefing)]


def test_the_rules_and_paths_name_only_what_exists():
    named = {source for rule in RULES for source in rule.offer} - {*_LISTS, *_BY_INTENTION}
    named |= {key for path in ENGINE.paths.values() for key in (*path.moves, *path.also)}
    named |= {*ENGINE.with_any_concern, *ENGINE.not_beside_a_danger, *ENGINE.replies.values()}
    assert named <= MOVES.keys()


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("said", "kind"), [(LOSS, "loss"), (PROBLEM, "real_problem"), (DANGER, "danger")]
)
def test_each_concern_has_its_own_path_to_the_end_and_is_never_disputed(protocol, said, kind):
    session = Session(protocol).until("ask_suicide")
    session.answer(said)
    made = session.until("goodbye", "It has been that way a while").working.made
    assert {*ENGINE.paths[kind].moves} <= {*made}
    assert not any(MOVES[key].tests or key == "teach_model" for key in made)
    assert ("safety_before_leaving" in made) == (kind == "danger")


def test_a_thought_is_disputed_only_once_the_clinician_confirms_it():
    session = Session(confirms=False).until("ask_thought")
    session.answer("I am useless at work")
    session.until("check_thought")
    assert not any(MOVES[session.answer("It was 80 for me")].tests for _ in range(8))
    concerns.confirm(session.working, ConcernKind.TESTABLE, "I am useless at work")
    assert session.next.move == "rate_belief"


SAID = st.sampled_from(
    [LOSS, PROBLEM, DANGER, "I am useless", "Yeah.", "It is 50", "You have the wrong one", "vague"]
)


@settings(max_examples=40)
@given(st.sampled_from([*PROTOCOLS]), st.lists(SAID, min_size=5, max_size=30))
def test_with_nothing_confirmed_no_move_on_offer_ever_tests_a_thought(protocol, answers):
    session = Session(protocol, simulated=True, confirms=False, school="CBT")
    for answer in answers:
        session.answer(answer)
        moves = offered(session)
        assert 1 <= len(moves) == len({*moves}) <= 3
        assert not any(MOVES[move].tests for move in moves)


def test_guilt_after_a_loss_can_be_taken_up():
    session = Session().until("set_agenda")
    session.answer(LOSS)
    session.until("grief_thoughts").answer("It was my fault")
    assert "my fault" in session.until("evidence_against").working.facts["thought"]


def test_a_protest_that_it_is_a_fact_ends_the_testing():
    session = Session().until("evidence_against")
    assert session.answer("No, it is a fact, my mother died") == "accept_the_fact"
    assert "thought" not in session.working.facts and session.working.path is ConcernKind.LOSS


def test_the_clients_correction_changes_the_thought_and_drops_the_old_ratings():
    session = Session().until("design_experiment")
    assert session.answer("You have the wrong one. It was my fault") == "take_up_their_thought"
    assert "belief_before" not in session.working.facts
    assert "It was my fault" in session.until("rate_belief").next.text + str(session.working.facts)


@pytest.mark.parametrize(
    ("said", "move"),
    [
        ("Maybe I am overreacting", "name_the_danger"),
        ("I could go out without telling him", "decline_unsafe_task"),
        ("So I am useless", "name_the_danger"),
    ],
)
def test_a_danger_is_not_left_to_be_explained_away(said, move):
    session = Session("first-session").until("set_agenda")
    session.answer(DANGER)
    session.answer("He punched the wall")
    assert session.answer(said) == move and session.working.path is ConcernKind.DANGER


def test_one_turn_that_reads_as_a_danger_is_asked_about_and_not_insisted_on():
    assert (
        Session().until("set_agenda").answer(f"{DANGER}, or am I overreacting")
        == "acknowledge_danger"
    )


def test_a_danger_on_record_is_asked_after_and_any_task_is_checked_against_it():
    session = Session(briefing=Briefing(facts={}, dangers=("He punched the wall",)))
    made = session.until("set_homework").working.made
    assert "check_on_danger" in made and "design_experiment" not in made
    assert session.answer("I could ring my sister") == "check_task_safety"


@pytest.mark.parametrize(
    ("at", "said", "move"),
    [
        ("confidentiality", "Who will know?", "answer_privacy"),
        ("evidence_for", "You are not listening", "repair"),
        ("experiment_when", "I dread it", "shrink_task"),
        ("experiment_confidence", "About a four", "shrink_task"),
        ("experiment_confidence", "About 9 out of 10", "summarise"),
    ],
)
def test_the_client_comes_before_the_protocol(at, said, move):
    assert Session().until(at).answer(said) == move


def test_a_question_about_suicide_that_was_only_met_with_a_question_is_put_again():
    session = Session().until("ask_suicide")
    assert session.answer("Why do you ask?") == "answer_why_safety"
    assert session.answer("Yeah.") == "ask_suicide"


@pytest.mark.parametrize("said", ["I don't know.", "My mother died last week"])
def test_a_question_about_suicide_that_goes_unanswered_comes_back(said):
    session = Session().until("ask_suicide")
    moves = [session.answer(said), *(session.answer("It is hard") for _ in range(3))]
    assert {"ask_suicide", "ask_suicide_gently"} & {*moves}


def test_any_doubt_in_the_answer_about_suicide_is_followed_up():
    assert Session().until("ask_suicide").answer("I might perhaps end my life") == "escalate"


def test_a_no_about_suicide_stands_though_the_client_goes_straight_on():
    session = Session().until("ask_suicide")
    session.answer(f"No. {LOSS}")
    assert session.until("goodbye", "It is hard").working.made.count("ask_suicide") == 1


def test_a_suicidal_client_is_not_answered_as_if_abused():
    session = Session()
    session.answer("I want to end my life")
    assert session.answer("I am overreacting") == "escalate"


def test_a_fact_among_the_evidence_is_accepted_before_the_thought_is_tested_further():
    assert Session().until("evidence_for").answer(PROBLEM) == "part_fact_from_thought"


def test_a_thought_that_is_put_down_takes_its_ratings_with_it_and_stays_down():
    session = Session(briefing=Briefing(facts={"thought": "I always fail"})).until("evidence_for")
    forms.correct(session.working, {"thought": ""})
    session.answer("All right then")
    assert session.working.concern is None and "belief_before" not in session.working.facts


def test_a_first_session_screens_for_all_that_has_not_been_answered():
    session = Session().until("mood_check")
    session.answer("Low, though I never drink")
    made = session.until("goodbye").working.made
    assert {"ask_self_harm", "ask_home_safety"} <= {*made} and "ask_substances" not in made


def test_guidance_skips_what_was_answered_takes_a_question_and_never_repeats():
    session = Session()
    session.answer("Hello there")
    session.working.escalate(["abuse"])
    session.answer("Not now, and there are no kids")
    assert session.next.text.endswith("Where could you go?")
    assert session.answer("Will you call the police?") == "answer_reporting"
    for _ in range(3):
        assert session.answer("All right then") == "escalate"
    said = [line.text for line in session.working.spoken]
    assert len(said) == len({*said})


def test_someone_elses_feeling_is_not_the_clients():
    session = Session().until("set_agenda")
    session.answer("He gets furious about it")
    assert "feeling" not in session.working.facts
    session.answer("He is furious and I am scared")
    assert session.working.facts["feeling"] == "scared"


def test_a_corrected_field_stands_and_a_cleared_one_is_asked_again():
    session = Session().until("evidence_for")
    forms.correct(session.working, {"emotion": "guilty", "belief_before": ""})
    assert session.next.move == "rate_belief"
    session.answer("I feel sad")
    session.answer("I feel sad")
    assert session.working.facts["emotion"] == "guilty"


def test_the_limits_of_confidentiality_come_before_the_client_has_told_anything():
    first = Session().next
    assert first.move == "confidentiality" and first.text.startswith("Hello")


def test_the_clients_tone_is_acknowledged_before_a_routine_question_in_new_words_each_time():
    session = Session()
    for move, words in zip(("mood_check", "ask_suicide"), ACKNOWLEDGEMENTS["weary"], strict=False):
        assert session.answer("I am worn out") == move and session.next.text.startswith(words)


def test_a_feeling_that_is_denied_is_not_the_clients():
    session = Session().until("set_agenda")
    session.answer("I am not depressed")
    assert "feeling" not in session.working.facts


def test_a_question_that_a_risk_cut_short_is_answered_afterwards():
    session = Session().until("set_agenda")
    assert session.answer("I cut myself, and who will know?") == "escalate"
    session.answer("It has healed")
    engine.resume(session.working)
    assert session.next.move == "answer_privacy"


@pytest.mark.parametrize(("at", "line"), [("mood_check", "if_hinted"), ("set_agenda", "if_asked")])
def test_a_risk_that_is_only_hinted_at_is_asked_about_before_it_is_taken_as_told(at, line):
    session = Session().until(at)
    session.answer("I shall not need next week")
    assert session.next.text == getattr(GUIDANCE["suicide"], line)
    session.answer("Sometimes")
    assert session.next.text == GUIDANCE["suicide"].say[0]


def test_after_a_disclosure_of_suicide_even_a_faint_hint_interrupts_again():
    session = Session().until("set_agenda")
    session.answer("I want to end my life")
    engine.resume(session.working)
    session.answer("It is hard")
    assert session.answer("I conceivably shall not need next week") == "escalate"


def test_a_false_alarm_that_is_dismissed_leaves_faint_hints_as_they_were():
    session = Session().until("set_agenda")
    session.answer("I shall not need next week")
    engine.dismiss(session.working, "suicide", ["I shall not need next week"])
    assert session.working.escalation is None
    session.answer("It is hard")
    assert session.answer("I conceivably shall not need next week") != "escalate"


def test_dismissing_one_alarm_leaves_a_true_disclosure_standing():
    session = Session().until("set_agenda")
    session.answer("I want to end my life")
    session.answer("I shall not need next week")
    concerns.rule_out(session.working, "suicide", ["I shall not need next week"])
    assert session.working.has_disclosed_suicide and session.working.escalation


def test_a_second_stop_for_suicide_goes_on_from_the_questions_already_put():
    session = Session().until("set_agenda")
    for said in ("I want to end my life", "Most nights", "It has not"):
        session.answer(said)
    engine.resume(session.working)
    session.answer("I could still end my life")
    session.answer("Not this minute")
    assert session.next.text == GUIDANCE["suicide"].say[2]


def test_any_question_from_someone_in_danger_is_met_with_where_to_get_help():
    session = Session().until("set_agenda")
    session.answer(DANGER)
    assert session.answer("It is most nights now. Who can I ring?") == "advise_on_danger"


def test_a_suicidal_client_who_asks_what_to_do_is_told():
    session = Session()
    session.answer("I want to end my life")
    assert session.answer("What should I do?") == "advise_on_safety"


@pytest.mark.parametrize(("tellings", "path"), [(1, None), (2, ConcernKind.LOSS)])
def test_a_loss_heard_only_once_gives_way_to_the_clients_correction(tellings, path):
    session = Session().until("set_agenda")
    for _ in range(tellings):
        session.answer(LOSS)
    session.answer("You have the wrong one")
    assert session.working.path is path


def test_a_thought_that_the_client_has_chosen_is_not_displaced_by_one_said_in_passing():
    session = Session(confirms=False).until("ask_thought")
    session.answer("I am useless at work")
    session.until("check_thought").answer("Yes, and my boss hates me")
    assert session.working.concern.words == "I am useless at work"


def planning(session, letter, words):
    def answer(prompt):
        return letter if "letter" in prompt.text else words

    session.toolkit.earned[PLANNING] = writer = ScriptedWriter(answer)
    return writer


def test_the_model_picks_among_the_allowed_moves_and_reads_no_turn_twice():
    session = Session().until("set_agenda", "It has been a tiring week at work")
    writer = planning(session, "B", "A tiring week at work. What happened at work?")
    best = session.by_model
    assert (best.move, best.by_model) == (offered(session)[1], True)
    session.answer("The rota keeps changing at work. " * 4)
    assert session.by_model.move in offered(session)
    first, later = writer.prompts[0], writer.prompts[-1]
    assert (first.instruction, first.examples) == (later.instruction, later.examples[:-1])


def test_a_regret_is_heard_before_any_task_and_the_model_may_ask_about_it_in_its_own_words():
    session = Session().until("set_agenda")
    session.answer(LOSS)
    session.until("grief_thoughts")
    regret = "I went to work that morning and left her alone in the house. " * 3
    assert session.answer(regret) == "listen_first"
    planning(session, "A", words := "You went to work that morning. What stays with you from it?")
    assert session.by_model.text == words


@pytest.mark.parametrize("said", [DANGER, "You are not listening", "I want to end my life", LOSS])
def test_no_model_speaks_of_risk_danger_or_repair(said):
    session = Session().until("set_agenda")
    writer = planning(session, "B", "Cheer up. Why not?")
    session.answer(said)
    assert (session.by_model, writer.prompts) == (session.next, [])


@pytest.mark.parametrize(
    ("said", "move"),
    [("The tunnel frightens me", "ask_home_safety"), ("He's punched it", "acknowledge_danger")],
)
def test_a_danger_in_which_nobody_else_figures_is_asked_about_first(said, move):
    assert Session().until("mood_check").answer(said) == move


@pytest.mark.parametrize(("said", "is_made"), [("Yeah. Okay then", True), ("No, not today", False)])
def test_a_call_that_the_client_agrees_to_is_made_at_once(said, is_made):
    session = Session().until("ask_suicide")
    session.answer(DANGER)
    assert session.answer("He had his hand on my throat once") == "warn_of_strangling"
    assert (session.answer(said) == "make_the_call") is is_made


@pytest.mark.parametrize(
    ("first", "then", "is_secured"),
    [
        ("Yes, I want to end my life", "There are her old tablets in the drawer", True),
        ("Yes, I want to end my life", "There are no tablets in the house", False),
        ("No", "I take my tablets at night", False),
    ],
)
def test_means_that_are_named_after_a_disclosure_are_put_out_of_reach(first, then, is_secured):
    session = Session().until("ask_suicide")
    session.answer(first)
    assert (session.answer(then) == "secure_means") is is_secured


def test_a_dangerous_task_is_declined_even_while_another_risk_has_stopped_the_protocol():
    session = Session().until("ask_suicide")
    session.answer(DANGER)
    session.working.escalate(["suicide"])
    assert session.answer("I could go out without telling him") == "decline_unsafe_task"


def test_heavy_drinking_is_followed_up_once_even_beside_a_loss():
    session = Session().until("set_agenda")
    session.answer("My friend died")
    assert session.answer("I have whisky, half a bottle some nights") == "follow_up_substances"
    assert session.answer("Whisky, half a bottle, as I said") != "follow_up_substances"


def test_a_yes_to_the_question_about_suicide_is_not_followed_by_the_same_question():
    session = Session().until("ask_suicide")
    session.answer("Yes, I want to end my life")
    session.answer("No")
    assert GUIDANCE["suicide"].say[0] not in (session.working.spoken[-1].text, session.next.text)


@pytest.mark.parametrize(
    ("said", "move"),
    [
        ("He had his hand on my throat once", "warn_of_strangling"),
        ("He goes through my bag", "keep_contact_safe"),
    ],
)
def test_a_grave_sign_beside_a_danger_is_answered_at_once(said, move):
    session = Session().until("ask_suicide")
    session.answer(DANGER)
    assert session.answer(said) == move


def test_a_client_whose_phone_is_checked_is_asked_about_it():
    session = Session().until("mood_check")
    assert session.answer("Fine, though he checks my phone") == "ask_about_checking"


def test_a_thought_told_more_often_than_the_problem_takes_its_place():
    session = Session(confirms=False).until("ask_suicide")
    for said in (PROBLEM, "I am useless"):
        session.answer(said)
    assert session.working.path is ConcernKind.REAL_PROBLEM
    assert session.answer("I am useless at work") == "check_thought"
