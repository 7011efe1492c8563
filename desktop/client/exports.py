"""A client's whole record as a file."""

from dataclasses import replace

from core.vault.database import Db
from core.workflows.export import record_file
from core.workflows.export.fhir import fhir_bundle
from desktop.shared.export_file import Export, file_name_for


def record(db: Db, client_id: str, *, with_private_notes: bool = False) -> Export:
    data = record_file.export_record(db, client_id, with_private_notes=with_private_notes)
    return Export(data, file_name_for(db, client_id, "record", ".json"), "record", [client_id])


def sealed(record: Export, passphrase: str) -> Export:
    return replace(record, data=record_file.sealed(record.data, passphrase))


def fhir(db: Db, client_id: str) -> Export:
    name = file_name_for(db, client_id, "fhir", ".json")
    return Export(fhir_bundle(db, client_id), name, "fhir", [client_id])
