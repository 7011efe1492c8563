import json
from contextlib import closing
from dataclasses import replace

import pytest
from fhir.resources.R4B.bundle import Bundle

from core.chart.measures.catalogue import instruments_of, save_scale, set_figures
from core.chart.measures.trends import trends_of
from core.domain.errors import Refusal
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows import write_up
from core.workflows.export.fhir import fhir_bundle
from core.workflows.export.record_file import add_record, export_record, read_record
from tests.core.chart.measures.scales import RSES, add_totals
from tests.support.records import PASSPHRASE, copy_vault


@pytest.fixture
def other(empty_vault, tmp_path):
    location = copy_vault(empty_vault, Location(tmp_path / "other"))
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        yield vault


@pytest.fixture
def exported(records, vault, tmp_path):
    def exported(key, name="Zoë Li"):
        client_id = records.client(name)
        add_totals(vault, client_id, key, 10, 22)
        (file := tmp_path / "record.json").write_bytes(vault.run(export_record, client_id))
        return file

    return exported


def imported(vault, file):
    client_id = vault.run(add_record, read_record(file))
    (trend,) = vault.run(trends_of, [client_id])[client_id]
    return trend


def test_a_record_carries_only_the_scales_that_it_uses(vault, other, exported):
    vault.run(save_scale, None, replace(RSES, name="Unused"))
    trend = imported(other, exported(key := vault.run(save_scale, None, RSES)))
    assert (trend.instrument, trend.verdict) == (vault.run(instruments_of)[key], "reliably better")
    assert list(other.run(instruments_of))[10:] == [key]


def test_another_services_figures_stay_behind(vault, other, exported):
    vault.run(set_figures, "pcl5", 40, 5)
    assert imported(other, exported("pcl5")).instrument.cut_off == 31


def test_a_namesake_that_is_scored_alike_is_the_same_scale(vault, other, exported):
    own = other.run(save_scale, None, replace(RSES, name="rses", cut_off=16))
    instrument = imported(other, exported(vault.run(save_scale, None, RSES))).instrument
    assert (instrument.key, instrument.cut_off) == (own, 16)


def test_a_recaps_score_is_not_proposed_again_under_a_namesake(course, vault, other, tmp_path):
    vault.run(save_scale, None, RSES)
    other.run(save_scale, None, RSES)
    session_id = course.session("score | RSES 12.")
    (file := tmp_path / "record.json").write_bytes(vault.run(export_record, course.client_id))
    assert imported(other, file).latest == "RSES 12"
    proposals = other.run(write_up.proposals_in, session_id)
    assert [(each.title, each.status) for each in proposals] == [("RSES 12", "confirmed")]


def test_a_scale_that_is_scored_otherwise_is_kept_apart(vault, other, exported):
    key = vault.run(save_scale, None, RSES)
    imported(other, exported(key))
    vault.run(save_scale, key, replace(RSES, highest=40))
    second, third = (
        imported(other, exported(key, name)).instrument for name in ("Bo Ek", "Al Fry")
    )
    assert (second.name, second.highest, third) == ("RSES (2)", 40, second)
    assert other.run(instruments_of)[key].highest == 30


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"highest": 21}, "from 0 to 21"), ({"name": ""}, "name"), ({"key": "rses"}, "damaged")],
)
def test_a_damaged_scale_is_refused(vault, exported, changes, cause):
    file = exported(vault.run(save_scale, None, RSES))
    record = json.loads(file.read_bytes())
    record["tables"]["scale"][0] |= changes
    file.write_text(json.dumps(record))
    with pytest.raises(Refusal, match=cause):
        read_record(file)


def test_fhir_names_an_own_scale_in_words_and_says_how_to_read_it(records, vault):
    client_id = records.client()
    add_totals(vault, client_id, vault.run(save_scale, None, RSES), 22)
    _, entry = Bundle.model_validate_json(vault.run(fhir_bundle, client_id)).entry
    score = entry.resource
    assert (score.code.coding, score.code.text) == (None, "RSES total score")
    assert (score.valueInteger, score.referenceRange[0].text) == (
        22,
        "Totals run from 0 to 30, and higher is better. The clinical range is 14 or less.",
    )
