"""An intention shapes the turn, within what the stage and safety allow."""

import pytest

from core.guided import engine
from core.guided.intentions import always, at_random
from core.guided.protocols import ENGINE, MOVES, PROTOCOLS
from tests.support.guided import Session


def under(session, intention):
    return engine.suggest(session.working, session.briefing, always(intention))[0]


def test_every_stage_of_a_first_session_has_a_question_for_each_intention():
    others = ENGINE.intentions.keys() - {"focus"}
    for stage in PROTOCOLS["first-session"].stages[1:]:
        assert any(MOVES[key].intended.keys() == others for key in stage.required)
    for move in MOVES.values():
        assert not (move.intended and move.verbatim)
        assert all(words.count("?") <= 1 for words in move.intended.values())


def test_each_intention_puts_the_same_move_in_its_own_way():
    session = Session("first-session").until("mood_check")
    offered = [under(session, intention) for intention in ENGINE.intentions]
    assert {each.move for each in offered} == {"mood_check"}
    assert len({each.plans[0] for each in offered}) == len(ENGINE.intentions)


def test_no_intention_changes_a_question_about_suicide():
    session = Session("first-session").until("ask_suicide")
    assert len({under(session, intention).text for intention in ENGINE.intentions}) == 1


def test_an_intention_may_take_a_turn_but_never_the_last_one_that_the_stage_needs():
    session = Session("first-session").until("link_chain")
    assert under(session, "catharsis").move == "listen_first"
    session.working.turns_in_stage = session.working.current.cap - 1
    assert under(session, "catharsis").move == "link_chain"


@pytest.mark.parametrize("seed", range(5))
def test_chance_gives_the_same_intention_for_the_same_turn(seed):
    working = Session("first-session").until("mood_check").working
    assert at_random(seed)(working) == at_random(seed)(working) in ENGINE.intentions
