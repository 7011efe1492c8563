import base64
import json
from contextlib import closing

import pytest
from fhir.resources.R4B.bundle import Bundle

from core.domain.errors import Refusal
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.export.fhir import fhir_bundle
from core.workflows.export.record_file import add_record, export_record, read_record, sealed
from tests.support.full_record import add_full_record
from tests.support.records import PASSPHRASE, copy_vault


@pytest.fixture
def other_vault(empty_vault, tmp_path):
    with closing(
        Vault.open(copy_vault(empty_vault, Location(tmp_path / "other")), PASSPHRASE)
    ) as vault:
        yield vault


def test_a_record_imports_again_without_loss_and_holds_nobody_else(
    records, vault, other_vault, tmp_path
):
    client_id = add_full_record(records)
    add_full_record(records, "Someone Else", "foreign", "2")
    exported = vault.run(export_record, client_id, with_private_notes=True)
    (tmp_path / "record.json").write_bytes(exported)
    assert other_vault.run(add_record, read_record(tmp_path / "record.json")) == client_id
    assert other_vault.run(export_record, client_id, with_private_notes=True) == exported
    assert b"foreign" not in exported
    with pytest.raises(Refusal, match="already"):
        other_vault.run(add_record, read_record(tmp_path / "record.json"))


def test_a_sealed_record_needs_its_passphrase(records, vault, other_vault, tmp_path):
    client_id, file = add_full_record(records), tmp_path / "record.json"
    file.write_bytes(sealed(vault.run(export_record, client_id), "for this file only"))
    assert b"useless" not in file.read_bytes()
    for wrong in ("", PASSPHRASE):
        with pytest.raises(Refusal, match="passphrase"):
            read_record(file, wrong)
    assert other_vault.run(add_record, read_record(file, "for this file only")) == client_id


@pytest.mark.parametrize("signed", ["plain impression", "Phoned the doctor"])
def test_a_record_whose_signed_text_was_edited_is_refused(records, vault, tmp_path, signed):
    text = vault.run(export_record, add_full_record(records)).decode()
    (tmp_path / "record.json").write_text(text.replace(signed, "Other words"))
    with pytest.raises(Refusal, match="altered"):
        read_record(tmp_path / "record.json")


def test_private_notes_are_left_out_by_default(records, vault):
    client_id = add_full_record(records)
    assert b"hunch" not in vault.run(export_record, client_id) + vault.run(fhir_bundle, client_id)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda record: record.update(format="other"),
        lambda record: record["tables"].pop("finding"),
        lambda record: record["tables"]["transcript"].clear(),
        lambda record: record["tables"]["finding"][0].update(type="unknown"),
        lambda record: record["tables"]["riskitem"][0].update(client_id="another"),
        lambda record: record["tables"]["session"][0].update(day="soon"),
        lambda record: record["tables"]["measure"][0].update(total=999),
        lambda record: record["tables"]["measure"][0].update(items=[1]),
        lambda record: record["tables"]["finding"][0].update(severity=99),
        lambda record: record["tables"]["finding"][0]["quote"]["span"].update(turn=99),
        lambda record: record["tables"]["techniqueuse"][0].update(belief_after=-4),
        lambda record: record["tables"]["client"][0].update(name=""),
    ],
)
def test_a_damaged_record_is_refused_whole(records, vault, other_vault, tmp_path, spoil):
    record = json.loads(vault.run(export_record, add_full_record(records)))
    spoil(record)
    (tmp_path / "record.json").write_text(json.dumps(record))
    with pytest.raises(Refusal, match="damaged"):
        other_vault.run(add_record, read_record(tmp_path / "record.json"))


def test_the_fhir_bundle_validates_and_its_references_resolve(records, vault):
    entries = Bundle.model_validate_json(
        data := vault.run(fhir_bundle, add_full_record(records))
    ).entry
    patient, encounter, call, score, case_form, note = (entry.resource for entry in entries)
    assert (patient.name[0].text, encounter.status, score.valueInteger) == (
        "Zoë Li (fictional)",
        "finished",
        18,
    )
    assert call.type[0].text == "Phone call"
    assert (case_form.docStatus, note.docStatus) == ("preliminary", "amended")
    assert (note.subject.reference, note.context.encounter[0].reference) == (
        entries[0].fullUrl,
        entries[1].fullUrl,
    )
    attachment = json.loads(data)["entry"][-1]["resource"]["content"][0]["attachment"]
    assert b"Phoned the doctor." in base64.b64decode(attachment["data"])
