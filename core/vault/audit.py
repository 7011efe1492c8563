"""The append-only log of what was done. Each entry's hash covers the one before it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import event, text
from sqlmodel import col, select

from core.domain.dates import now
from core.vault.database import Db
from core.vault.tables import (
    AuditEntry,
    Client,
    Copy,
    Session,
    SessionPart,
    UnsavedForm,
)

NEW_SECRETS = "passphrase and recovery key"


class Action(StrEnum):
    UNLOCK = "unlock"
    VIEW = "view"
    CHANGE = "change"
    SIGN = "sign"
    EXPORT = "export"
    ERASE = "erase"
    BACKUP = "backup"
    RESTORE = "restore"


@dataclass(frozen=True)
class Logged:
    """An entry of the log as it is shown.

    The client's name is looked up when the log is read; the log itself holds only an id.
    """

    at: datetime
    action: str
    subject: str
    client: str


def log(db: Db, action: Action, subject: str, client_id: str | None = None) -> None:
    """Adds an entry to the log.

    The subject is a fixed word such as "brief", never anything that a user typed.
    """
    latest = select(AuditEntry.hash).order_by(col(AuditEntry.number).desc()).limit(1)
    previous = db.exec(latest).first()
    entry = AuditEntry(
        at=now().isoformat(), action=action, subject=subject, client_id=client_id, hash=""
    )
    entry.hash = _hash(entry, previous or "")
    db.add(entry)


def log_changes(db: Db) -> Mapping[str | None, set[str]]:
    """Logs every change that this transaction makes, so that no use case can forget to.

    Returns the tables changed so far for each client, which fill in at each flush.
    """
    changed: dict[str | None, set[str]] = {}

    @event.listens_for(db, "before_flush")
    def collect(*_: object) -> None:
        for row in (*db.new, *filter(db.is_modified, db.dirty), *db.deleted):
            if not isinstance(row, AuditEntry | UnsavedForm | Copy):
                changed.setdefault(_client_of(db, row), set()).add(str(row.__tablename__))

    @event.listens_for(db, "before_commit")
    def write(*_: object) -> None:
        db.flush()
        for client_id, tables in list(changed.items()):
            log(db, Action.CHANGE, ", ".join(sorted(tables)), client_id)

    return changed


def recent(db: Db, count: int, skip: int = 0) -> list[Logged]:
    rows = db.exec(
        select(AuditEntry, Client.name)
        .outerjoin(Client, col(Client.id) == AuditEntry.client_id)
        .order_by(col(AuditEntry.number).desc())
        .offset(skip)
        .limit(count)
    )
    return [
        Logged(
            datetime.fromisoformat(entry.at),
            entry.action,
            entry.subject,
            name or ("(erased)" if entry.client_id else ""),
        )
        for entry, name in rows
    ]


def is_unbroken(db: Db) -> bool:
    previous, count = "", 0
    for entry in db.exec(select(AuditEntry).order_by(col(AuditEntry.number))):
        if entry.hash != _hash(entry, previous):
            return False
        previous, count = entry.hash, count + 1
    # SQLite's own counter shows entries that were cut from the end.
    issued = db.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'auditentry'"))
    return count == (issued or 0)


def needs_backup(db: Db) -> bool:
    latest = db.exec(
        select(AuditEntry.action)
        .where(col(AuditEntry.action).in_([Action.CHANGE, Action.RESTORE, Action.BACKUP]))
        .order_by(col(AuditEntry.number).desc())
        .limit(1)
    ).first()
    return latest != Action.BACKUP


def old_secret_still_opens(db: Db) -> bool:
    """Whether a secret was last changed in format 1, which kept the database's key."""
    subjects = ("passphrase", "recovery key", NEW_SECRETS)
    changes = select(AuditEntry.subject).where(
        AuditEntry.action == Action.CHANGE, col(AuditEntry.subject).in_(subjects)
    )
    return db.exec(changes.order_by(col(AuditEntry.number).desc())).first() in subjects[:2]


def last_restore(db: Db) -> str:
    """A short name for the latest restore in this vault's past; empty if there was none."""
    restores = select(AuditEntry.hash).where(AuditEntry.action == Action.RESTORE)
    return (db.exec(restores.order_by(col(AuditEntry.number).desc())).first() or "")[:6]


def _client_of(db: Db, row: object) -> str | None:
    if isinstance(row, SessionPart):
        row = db.get(Session, row.session_id)
    return row.id if isinstance(row, Client) else getattr(row, "client_id", None)


def _hash(entry: AuditEntry, previous: str) -> str:
    fields = [previous, entry.at, entry.action, entry.subject, entry.client_id]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()
