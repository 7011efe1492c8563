from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chart.measures.trends import add_sitting, trends_of
from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS, from_total, score
from core.domain.vocabulary import DROPPED_OUT, MISSED, BookingState
from core.workflows.outcomes import overview, wording
from core.workflows.outcomes.attendance import Attendance
from core.workflows.outcomes.change import Change, Scores
from core.workflows.outcomes.overview import outcomes
from core.workflows.outcomes.scope import Scope, Who
from tests.core.workflows.outcomes.courses import add_booking, add_scores, set_fields
from tests.support.records import days_ago

PHQ9 = replace(INSTRUMENTS["phq9"], cut_off=10, reliable_change=6)
WELLBEING = replace(INSTRUMENTS["wsas"], cut_off=20, reliable_change=5, higher_is_better=True)
BARE = replace(INSTRUMENTS["isi"], cut_off=None, reliable_change=None)


@pytest.fixture(autouse=True)
def catalogue(monkeypatch):
    known = {each.key: each for each in (PHQ9, WELLBEING, BARE)}
    monkeypatch.setattr(overview, "instruments_of", lambda _: known)


@pytest.fixture
def scored(records, vault):
    def scored(name, totals, key="phq9", ago=0, **fields):
        client_id = records.client(name)
        vault.run(add_scores, client_id, totals, key, ago)
        vault.run(set_fields, client_id, **fields)
        return client_id

    return scored


def names(vault, **scope):
    return {row.name for row in vault.run(outcomes, Scope(**scope)).rows}


@pytest.mark.parametrize(
    ("instrument", "first", "last", "change", "recovered", "reliably"),
    [
        (PHQ9, 15, 9, Change.IMPROVED, True, True),
        (PHQ9, 16, 10, Change.IMPROVED, False, False),
        (PHQ9, 10, 5, Change.UNCHANGED, True, False),
        (PHQ9, 9, 0, Change.IMPROVED, None, None),
        (PHQ9, 9, 14, Change.UNCHANGED, None, None),
        (PHQ9, 10, 16, Change.WORSE, False, False),
        (WELLBEING, 20, 25, Change.IMPROVED, True, True),
        (WELLBEING, 21, 16, Change.WORSE, None, None),
        (replace(PHQ9, reliable_change=None), 27, 0, None, True, None),
        (BARE, 28, 0, None, None, None),
    ],
)
def test_verdicts_at_each_threshold(instrument, first, last, change, recovered, reliably):
    scores = Scores(instrument, 2, first, last, best=first)
    assert (scores.change, scores.recovered) == (change, recovered)
    assert scores.reliably_recovered is reliably


def test_each_figure_has_its_own_denominator_and_the_worse_come_first(vault, records, scored):
    scored("Ann", [20, 5])
    scored("Bo", [8, 7])
    scored("Cy", [22, 4, 12])
    scored("Di", [11, 19])
    scored("Ed", [25])
    scored("Simulated", [27, 0], simulated=True)
    records.client("Abe")

    shown = vault.run(outcomes)

    (phq9,) = shown.tallies
    assert wording.basis(phq9) == "4 of 5 scored twice · mean 15.2 → 10.8"
    assert wording.figures(phq9) == ["2 of 4", "1 of 4", "1 of 4", "1 of 3", "1 of 3"]
    assert [(row.name, wording.verdict(row.scores)) for row in shown.rows] == [
        ("Di", "Worse"),
        ("Cy", "Improved overall, but worse than their best of 4"),
        ("Bo", "Unchanged"),
        ("Ann", "Improved; reliably recovered"),
        ("Ed", "One score so far"),
        ("Abe", "No scores yet"),
    ]
    assert wording.slips(shown).endswith("1 client on PHQ-9.")
    page = vault.run(outcomes, most=2)
    assert [row.name for row in page.rows] == ["Di", "Cy"]
    assert page.has_more and page.tallies == shown.tallies and page.clients == 6


def test_nothing_is_claimed_without_a_figure_and_best_may_be_highest(vault, scored):
    scored("Ann", [28, 0], "isi")
    scored("Bo", [10, 30, 24], "wsas")
    wellbeing, bare = (shown := vault.run(outcomes)).tallies
    assert wording.figures(bare) == ["–", "–", "–", "No cut-off", "–"]
    assert (wellbeing.slipped, wellbeing.recovered, shown.rows[0].scores.best) == (1, 1, 30)


def test_a_sitting_with_no_total_is_no_score(vault, scored):
    client_id = scored("Ann", [20, 5], ago=7)
    vault.run(add_sitting, client_id, score("phq9", days_ago(0), [1, 1, *[None] * 7]))
    (row,) = vault.run(outcomes).rows
    assert (row.scores.count, row.scores.last, row.last_on) == (2, 5, days_ago(7))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 27)), min_size=1, max_size=6))
def test_the_caseload_and_the_outcomes_never_disagree(vault, records, sittings):
    def both(db, client_id):
        for ago, total in sittings:
            add_sitting(db, client_id, from_total("phq9", days_ago(ago), total))
        return trends_of(db, [client_id])[client_id][0], outcomes(db).rows[0]

    rows = vault.run(outcomes).rows
    trend, row = vault.rehearse(both, rows[0].client_id if rows else records.client())
    ends = [(row.first_on, row.scores.first), (row.last_on, row.scores.last)]
    assert ends == [trend.points[0], trend.points[-1]]
    assert trend.worsening == ("worse" in wording.verdict(row.scores).lower())


def test_attendance_counts_appointments_that_were_kept_or_lost(vault, records):
    ann, bo = records.client("Ann"), records.client("Bo")
    for ago, kind in {40: "", 33: MISSED, 30: "phone", 26: MISSED, 19: ""}.items():
        records.session(ann, f"Seen {ago} days ago.", ago, read=False, kind=kind)
    vault.run(set_fields, ann, ending=DROPPED_OUT, ended_on=days_ago(10))
    for ago in (30, 19, 5):  # Lost; moved within its day; after the ending.
        vault.run(add_booking, ann, ago)
    vault.run(add_booking, ann, 12, is_call=True)
    vault.run(add_booking, ann, 13, BookingState.BOOKED)
    for ago in (0, -7):
        vault.run(add_booking, bo, ago)

    shown = vault.run(outcomes)

    assert shown.attendance == Attendance(attended=2, missed=2, cancelled=2)
    assert [row.attendance for row in shown.rows] == [Attendance(2, 2, 1), Attendance(0, 0, 1)]
    period = Scope(since=days_ago(33), until=days_ago(27))
    assert vault.run(outcomes, period).attendance == Attendance(0, 1, 1)
    assert names(vault, since=days_ago(9)) == {"Bo"}
    vault.run(set_fields, ann, simulated=True)
    assert vault.run(outcomes).attendance == Attendance(0, 0, 1)


def test_drop_out_is_among_those_with_an_ending(vault, scored):
    scored("Ann", [9], ago=50, ending=DROPPED_OUT, ended_on=days_ago(20))
    scored("Bo", [9], ago=50, ending="completed", ended_on=days_ago(40))
    scored("Cy", [9], ago=50, archived_on=days_ago(1))
    scored("Di", [9], ago=50)
    lines = wording.ending_lines(vault.run(outcomes))
    assert (lines["Dropped out"], lines["No ending given"]) == ("1 of 2", "1 archived")
    assert names(vault, who=Who.CURRENT) == {"Di"}
    assert names(vault, who=Who.ENDED) == {"Ann", "Bo", "Cy"}
    assert names(vault, who=Who.ENDED, until=days_ago(30)) == {"Bo"}
    assert names(vault, since=days_ago(30)) == {"Ann"}


def test_a_period_keeps_the_first_score_and_ignores_what_came_later(vault, scored):
    scored("Ann", [20, 15, 6, 25])
    scored("Bo", [20, 3], ago=60)
    (row,) = vault.run(outcomes, Scope(since=days_ago(7), until=days_ago(7))).rows
    assert (row.name, row.scores.first, row.scores.last) == ("Ann", 20, 6)


def test_a_questionnaire_narrows_the_clients_and_their_scores(vault, scored):
    vault.run(add_scores, scored("Ann", [20, 5]), [9, 3], "isi")
    scored("Bo", [20, 5])
    shown = vault.run(outcomes, Scope("isi"))
    assert [wording.course(row.scores) for row in shown.rows] == ["ISI: 9 → 3"]
    assert wording.whose(shown) == "1 client with ISI scores, all time"
    with pytest.raises(Refusal, match="phq9"):
        vault.run(outcomes, Scope("phq10"))


def test_a_percentage_never_stands_alone_or_for_a_few():
    shares = [wording.share(*each) for each in ((0, 0), (1, 19), (1, 20), (1, 40))]
    assert shares == ["–", "1 of 19", "1 of 20 (5%)", "1 of 40 (3%)"]
