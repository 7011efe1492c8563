from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text as sql
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from core.chart.clients import client_view, find_client
from core.vault import restoring, schema
from core.vault.database import connected
from core.vault.errors import TooNew, UpgradeFailed
from core.vault.vault import Vault
from core.workflows.export.record_file import add_record, read_record
from tests.support.crashes import with_next_migration
from tests.support.decrypted import decrypted, key_of
from tests.support.frozen import FROZEN, require_whole, thawed
from tests.support.records import PASSPHRASE


def test_the_migrated_schema_equals_the_models(vault):
    def differences(db):
        return compare_metadata(MigrationContext.configure(db.connection()), SQLModel.metadata)

    assert vault.run(differences) == []


def test_an_upgrade_backs_up_first_and_an_older_app_then_refuses(location, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", with_next_migration(tmp_path))
        Vault.open(location, PASSPHRASE).close()
    with pytest.raises(TooNew):
        Vault.open(location, PASSPHRASE)
    assert location.latest_backup().name.startswith("before-upgrade")
    restoring.restore(location.latest_backup(), location, PASSPHRASE)
    Vault.open(location, PASSPHRASE).close()


REBUILDS_TABLES = """
    for name in ("client", "session", "document"):
        with op.batch_alter_table(name, recreate="always") as table:
            table.add_column(sa.Column("later", sa.Integer()))
"""


def test_a_migration_that_rebuilds_tables_keeps_their_rows_and_guards(tmp_path, monkeypatch):
    location = thawed(1, tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", with_next_migration(tmp_path, REBUILDS_TABLES))
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)
        assert vault.run(lambda db: db.scalar(sql("PRAGMA foreign_keys")))
        with pytest.raises(IntegrityError):
            vault.run(lambda db: db.exec(sql("UPDATE document SET times = '9'")))


@pytest.mark.parametrize("harm", ["DELETE FROM homework", "UPDATE session SET client_id = 'x'"])
def test_a_migration_that_loses_or_orphans_rows_is_undone(tmp_path, monkeypatch, harm):
    location = thawed(1, tmp_path)
    with monkeypatch.context() as later, pytest.raises(UpgradeFailed):
        faulty = with_next_migration(tmp_path, f" op.execute({harm!r})")
        later.setattr(schema, "MIGRATIONS", faulty)
        Vault.open(location, PASSPHRASE)
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)


def test_a_format_one_vault_with_a_form_for_a_deleted_session_opens_without_it(tmp_path):
    location = thawed(1, tmp_path)
    with connected(location.database, key_of(location)) as engine, engine.begin() as connection:
        connection.exec_driver_sql(
            "INSERT INTO unsavedform SELECT 'Correct the session/' || id || '/gone', id, "
            """'{"text": "xyzzy"}' FROM client LIMIT 1"""
        )
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)
    assert b"xyzzy" not in decrypted(location)


@pytest.mark.parametrize("booked", [datetime(2090, 3, 4, 9, 30), datetime(2090, 3, 4)])
def test_a_next_appointment_in_format_one_enters_the_diary(booked, vault, tmp_path):
    stored = f'"{booked.isoformat()}"'
    location = thawed(1, tmp_path)
    with connected(location.database, key_of(location)) as engine, engine.begin() as connection:
        connection.exec_driver_sql("UPDATE client SET next_appointment = ?", (stored,))
    record = (FROZEN[1] / "record.json").read_bytes()
    record = record.replace(b'appointment": null', f'appointment": {stored}'.encode())
    (tmp_path / "record.json").write_bytes(record)
    vault.run(add_record, read_record(tmp_path / "record.json"))
    with closing(Vault.open(location, PASSPHRASE)) as upgraded:
        for each in (vault, upgraded):
            client = each.run(client_view, each.run(find_client, "FROZEN-1"))
            assert client.details.next_appointment == booked
