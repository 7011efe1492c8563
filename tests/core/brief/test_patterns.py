from datetime import date

import pytest

from core.brief.brief import brief_for
from core.brief.efficacy import helped
from core.brief.patterns import mark_target, patterns_of
from core.chart.findings import review
from core.chart.techniques import Use, record_use
from core.domain.vocabulary import Emotion, Mark, Status
from core.vault import settings


@pytest.fixture
def client_id(records):
    """The worked example, entered out of order, among sessions that must not count."""
    client_id = records.client()
    for ago, kind, severity in (
        (1, "mind_reading", 5),
        (30, "labeling", 4),
        (10, "labeling", 2),
        (20, "labeling", 3),
    ):
        session_id = records.session(client_id, f"Note {ago} and more.", ago)
        records.finding(session_id, f"Note {ago}", kind, severity)
        records.finding(session_id, "and more", kind, 1)
    records.session(client_id, "Says she is useless.", ago=0)
    records.finding(
        records.session(client_id, "Cancelled by phone.", ago=5, kind="missed"), "Cancelled"
    )
    return client_id


def ranking(vault, client_id):
    return [(t.type, round(t.priority.score, 3)) for t in vault.run(patterns_of, client_id).active]


def test_only_confirmed_findings_in_attended_reviewed_sessions_count(vault, client_id):
    assert ranking(vault, client_id) == [("mind_reading", 0.778), ("labeling", 0.736)]


def test_the_weights_can_be_changed(vault, client_id):
    vault.run(settings.change, priority_weights=(0, 1, 0))
    assert ranking(vault, client_id) == [("labeling", 1), ("mind_reading", 0.333)]


def test_a_pin_leads_and_a_resolved_target_returns_if_it_recurs(records, vault, client_id):
    vault.run(mark_target, client_id, "labeling", Mark.PINNED)
    assert ranking(vault, client_id)[0][0] == "labeling"
    vault.run(mark_target, client_id, "mind_reading", Mark.RESOLVED)
    assert len(ranking(vault, client_id)) == 1
    records.finding(records.session(client_id, "They all stare."), "They all stare", "mind_reading")
    assert len(ranking(vault, client_id)) == 2


def test_a_dismissed_suggestion_settles_the_session_without_counting(records, vault, client_id):
    (suggested,) = (f.id for f in records.findings(client_id) if f.status is Status.SUGGESTED)
    vault.run(review.decide, [suggested], Status.DISMISSED)
    assert [t.severities[-1] for t in vault.run(patterns_of, client_id).targets] == [None, None]
    assert len(vault.run(patterns_of, client_id).counted) == 5


@pytest.mark.parametrize(
    ("use", "verdict"),
    [
        (Use("x", belief_before=90, belief_after=50), True),
        (Use("x", belief_before=50, belief_after=90), False),
        (Use("x", belief_before=90, belief_after=90, emotion=Emotion.SAME, willing=True), False),
        (Use("x", emotion=Emotion.BETTER), True),
        (Use("x", belief_before=90), None),
        (Use("x", willing=True), None),
    ],
)
def test_unrated_is_unknown_and_ratings_keep_their_direction(use, verdict):
    assert helped(use) is verdict


def use_in_turn(records, client_id, *uses):
    for number, use in enumerate(uses):
        session_id = records.session(client_id, f"Worked {number}.", ago=100 - number)
        records.vault.run(record_use, session_id, use)
    return records.vault.run(patterns_of, client_id)


def test_the_plan_passes_over_a_technique_that_has_not_helped(records, client_id):
    patterns = use_in_turn(records, client_id, Use("other_explanations", emotion=Emotion.WORSE))
    assert patterns.techniques[0].has_not_helped
    assert (patterns.active[0].technique.key, patterns.active[0].why) == (
        "experiment",
        "not tried yet",
    )


def test_the_plan_prefers_what_helped_with_this_target(records, client_id):
    felt = (Emotion.BETTER, Emotion.SAME, Emotion.BETTER, None)
    patterns = use_in_turn(
        records, client_id, *(Use("defusion", "mind_reading", emotion=e) for e in felt)
    )
    assert (patterns.active[0].technique.key, patterns.active[0].why) == (
        "defusion",
        "helped 2 of 3 times",
    )


def test_exposure_is_judged_across_sessions(records, client_id):
    first, second = (Use("exposure", None, start, start + 5, Emotion.WORSE) for start in (90, 60))
    (record,) = use_in_turn(records, client_id, first, second).techniques
    assert (record.summary, record.preferred) == ("helped 1 of 1 time", True)


def test_a_belief_that_has_already_faded_counts_against_no_technique(records, client_id):
    uses = (Use("continuum", None, 80, 50), *[Use("continuum", None, 15, 15)] * 3)
    (record,) = use_in_turn(records, client_id, *uses).techniques
    assert (record.summary, record.has_not_helped) == ("helped 1 of 1 time", False)


@pytest.mark.parametrize(
    ("after", "summary", "is_kept"),
    [(75, "helped a little, 2 of 2 times", True), (80, "helped 0 of 2 times", False)],
)
def test_small_shifts_are_worth_keeping_while_they_last(
    records, client_id, after, summary, is_kept
):
    uses = (Use("continuum", None, 90, 85), Use("continuum", None, 80, after))
    (record,) = use_in_turn(records, client_id, *uses).techniques
    assert (record.summary, record.has_not_helped) == (summary, not is_kept)


def test_the_plan_moves_on_from_a_target_whose_belief_has_faded_until_it_recurs(records, client_id):
    def target():
        return records.vault.run(brief_for, client_id, date.today()).plan.target.type

    records.finding(
        records.session(client_id, "It will flop.", 2), "It will flop", "fortune_telling"
    )
    worked = records.session(client_id, "Worked on it.", ago=1)
    assert target() == "mind_reading"
    records.vault.run(record_use, worked, Use("continuum", "mind_reading", 60, 15))
    assert target() == "fortune_telling"
    records.finding(records.session(client_id, "They stare."), "They stare", "mind_reading", 5)
    assert target() == "mind_reading"


def test_one_session_without_a_shift_does_not_undo_two_with_one(records, client_id):
    uses = (Use("continuum", None, 60, after) for after in (50, 60, 55))
    (record,) = use_in_turn(records, client_id, *uses).techniques
    assert (record.summary, record.has_not_helped) == ("helped a little, 2 of 3 times", False)
