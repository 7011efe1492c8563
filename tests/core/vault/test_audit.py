import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from core.domain.errors import Refusal
from core.vault import audit
from tests.support.full_record import add_full_record


def sql(vault, *statements):
    vault.run(lambda db: [db.exec(text(statement)) for statement in statements] and None)


def test_changes_and_signatures_are_logged_without_their_text(records, vault):
    add_full_record(records, "Zoë Marker", "marker")
    logged = vault.run(audit.recent, 100)
    assert {entry.action for entry in logged} == {"unlock", "change", "sign"}
    assert {entry.client for entry in logged} == {"", "Zoë Marker"}
    rows = vault.run(lambda db: db.exec(text("SELECT * FROM auditentry")).all())
    assert "marker" not in str(rows).lower()


@pytest.mark.parametrize(
    "change", ["UPDATE auditentry SET action = 'view'", "DELETE FROM auditentry"]
)
def test_the_log_only_grows(vault, change):
    with pytest.raises(IntegrityError):
        sql(vault, change)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE auditentry SET action = 'view' WHERE number = 2",
        "DELETE FROM auditentry WHERE number = 2",
        "DELETE FROM auditentry WHERE number = 3",
    ],
)
def test_tampering_shows(records, vault, change):
    records.client()
    vault.verify()
    sql(vault, "DROP TRIGGER audit_update", "DROP TRIGGER audit_delete", change)
    with pytest.raises(Refusal, match="altered"):
        vault.verify()
