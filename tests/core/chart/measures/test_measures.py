from datetime import date

import pytest

from core.chart.measures.trends import Corrects, add_sittings, trends_of
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.workflows.caseload import caseload
from tests.support.records import days_ago

DAY = date(2026, 3, 14)
BLANK = [None] * 9


@pytest.mark.parametrize(
    ("items", "summary"),
    [
        ([1, 1, 1, 1, 1, 0, 0, 0, 0], "PHQ-9 5 (mild)"),
        ([None, 1, 1, 1, 1, 0, 0, 0, 0], "PHQ-9 5 (mild; prorated)"),
        ([3] * 8 + [None], "PHQ-9 27 (severe; prorated; item 9: not recorded)"),
        ([None] * 3 + [2] * 6, "PHQ-9 (no total: more than two items blank; item 9: 2)"),
    ],
)
def test_scoring(items, summary):
    assert score("phq9", DAY, items).summary == summary


@pytest.mark.parametrize(
    ("items", "total"),
    [([4] * 9, None), (BLANK, 28), ([1] * 9, 10), ([*BLANK[1:], 3], 2), (BLANK, None)],
)
def test_impossible_scores_are_refused(items, total):
    with pytest.raises(Refusal):
        score("phq9", DAY, items, total)


def test_item_nine_opens_a_risk_item_whatever_the_total_and_only_once(records, vault):
    client_id = records.client(suggestions=False)
    sitting = score("phq9", DAY, [0] * 8 + [1])
    assert [vault.run(add_sittings, client_id, [sitting]) for _ in range(2)] == [1, 0]
    (risk,) = records.brief(client_id).open_risks
    assert (risk.day, risk.items[0].note.endswith("several days.")) == (DAY, True)


@pytest.mark.parametrize(
    ("totals", "change"),
    [
        ((15, 10), "no reliable change"),
        ((15, 9), "reliably better"),
        ((20, 6, 9, 12), "reliably worse"),
    ],
)
def test_reliable_change(records, vault, totals, change):
    client_id = records.client()
    vault.run(
        add_sittings,
        client_id,
        [score("phq9", days_ago(9 - n), BLANK, t) for n, t in enumerate(totals)],
    )
    assert vault.run(trends_of, [client_id])[client_id][0].change.startswith(change)
    assert bool(vault.run(caseload, date.today()).rows[0].worsening) == (change == "reliably worse")


def test_a_given_total_stands_unless_it_took_a_blank_for_zero():
    items = [None, *[1] * 7, 0]
    assert [score("phq9", DAY, items, total).total for total in (10, 7)] == [10, 8]
    assert score("phq9", DAY, [None] * 3 + [2] * 6, 12).total is None


def test_a_score_cannot_be_dated_before_the_clients_birth_or_in_the_year_226(records, vault):
    with pytest.raises(Refusal, match="check the year"):
        score("phq9", date(226, 3, 14), BLANK, 4)
    client_id = records.client(birth_date=date(2001, 5, 6))
    with pytest.raises(Refusal, match="birth"):
        vault.run(add_sittings, client_id, [score("phq9", date(2000, 3, 14), BLANK, 4)])


def test_a_corrected_score_replaces_the_old_after_asking(records, vault):
    client_id = records.client()
    mistyped, corrected = (score("phq9", DAY, [*BLANK[1:], 1], total) for total in (3, 13))
    vault.run(add_sittings, client_id, [mistyped])
    with pytest.raises(Corrects, match=r"PHQ-9 3 .* on 14 Mar 2026, where this has PHQ-9 13"):
        vault.run(add_sittings, client_id, [corrected])
    assert vault.run(add_sittings, client_id, [corrected], correcting=True) == 1
    assert vault.run(add_sittings, client_id, [score("phq9", DAY, BLANK, 13)]) == 0
    assert vault.run(trends_of, [client_id])[client_id][0].points == [(DAY, 13)]
    assert len(records.brief(client_id).open_risks[0].items) == 1
