from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.brief.charts import score_chart
from core.chart.measures.catalogue import save_scale
from core.chart.measures.trends import Trend
from core.domain.instruments import INSTRUMENTS, from_total
from core.domain.settings import Settings
from core.workflows.caseload import caseload
from reports.brief import brief_pdf
from tests.core.chart.measures.scales import RSES, add_totals
from tests.support.records import days_ago, pdf_text


def trend(instrument, totals, days_apart=21):
    days = (days_ago(days_apart * n) for n in reversed(range(len(totals))))
    sittings = map(lambda day, total: from_total(instrument.key, day, total), days, totals)
    return Trend(instrument, dict(enumerate(sittings)))


@pytest.mark.parametrize(
    ("key", "totals", "days_apart", "reason"),
    [
        ("phq9", (18, 17, 16), 21, "in the clinical range, with little gain in 6 weeks"),
        ("phq9", (8, 9, 10), 28, "in the clinical range, with no gain in 8 weeks"),
        ("phq9", (20, 6, 12), 7, "6 points worse than the best so far"),
        ("pcl5", (60, 55, 46), 21, "in the clinical range, with little gain in 6 weeks"),
        ("pcl5", (60, 55, 45), 21, ""),  # A quarter of the way.
        ("phq9", (27, 25, 21), 21, ""),  # Less than a quarter, but reliable.
        ("phq9", (18, 17, 16), 20, ""),  # Under six weeks.
        ("phq9", (18, 18), 90, ""),  # Two totals.
        ("phq9", (9, 9, 9), 21, ""),  # Below the cut-off.
        ("wsas", (20, 30, 40), 21, ""),  # No figures to judge by.
    ],
)
def test_the_rule(key, totals, days_apart, reason):
    assert trend(INSTRUMENTS[key], totals, days_apart).off_track == reason


@given(st.lists(st.integers(0, 40), min_size=1, max_size=6), st.integers(1, 40), st.integers(1, 12))
def test_a_scale_turned_upside_down_gives_the_same_verdicts(totals, cut_off, reliable_change):
    down = replace(INSTRUMENTS["wsas"], cut_off=cut_off, reliable_change=reliable_change)
    up = replace(down, higher_is_better=True, cut_off=40 - cut_off)
    one, other = trend(down, totals), trend(up, [40 - total for total in totals])
    for name in ("gain", "improved", "worsening", "verdict", "off_track"):
        assert getattr(one, name) == getattr(other, name)
    assert one.change.partition(" on ")[2] == other.change.partition(" on ")[2]


def test_it_is_said_on_the_brief_and_the_caseload(records, vault):
    client_id = records.client()
    add_totals(vault, client_id, "gad7", 15, 9)
    assert vault.run(caseload, date.today()).rows[0].scores == ("GAD-7 9",)
    stalled = add_totals(vault, client_id, vault.run(save_scale, None, RSES), 11, 12, 13)
    assert vault.run(caseload, date.today()).rows[0].scores[1:] == ("RSES 13", "not on track")
    printed = pdf_text(brief_pdf(records.brief(client_id), Settings()))
    assert "higher is better; cut-off 14; no reliable change) Not on track: in the" in printed
    assert "cut-off 8" in printed
    assert score_chart(stalled).threshold == (14 / 30, "cut-off 14")
