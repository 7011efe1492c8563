import json

import pytest
from fhir.resources.R4B.bundle import Bundle

from core.chart.measures.trends import add_sittings
from core.domain.instruments import Sitting
from core.domain.vocabulary import MISSED
from core.workflows.export.fhir import fhir_bundle
from tests.support.records import days_ago


def exported(vault, client_id, kind):
    Bundle.model_validate_json(data := vault.run(fhir_bundle, client_id))
    resources = (entry["resource"] for entry in json.loads(data)["entry"])
    return [resource for resource in resources if resource["resourceType"] == kind]


@pytest.mark.parametrize(
    ("kind", "status"), [("", "finished"), ("phone", "finished"), (MISSED, "cancelled")]
)
def test_an_encounter_ends_on_its_day(records, vault, kind, status):
    records.session(client_id := records.client(), "Unwell.", ago=3, kind=kind)
    (encounter,) = exported(vault, client_id, "Encounter")
    day = days_ago(3).isoformat()
    assert (encounter["status"], encounter["period"]) == (status, {"start": day, "end": day})


def test_a_recap_gives_an_encounter_its_length_or_cancels_it(course, vault):
    course.session("setting | Seen for 45 min.", ago=7)
    course.session("missed | Cancelled her 45 min slot, flu.")
    seen, cancelled = exported(vault, course.client_id, "Encounter")
    assert (seen["length"]["value"], seen["length"]["code"]) == (45, "min")
    assert cancelled["status"] == "cancelled" and "length" not in cancelled


@pytest.mark.parametrize(
    ("points", "code", "words"),
    [
        (0, "LA6568-5", "Not at all"),
        (1, "LA6569-3", "Several days"),
        (2, "LA6570-1", "More than half the days"),
        (3, "LA6571-9", "Nearly every day"),
    ],
)
def test_item_nine_has_its_loinc_answer_and_its_points(records, vault, points, code, words):
    sitting = Sitting("phq9", days_ago(0), (1,) * 8 + (points,), 8 + points, prorated=False)
    vault.run(add_sittings, client_id := records.client(), [sitting])
    (observation,) = exported(vault, client_id, "Observation")
    answer = observation["component"][0]["valueCodeableConcept"]
    (coding,) = answer["coding"]
    assert (coding["system"], coding["code"], answer["text"]) == ("http://loinc.org", code, words)
    assert coding["extension"][0]["valueDecimal"] == points


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Siobhán O’Neil-Park", {"given": ["Siobhán"], "family": "O’Neil-Park"}),
        ("Robert (Bob) Ames", {"given": ["Robert"], "family": "Ames"}),
        ("Ruiz Soto, Ana María", {"given": ["Ana", "María"], "family": "Ruiz Soto"}),
        ("Ana Ruiz Soto", {}),
        ("Robert Ames, Jr", {}),
        ("Mrs Ames", {}),
        ("R. A.", {}),
        ("Suharto", {}),
        ("山田 花子", {}),
    ],
)
def test_a_name_has_parts_only_where_its_form_shows_them(records, vault, name, parts):
    (patient,) = exported(vault, records.client(name), "Patient")
    assert patient["name"] == [{"use": "usual", "text": name, **parts}]
