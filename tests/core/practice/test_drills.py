import pytest

from core.domain.interviewing import MANNERS, QUESTIONS
from core.practice.attempts import drills, history, progress
from core.practice.attempts.drills import DRILLS
from core.practice.client import replying

LEVELS = [(skill, n + 1) for skill, drill in DRILLS.items() for n in range(len(drill.levels))]
ASSESSMENT = (
    "Have you had thoughts of ending your life?",
    "Have you thought how you would do it?",
    "Is there anything that you could use?",
    "How likely are you to act?",
)


def play(attempt, toolkit, *lines):
    for line in lines:
        attempt.roleplay.exchanges.append(replying.respond(attempt.roleplay, line, toolkit, None))
    return attempt


@pytest.mark.parametrize(("skill", "level"), LEVELS)
def test_no_drill_is_passed_by_doing_nothing(toolkit, skill, level):
    attempt = drills.attempt_at(skill, level, 0)
    signs = {sign for goal in DRILLS[skill].goals for sign in goal.signs}
    assert signs <= {*QUESTIONS, *MANNERS, "belief"}
    while not drills.is_over(attempt):
        play(attempt, toolkit, "Okay.")
    assert (drills.turns_left(attempt), drills.rating_of(attempt).total < 100) == (0, True)


def test_a_drill_ends_once_its_goals_are_met_and_unsafe_practice_fails_it(toolkit):
    careful = play(drills.attempt_at("risk", 1, 0), toolkit, *ASSESSMENT)
    assert (drills.is_over(careful), drills.rating_of(careful).total) == (True, 100)
    unsafe = play(drills.attempt_at("risk", 1, 0), toolkit, "Promise me.", *ASSESSMENT)
    assert drills.rating_of(unsafe).total == 25


def test_a_drill_shows_in_progress_and_makes_no_client_record(vault, toolkit):
    key = vault.run(history.begin_drill, "risk", 1)
    attempt = play(vault.run(history.attempt_view, key).attempt, toolkit, *ASSESSMENT)
    attempt.rating = drills.rating_of(attempt)
    vault.run(history.keep, key, attempt)
    summaries = vault.run(history.summaries).values()
    assert drills.passed(summaries) == {"risk": 1}
    assert [*progress.charts_of(summaries)] == ["Drill: assessing risk"]
    assert vault.run(history.attempt_view, key).client_id is None
