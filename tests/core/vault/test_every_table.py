"""A new table fails here until the safeguards cover it, or it is shown to need none."""

import json
from contextlib import closing

import pytest
from sqlalchemy import text
from sqlmodel import SQLModel, select

from core.vault import audit, backups, restoring, tables
from core.vault.legal_hold import OnHold, set_legal_hold
from core.vault.location import Location
from core.vault.tables import CLIENT_TABLES, SESSION_TABLES, Client
from core.vault.vault import Vault
from core.workflows.erasure import erase_client
from core.workflows.export.record_file import export_record
from tests.support.full_record import add_full_record
from tests.support.records import PASSPHRASE

OF_THE_RECORD = (Client, *CLIENT_TABLES, *SESSION_TABLES)
# These are no part of the record, but go with their client or session when it is erased.
GO_WITH_THEIR_OWNER = {"copy", "review", "unsavedform"}
NOBODYS = {"auditentry", "erased", "loggedhours", "owncase", "practiceattempt"}
# The record file holds no sound, and so no key to any.
KEYS = {"recording"}
CLINICIANS = {"scale", "setting", "technique"}
# Worked out from the rest, or the clinician's aids, so a hold leaves them free.
WORKING_NOTES = {tables.GuidedCourse, tables.TargetMark, tables.Unit}


def name_of(table):
    return table.__tablename__


def contents(db):
    names = SQLModel.metadata.tables.keys() - {"auditentry", "copy"}
    return {name: db.execute(text(f'SELECT * FROM "{name}"')).all() for name in names}


@pytest.fixture
def client_id(records):
    return add_full_record(records)


def test_every_table_is_part_of_the_record_or_is_known_not_to_be():
    known = {*map(name_of, OF_THE_RECORD), *GO_WITH_THEIR_OWNER, *NOBODYS, *CLINICIANS}
    assert SQLModel.metadata.tables.keys() == known
    for name in GO_WITH_THEIR_OWNER:
        assert {key.ondelete for key in SQLModel.metadata.tables[name].foreign_keys} == {"CASCADE"}


def test_the_record_file_and_the_audit_log_have_every_table_of_the_record(vault, client_id):
    filed = json.loads(vault.run(export_record, client_id, with_private_notes=True))["tables"]
    changes = (e for e in vault.run(audit.recent, 1000) if e.action == "change" and e.client)
    logged = {name for entry in changes for name in entry.subject.split(", ")}
    for table in map(name_of, OF_THE_RECORD):
        assert (bool(filed[table]), table in logged) == (table not in KEYS, True), table


def test_a_backup_has_every_row(vault, client_id, tmp_path):
    backups.back_up(vault, tmp_path / "copy")
    restoring.restore(tmp_path / "copy", elsewhere := Location(tmp_path / "other"), PASSPHRASE)
    with closing(Vault.open(elsewhere, PASSPHRASE)) as restored:
        assert restored.run(contents) == vault.run(contents)


def test_erasure_empties_every_table_that_held_the_client(vault, client_id):
    erase_client(vault, client_id)
    assert {name for name, rows in vault.run(contents).items() if rows} <= NOBODYS | CLINICIANS


def test_a_legal_hold_lets_no_row_of_the_record_go(vault, client_id):
    def delete_the_last(db, table):
        rows = db.exec(select(table)).all()
        db.delete([row for row in rows if getattr(row, "status", "confirmed") == "confirmed"][-1])

    vault.run(set_legal_hold, client_id, True)
    for table in set(OF_THE_RECORD) - WORKING_NOTES:
        with pytest.raises(OnHold):
            vault.run(delete_the_last, table)
