from dataclasses import replace

import pytest

from core.chart.measures.catalogue import (
    OwnScale,
    instruments_of,
    offered_instruments,
    save_scale,
    set_figures,
)
from core.chart.measures.trends import add_sittings, trends_of
from core.documents.drafts import start_document
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS, from_total
from core.vault.tables import Objective
from tests.core.chart.measures.scales import RSES, add_totals
from tests.support.records import days_ago


def test_the_usual_cut_offs():
    assert {key: each.cut_off for key, each in INSTRUMENTS.items()} == {
        **{"phq9": 10, "gad7": 8, "pcl5": 31, "core10": 11, "ocir": 21, "pdss": 8},
        **{"spin": 19, "wsas": None, "audit": 8, "isi": None},
    }


def test_reliable_change_is_claimed_only_while_there_is_a_figure(records, vault):
    client_id = records.client()
    add_totals(vault, client_id, "pcl5", 50, 38)
    verdicts = []
    for figure in (13, 12, None):
        vault.run(set_figures, "pcl5", 33, figure)
        (trend,) = vault.run(trends_of, [client_id])[client_id]
        verdicts.append(trend.verdict)
    assert verdicts == ["no reliable change", "reliably better", ""]
    assert trend.instrument == replace(INSTRUMENTS["pcl5"], cut_off=33)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": " 10 "}, "two letters"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "phq 9"}, "taken for PHQ-9"),
        ({"name": "PCL"}, "taken for PCL-5"),
        ({"name": "who5"}, "taken for WHO-5"),
        ({"name": "R-S-E-S", "highest": 0}, "from 1 to 999"),
        ({"cut_off": 30}, "cut-off must be from 0 to 29"),
        ({"cut_off": 0, "higher_is_better": False}, "cut-off must be from 1 to 30"),
        ({"reliable_change": 0}, "from 1 to 30"),
    ],
)
def test_a_scale_that_cannot_be_right_is_refused(vault, changes, cause):
    vault.run(save_scale, None, OwnScale("WHO-5", 25))
    with pytest.raises(Refusal, match=cause):
        vault.run(save_scale, None, replace(RSES, **changes))


def test_a_built_in_scale_keeps_its_range(vault):
    with pytest.raises(Refusal, match="Only the cut-off"):
        vault.run(save_scale, "phq9", RSES)
    with pytest.raises(Refusal, match="from 1 to 27"):
        vault.run(set_figures, "phq9", 28, 6)


def test_no_edit_makes_a_stored_total_or_aim_impossible(records, vault):
    client_id, key = records.client(), vault.run(save_scale, None, RSES)
    add_totals(vault, client_id, key, 22)
    with pytest.raises(Refusal, match="of 22 on this scale"):
        vault.run(save_scale, key, replace(RSES, highest=21))
    vault.run(lambda db: db.add(Objective(client_id=client_id, goal="", instrument=key, aim=25)))
    with pytest.raises(Refusal, match="of 25 on this scale"):
        vault.run(save_scale, key, replace(RSES, highest=24))
    scored_before = from_total(key, days_ago(3), 28, among=vault.run(instruments_of))
    vault.run(save_scale, key, replace(RSES, highest=25))
    with pytest.raises(Refusal, match="from 0 to 25"):
        vault.run(add_sittings, client_id, [scored_before])


def test_a_retired_scale_keeps_its_scores_under_its_new_name(records, vault):
    client_id, key = records.client(), vault.run(save_scale, None, RSES)
    assert add_totals(vault, client_id, key, 22, 10).off_track
    vault.run(save_scale, key, replace(RSES, name="Rosenberg", retired=True))
    (trend,) = vault.run(trends_of, [client_id])[client_id]
    assert (trend.latest, trend.off_track) == ("Rosenberg 10", "")
    assert key not in vault.run(offered_instruments)


@pytest.mark.parametrize(
    ("totals", "told"), [((10, 19), ["gone up from 10 to 19."]), ((19, 10), [])]
)
def test_a_relapse_plan_tells_only_of_a_gain(records, vault, totals, told):
    client_id = records.client()
    add_totals(vault, client_id, vault.run(save_scale, None, RSES), *totals)
    entries = records.entries(vault.run(start_document, client_id, Kind.RELAPSE_PLAN))
    assert [entry for entry in entries if "Your score" in entry] == [
        f"Your score for self-esteem has {words}" for words in told
    ]
