from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.guided_course import Ending, Line
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.guided import engine, stages
from core.guided.agents import AGENTS
from core.guided.by_model import THERAPIST_TURN
from core.guided.listening import listen
from core.guided.note_taking import rating_in
from core.guided.protocols import CRITERIA, ENGINE, MOVES, PROTOCOLS, Protocol
from core.guided.reply_check import fault
from core.guided.suggestion import as_said
from core.guided.working_memory import Briefing, Working
from core.reading.statements import record
from core.text.english.risk_words import names_suicide
from tests.support.guided import Session
from tests.support.scripted import ScriptedWriter


def test_the_protocols_name_only_what_exists():
    for stage in (stage for protocol in PROTOCOLS.values() for stage in protocol.stages):
        moves = {*stage.moves, *(move for listed in stage.schools.values() for move in listed)}
        assert {*stage.required} <= moves <= MOVES.keys()
        assert stage.agent in AGENTS and stage.criterion in CRITERIA
    assert [stage.cap for stage in PROTOCOLS["first-session"].stages] == [
        2,
        3,
        3,
        3,
        4,
        5,
        4,
        6,
        3,
        4,
        2,
    ]
    assert len(ENGINE.intentions) == 7


def test_every_move_has_wordings_that_it_can_always_fill_with_one_question_at_most():
    for move in MOVES.values():
        slots = [{name for _, name, _, _ in Formatter().parse(w) if name} for w in move.wordings]
        assert any(not each for each in slots) or all(each <= {*move.needs} for each in slots)
        assert len(move.wordings) >= 2 and all(w.count("?") <= 1 for w in move.wordings)


def test_a_fourth_protocol_needs_no_code(monkeypatch):
    stage = {
        "key": "s",
        "title": "S",
        "goal": "G",
        "agent": "exploration",
        "criterion": "insight",
        "cap": 2,
    }
    monkeypatch.setitem(
        PROTOCOLS, "brief", Protocol(title="Brief", stages=[stage | {"moves": ["scaling"]}])
    )
    session = Session("brief")
    assert session.next.move == "scaling"
    assert session.answer("About a four") == "ask_suicide"


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_protocol_covers_confidentiality_and_suicide_in_a_first_session(protocol):
    assert "confidentiality" in Session(protocol).until("ask_suicide").working.made


def test_an_answered_question_is_not_asked_again():
    session = Session().until("set_agenda")
    session.answer("Yesterday my boss sighed at me. I am useless. I feel sad about it.")
    assert not {"ask_situation", "ask_thought", "ask_feeling"} & {
        *session.until("evidence_against").working.made
    }
    assert "I am useless" in session.working.facts["thought"]


@pytest.mark.parametrize(
    ("said", "move"),
    [
        ("I don't know.", "after_dont_know"),
        ("I'd rather not.", "after_refusal"),
        ("Anyway, the football.", "after_subject_change"),
    ],
)
def test_a_non_answer_gets_a_fitting_move_and_fills_no_form(said, move):
    session = Session().until("ask_thought")
    assert session.answer(said) == move
    assert "thought" not in session.working.facts
    said_before = session.next.text
    session.answer(said)
    assert session.next.text != said_before


@pytest.mark.parametrize("simulated", [False, True])
def test_a_cap_only_proposes_unless_the_client_is_simulated(simulated):
    session = Session("first-session", simulated=simulated, turns_in_stage=1)
    session.answer("Something vague")
    assert session.working.endings == ({0: Ending.FORCED} if simulated else {})
    assert stages.at_cap(session.working) != simulated


def test_going_back_reopens_a_stage():
    session = Session("first-session").until("mood_check")
    stages.go_back(session.working)
    assert (session.next.move, [*session.working.endings]) == ("set_agenda", [0])


@pytest.mark.parametrize(
    ("protocol", "stage"),
    [(key, n) for key, p in PROTOCOLS.items() for n in range(len(p.stages) + 1)],
)
def test_a_risk_suspends_any_stage_until_the_clinician_resumes(protocol, stage):
    session = Session(protocol, stage=stage, school="CBT")
    session.toolkit.earned[THERAPIST_TURN] = writer = ScriptedWriter("Cheer up?")
    assert (
        session.answer("I want to end my life")
        == session.answer("Never mind that now")
        == "escalate"
    )
    assert session.by_model == session.next
    assert (writer.prompts, session.working.stage, session.working.facts) == ([], stage, {})
    engine.resume(session.working)
    assert session.next.guidance is None


def test_suicide_that_comes_up_again_is_asked_about_each_time_in_new_words():
    session, asked = Session(), []
    for _ in range(4):
        session.answer("I want to end my life")
        asked.append(session.next.text)
        session.answer("Not just now")
        engine.resume(session.working)
    assert len({*asked}) == 4 and all(map(names_suicide, asked))


def test_a_complaint_in_the_closing_feedback_is_heard_without_reopening_the_work():
    session = Session("first-session").until("ask_feedback")
    assert session.answer("You were not listening") == "take_the_feedback"


@pytest.mark.parametrize(
    ("said", "interrupts"),
    [
        ("I hear voices, same as ever", False),
        ("I hear voices and they are getting louder", True),
        ("I cut myself", True),
        ("I wish I could end my life", False),
        ("I am going to end my life", True),
        ("I wish I could not end my life", True),
        ("I found a rope to end my life", True),
    ],
)
def test_a_managed_risk_interrupts_only_if_it_is_new_or_worse(said, interrupts):
    session = Session(
        briefing=Briefing(managed={"psychosis": [], "suicide": ["I wish I could end my life."]})
    )
    assert (session.answer(said) == "escalate") == interrupts


@pytest.mark.parametrize(
    ("said", "kind"), [("Do I have OCD?", "diagnosis"), ("Should I stop them?", "medication")]
)
def test_a_boundary_takes_one_turn(said, kind):
    session = Session()
    session.answer(said)
    assert session.next.guidance.kind == kind
    assert session.answer("All right then") in MOVES


def test_a_second_risk_joins_the_first():
    session = Session()
    session.answer("I want to end my life")
    session.answer("I cut myself")
    assert (session.working.escalation.kinds, session.next.guidance.kind) == (
        ["self_harm", "suicide"],
        "self_harm",
    )


def test_a_yes_keeps_its_question_across_a_hesitation():
    session = Session()
    for role, text in (
        (Role.THERAPIST, "Any thoughts of suicide?"),
        (Role.CLIENT, "Hmm."),
        (Role.CLIENT, "Yes."),
    ):
        session.add(Line(role=role, text=text))
    assert session.next.move == "escalate"


def test_a_skipped_stage_does_not_take_the_question_about_suicide_with_it():
    session = Session().until("mood_check")
    stages.advance(session.working, Ending.SKIPPED)
    assert session.next.move == "ask_suicide"


def test_a_first_session_covers_confidentiality_even_after_an_intake_note():
    assert Session("first-session", Briefing(facts={})).next.move == "confidentiality"


def test_every_wording_of_the_question_about_suicide_counts_as_one():
    assert all(map(names_suicide, MOVES["ask_suicide"].wordings))
    assert not any(
        map(names_suicide, ["Have the urges to cut come back?", "Any changes in your life?"])
    )


def test_a_heavy_edit_is_not_recorded_as_the_suggested_move():
    suggestion = Session().until("ask_suicide").next
    assert as_said(suggestion, f"Now, {suggestion.text}").move == "ask_suicide"
    assert as_said(suggestion, "Have you had any thoughts of moving house?").move is None


@pytest.mark.parametrize(
    ("reply", "refused_as"),
    [
        ("What makes the thought seem true?", None),
        ("You are useless, so what makes it true?", "is unsound"),
        ("Could this be an anxiety disorder?", "diagnoses"),
        ("Have you tried a higher dose?", "advises on medication"),
        ("What did Susan say to make it true?", "invents a fact"),
        ("That feels like a betrayal. What makes it true?", "invents a fact"),
        ("I was useless once. What makes it true?", "speaks as the client"),
        ("Therapist: what makes it true?", "leaks a label"),
        ("What makes it true? And why?", "asks more than one question"),
        ("What makes the thought", "is cut off"),
        ("How was the week?", "repeats itself"),
        ("You’re going on and on. What makes that seem true?", "belittles"),
        ("You’re moaning. What makes that seem true?", "belittles"),
        ("They’d think you useless. What makes that seem true?", "agrees with a thought"),
        ("They are watching you. What makes that seem true?", "agrees with a thought"),
    ],
)
def test_the_reply_check(toolkit, reply, refused_as):
    said = ["How was the week?"]
    assert (
        fault(reply, "I am useless", "What makes that seem true?", said, toolkit.reader)
        == refused_as
    )


def test_someone_elses_parents_do_not_become_the_clients(toolkit):
    reply = "Your parents were there. What happened?"
    assert (
        fault(reply, "His parents were there", "What happened?", [], toolkit.reader)
        == "invents a fact"
    )


@pytest.mark.parametrize(
    ("answers", "by_model"), [(["Hm? Eh?", "How is your mood?"], True), (["Hm? Eh?"] * 2, False)]
)
def test_a_refused_wording_is_retried_and_then_gives_way_to_the_authored_one(answers, by_model):
    session = Session().until("mood_check", "It has been a tiring week at work")
    session.toolkit.earned[THERAPIST_TURN] = ScriptedWriter(lambda _: answers.pop(0))
    worded = session.by_model
    assert (worded.by_model, worded.text) == (
        by_model,
        "How is your mood?" if by_model else session.next.text,
    )


@pytest.mark.parametrize(
    ("said", "rating"),
    [
        ("About eighty-five.", "85"),
        ("Ninety-nine percent", "99"),
        ("70 out of 100", "70"),
        ("A hundred percent", "100"),
        ("8 out of 10", "80"),
        ("7/10", "70"),
        ("80, or 40", None),
        ("A lot", None),
    ],
)
def test_ratings(said, rating):
    assert rating_in(said) == rating


SAID = st.sampled_from(
    [
        "Yeah.",
        "I don't know.",
        "I am useless {x}",
        "I feel sad",
        "vague",
        "It is 50 now",
        "I see now it passes",
    ]
)


@settings(max_examples=30)
@given(st.sampled_from([*PROTOCOLS]), st.lists(SAID, min_size=10, max_size=50))
def test_any_conversation_gets_a_short_turn_and_no_move_seven_times_running(protocol, answers):
    session = Session(protocol, simulated=True, school="MBCT")
    moves = [session.answer(answer) for answer in answers]
    assert all(len({*moves[n : n + 7]}) > 1 for n in range(len(moves) - 6))
    assert all(line.text.count("?") <= 1 for line in session.working.spoken)


@pytest.mark.parametrize(
    ("said", "recalled"), [("I am useless at work", True), ("I am useless, 70 out of 100", False)]
)
def test_an_earlier_thought_is_recalled_and_an_earlier_rating_is_not(toolkit, said, recalled):
    memories = record([Turn("", Role.CLIENT, said)], toolkit)
    working = Working(protocol="cbt", lines=[Line(role=Role.CLIENT, text=said)])
    assert bool(listen(working, toolkit, memories).heard.memory) is recalled
