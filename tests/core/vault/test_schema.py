import shutil
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text as sql
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from core.chart.clients import client_view, find_client
from core.chart.memory_units import statements_of
from core.documents.course import course_of
from core.practice.attempts import history
from core.practice.cases.library import case_library
from core.rating.rubrics import rubrics
from core.supervision import reviews
from core.supervision.hours import hours_log
from core.supervision.review_file import unsealed
from core.vault import restoring, schema
from core.vault.database import connected
from core.vault.errors import TooNew, UpgradeFailed
from core.vault.location import Location
from core.vault.tables import (
    CLIENT_TABLES,
    SESSION_TABLES,
    Booking,
    Cosignature,
    Decision,
    Objective,
    Recording,
    Retraction,
)
from core.vault.vault import Vault
from core.workflows.export.record_file import (
    add_record,
    export_record,
    read_record,
)
from tests.support.crashes import with_next_migration
from tests.support.decrypted import decrypted, key_of
from tests.support.records import PASSPHRASE, RECOVERY_KEY

FROZEN = Path(__file__).parent / "frozen" / "1"
LATER = {Decision, Retraction, Booking, Objective, Cosignature, Recording}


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


def require_whole(vault):
    vault.verify()
    client_id = vault.run(find_client, "FROZEN-1")
    course = vault.run(course_of, client_id, date.today())
    note = course.documents[-1]
    assert course.client.name == "Zoë Li (fictional)"
    assert [target.type for target in course.patterns.targets] == ["labeling"]
    assert [[item.kind for item in risk.items] for risk in course.risks] == [["suicide", "suicide"]]
    assert (note.signature.name, note.addenda[0].text) == ("A. Clinician", "Phoned the doctor.")
    assert vault.run(statements_of, client_id)
    record = vault.run(export_record, client_id, with_private_notes=True).decode()
    in_format_one = {*CLIENT_TABLES, *SESSION_TABLES} - LATER
    assert not any(f'"{table.__tablename__}": []' in record for table in in_format_one)


def require_practice_whole(vault):
    """It also takes in the frozen review file, which answers the review that it sent."""
    ((attempt_id, summary),) = vault.run(history.summaries).items()
    assert (summary.turns, summary.risk_missed) == (2, True)
    assert vault.run(history.attempt_view, attempt_id).attempt.rewinds[0].at == 1
    assert vault.run(case_library)["dennis"].case.title == "Our version"
    assert vault.run(rubrics)["cbt"].title == "Our CBT"
    assert [spent.minutes for spent in vault.run(hours_log)] == [30, 3]
    vault.run(reviews.take_in, unsealed(FROZEN / "returned.tlreview", PASSPHRASE))
    (review,) = vault.run(reviews.reviews).values()
    assert (review.standing, review.packet.reply.comments) == (
        "Returned",
        {2: "Ask directly here."},
    )


def test_the_frozen_vault_opens(tmp_path):
    location = Location(shutil.copytree(FROZEN / "vault", tmp_path / "vault"))
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)
        require_practice_whole(vault)


REBUILDS_TABLES = """
    for name in ("client", "session", "document"):
        with op.batch_alter_table(name, recreate="always") as table:
            table.add_column(sa.Column("later", sa.Integer()))
"""


def test_a_migration_that_rebuilds_tables_keeps_their_rows_and_guards(tmp_path, monkeypatch):
    location = Location(shutil.copytree(FROZEN / "vault", tmp_path / "vault"))
    monkeypatch.setattr(schema, "MIGRATIONS", with_next_migration(tmp_path, REBUILDS_TABLES))
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)
        assert vault.run(lambda db: db.scalar(sql("PRAGMA foreign_keys")))
        with pytest.raises(IntegrityError):
            vault.run(lambda db: db.exec(sql("UPDATE document SET times = '9'")))


@pytest.mark.parametrize("harm", ["DELETE FROM homework", "UPDATE session SET client_id = 'x'"])
def test_a_migration_that_loses_or_orphans_rows_is_undone(tmp_path, monkeypatch, harm):
    location = Location(shutil.copytree(FROZEN / "vault", tmp_path / "vault"))
    with monkeypatch.context() as later, pytest.raises(UpgradeFailed):
        faulty = with_next_migration(tmp_path, f" op.execute({harm!r})")
        later.setattr(schema, "MIGRATIONS", faulty)
        Vault.open(location, PASSPHRASE)
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        require_whole(vault)


def test_the_frozen_backup_restores(tmp_path):
    restoring.restore(FROZEN / "backup.thoughtline", Location(tmp_path / "vault"), RECOVERY_KEY)
    with closing(Vault.open(Location(tmp_path / "vault"), PASSPHRASE)) as vault:
        require_whole(vault)
        require_practice_whole(vault)


def test_the_frozen_client_record_imports(vault):
    vault.run(add_record, read_record(FROZEN / "record.json"))
    require_whole(vault)


def test_a_format_one_vault_with_a_form_for_a_deleted_session_opens_without_it(tmp_path):
    location = Location(shutil.copytree(FROZEN / "vault", tmp_path / "vault"))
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
    location = Location(shutil.copytree(FROZEN / "vault", tmp_path / "vault"))
    with connected(location.database, key_of(location)) as engine, engine.begin() as connection:
        connection.exec_driver_sql("UPDATE client SET next_appointment = ?", (stored,))
    record = (FROZEN / "record.json").read_bytes()
    record = record.replace(b'appointment": null', f'appointment": {stored}'.encode())
    (tmp_path / "record.json").write_bytes(record)
    vault.run(add_record, read_record(tmp_path / "record.json"))
    with closing(Vault.open(location, PASSPHRASE)) as upgraded:
        for each in (vault, upgraded):
            client = each.run(client_view, each.run(find_client, "FROZEN-1"))
            assert client.details.next_appointment == booked
