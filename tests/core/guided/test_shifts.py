"""A session rates each technique by itself, and the next one builds on that."""

from core.chart.techniques import Use
from core.domain.guided_course import Line
from core.domain.vocabulary import DISTORTIONS, ConcernKind, Role
from core.guided import concerns, engine
from core.guided.closing import offer_from
from core.guided.protocols import MOVES
from core.guided.working_memory import Briefing
from tests.support.guided import Session

RATING = ("rate_belief", "check_shift", "rerate_belief")


def rated(*ratings, briefing=None):
    """A session run to its experiment, in which the client gives these ratings in turn."""
    session, left = Session(briefing=briefing).until("rate_belief"), [*ratings]
    for _ in range(30):
        if not left:
            return session
        session.answer(f"About {left.pop(0)}" if session.next.move in RATING else "I can see that")
    raise AssertionError(f"{left} were never asked for: {session.working.made}")


def loosening(session):
    return [MOVES[key].technique for key in session.working.made if MOVES[key].loosens]


def test_each_technique_is_credited_with_its_own_shift_and_the_work_with_the_whole():
    offer = offer_from(rated(90, 90, 60, 50).working)
    assert [use for use in offer.delivered if use.how_it_went] == [
        Use("evidence_review", None, 90, 90),
        Use("double_standard", None, 90, 60),
    ]
    assert offer.ratings == Use("restructuring", None, 90, 50)


def test_no_one_of_several_techniques_is_credited_with_a_shift():
    session = rated(90).until("check_shift")
    session.answer("I couldn’t put a number on it")
    session.until("check_shift", "I can see that").answer("About 40")
    assert not any(use.how_it_went for use in offer_from(session.working).delivered)


def test_a_clinician_who_passes_over_the_check_is_not_asked_again():
    session = rated(90).until("check_shift")
    session.add(Line(role=Role.THERAPIST, text="Hmm, quite."))
    session.add(Line(role=Role.CLIENT, text="Yes"))
    session.until("rerate_belief")
    assert "check_shift" not in session.working.made


def test_the_steps_of_one_thought_are_not_put_down_to_the_next():
    session = rated(90, 50)
    concerns.confirm(session.working, ConcernKind.TESTABLE, "Nobody likes me")
    session.working.facts["belief_before"] = "70"
    assert not any(use.how_it_went for use in offer_from(session.working).delivered)


def test_a_third_technique_is_tried_only_if_two_have_moved_nothing():
    assert len(loosening(rated(90, 90, 90, 90, 90))) == 3
    assert len(loosening(rated(90, 90, 80, 80))) == 2


def test_a_faded_belief_gets_one_technique_and_no_check():
    session = rated(15, 15)
    assert (len(loosening(session)), "check_shift" in session.working.made) == (1, False)


def test_what_helped_is_kept_and_what_did_not_gives_way_to_something_new():
    known = Briefing(
        targets=("labeling", "fortune_telling"),
        helped={"continuum": "helped 2 of 2 times"},
        not_helped=dict.fromkeys(("describe_the_act", "evidence_review"), "helped 0 of 1 time"),
    )
    assert "helped 2 of 2 times" in Session(briefing=known).until("use_continuum").next.why
    assert loosening(rated(90, 70, 60, 50, briefing=known)) == ["continuum", "probability_estimate"]


def test_a_technique_that_has_not_helped_is_never_offered_silently():
    every = (move.technique for move in MOVES.values() if move.loosens)
    known = Briefing(not_helped=dict.fromkeys(every, "helped 0 of 1 time"))
    session = rated(90, briefing=known)
    offered = engine.all_that_fit(session.working, known, engine.usual_policy)
    notes = [each.why for each in offered if MOVES[each.move].loosens]
    assert notes and all("has not helped this client" in note for note in notes)


def test_returning_to_a_target_asks_for_the_thought_and_not_for_an_exception_to_it():
    for kind in DISTORTIONS.values():
        session = Session(briefing=Briefing(facts={"target_moment": kind.moment}))
        words = session.until("return_to_target", "Fine").next.text
        assert kind.moment in words and words.endswith("What went through your mind?")


def test_something_new_is_tried_beside_techniques_that_only_ever_help_a_little():
    slight = ("evidence_review", "continuum")
    known = Briefing(helped=dict.fromkeys(slight, "helped a little"), plateaued=slight)
    assert loosening(rated(90, 85, 80, 80, briefing=known)) == [slight[0], "double_standard"]


def test_a_technique_that_the_client_objects_to_is_not_tried_again_that_day():
    session = rated(90).until("evidence_against")
    session.answer("You are not listening")
    concerns.confirm(session.working, ConcernKind.TESTABLE, "Nobody likes me")
    session.until("balanced_thought")
    assert [line.move for line in session.working.spoken].count("evidence_against") == 1


def test_a_technique_that_never_gets_as_far_as_a_rating_waits_behind_the_untried():
    known = Briefing(helped={"continuum": "helped 1 of 1 time"}, unrated=("evidence_review",))
    assert loosening(rated(90, 70, 60, 50, briefing=known)) == ["continuum", "double_standard"]
    never_rates = Briefing(unrated=("evidence_review", "double_standard"))
    assert loosening(rated(90, 70, 60, 50, briefing=never_rates)) == [*never_rates.unrated]
