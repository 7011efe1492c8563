"""Sheets with instruments that are kept as totals, whether built in or the clinician's own."""

from dataclasses import replace

import pytest

from core.chart.clients import Details
from core.chart.measures.catalogue import offered_instruments, save_scale
from core.chart.measures.importing.saving import begin_import, finish_import
from core.chart.measures.importing.understanding import Choices, ScoreFile, Understanding
from core.domain.errors import Refusal
from tests.core.chart.measures.scales import RSES, with_own

AMONG = with_own(a="WHO-5", b="Goal attainment", c="PHQ-2", d="DASS-21 (stress)", e="EuroQoL")


@pytest.fixture
def read(tmp_path):
    def read(text):
        (file := tmp_path / "scores.csv").write_text(text.replace("@", "2026-03-14"), "utf-8")
        found = Understanding(ScoreFile.read(file, AMONG), Details("Zoë Li", True), [], Choices())
        return ", ".join(f"{AMONG[s.instrument].name} {s.total}" for s in found.sittings())

    return read


@pytest.mark.parametrize("name", [each.name for each in AMONG.values()])
def test_every_instrument_is_known_by_its_name(read, name):
    layouts = (
        f"Date,{name}\n@,12",
        f"Name;Date;{name.lower()} total score\nZoë Li;@;12\nBo Ek;@;3",
        f"Date,Measure,Score\n@,{name},12",
        f"Measure,@\n{name},12",
        f"{name}\nDate,Score\n@,12",
    )
    assert [read(layout) for layout in layouts] == [f"{name} 12"] * len(layouts)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Date,pcl5_total,WSAS (0–40),who 5\n@,45/80,20 out of 40,9", "PCL-5 45, WSAS 20, WHO-5 9"),
        ("Date,Insomnia (ISI),Social Phobia Inventory\n@,19 (moderate),30", "ISI 19, SPIN 30"),
        ("PCL-5 for Zoë Li\nDate,1,2,3,4,5,6,7,Total\n@,4,4,3,1,0,2,2,45", "PCL-5 45"),
        ("GAD-7\nDate,Score,WSAS\n@,8,20", "GAD-7 8, WSAS 20"),
        (",GAD-7,CORE-10\nDate,Score,Score\n@,8,19", "GAD-7 8, CORE-10 19"),
        ("Intake date,Intake WSAS,End date,End WSAS\n2026-01-05,30,@,9", "WSAS 30, WSAS 9"),
        ("ISI,ISI date,WSAS,WSAS date\n19,@,20,2026-03-21", "ISI 19, WSAS 20"),
        ("Date,pcl4,pcl5,pcl6,PCL total\n@,4,3,2,45", "PCL-5 45"),
        ("Date,Item,Score\n@,CORE9,4\n@,CORE10,3\n@,CORE-10 total,19", "CORE-10 19"),
        ("Date,PCL-5 intrusion,WSAS item 2,Baseline ISI,ISI change,GAD-7\n@,9,4,20,3,8", "GAD-7 8"),
        ("Date,AUDIT-C,CORE-OM,OCI (0-168),Mini-SPIN,Audit,GAD-7\n@,9,40,70,6,done,8", "GAD-7 8"),
        (f"Date,{','.join(f'PHQ{n}' for n in range(1, 10))}\n@{',1' * 9}", "PHQ-9 9"),
    ],
)
def test_a_total_is_told_from_items_subscales_and_other_scales(read, text, scores):
    assert read(text) == scores


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,WHO-5\n@,64", "Row 2: the WHO-5 total runs from 0 to 30"),
        ("Date,CORE-10\n@,1.9", "Row 2: a score is not a whole number"),
        ("Date,WSAS\n@,20/32", "Row 2: a score is not a whole number"),
    ],
)
def test_a_total_on_another_footing_is_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_column_chosen_for_a_scale_is_forgotten_once_that_is_retired(records, vault, tmp_path):
    client_id, key = records.client(), vault.run(save_scale, None, RSES)
    (file := tmp_path / "scores.csv").write_text("Date,Esteem\n2026-03-14,12")

    def begin():
        sheets = ScoreFile.read(file, vault.run(offered_instruments))
        return vault.run(begin_import, client_id, sheets)

    chosen = begin().understood(Choices({"Esteem": key}))
    vault.run(finish_import, client_id, chosen, chosen.sittings(), correcting=False)
    assert begin().remembered == {"Esteem": key}
    vault.run(save_scale, key, replace(RSES, retired=True))
    assert begin().remembered == {}
