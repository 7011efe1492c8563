"""Legal hold, enforced on every row that any use case changes.

What a record held when the hold began can only be added to. Care goes on, so what is added later
can be corrected until its session's note is signed. No session or document can be taken away.
"""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import event, inspect
from sqlmodel import col, select

from core.domain.document import Content, Origin
from core.domain.errors import Refusal
from core.domain.ids import is_id, new_id
from core.domain.vocabulary import RiskState, Status
from core.vault.database import Db, fetch
from core.vault.tables import (
    STANDS,
    Client,
    ClientPart,
    Document,
    GuidedCourse,
    Recording,
    RiskItem,
    Row,
    Session,
    SessionPart,
    TargetMark,
    Transcript,
    Unit,
)

_WORKING_NOTES = (GuidedCourse, TargetMark, Unit)
# These say how things stand today, or are worked out from the rest.
_FREE = {
    "client": """medication doctor emergency_contact pronouns phone address suggestions school
        sharing suggestions_decided_on sharing_agreed_on archived_on legal_hold held_from
        retention_reviewed_on planned_sessions review_on ending ended_on recording
        recording_agreed_on""",
    "booking": "state",
    "session": """unsorted awaits_second_reader reviewed revision fingerprint coverage
        risk_question note_waived""",
    "transcript": "skills sentences bridge",
    "homework": "outcome",
    "finding": "quote others",
    "techniqueuse": "quote",
    "decision": "quote",
    "riskitem": "kind state level managed past quotes detected closed_on",
    "document": "day template basis occasion helped_by",
}


class OnHold(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That would change a record that is on legal hold; it can only be added to."
        )


def set_legal_hold(db: Db, client_id: str, held: bool) -> None:
    client = fetch(db, Client, client_id)
    if held != client.legal_hold:
        client.legal_hold, client.held_from = held, new_id() if held else ""


def enforce(db: Db) -> None:
    """Has this transaction refuse whatever a hold forbids."""
    added: set[str] = set()

    @event.listens_for(db, "before_flush")
    def check(*_: object) -> None:
        added.update(row.id for row in db.new if isinstance(row, Row))
        for row in (*db.deleted, *db.dirty):
            if not _is_of_the_record(row) or row.id in added:
                continue
            session, client = _owners(db, row)
            if client and client.legal_hold and not _is_allowed(db, row, session, client):
                raise OnHold


def _is_of_the_record(row: Any) -> bool:
    if not isinstance(row, Client | ClientPart | SessionPart) or isinstance(row, _WORKING_NOTES):
        return False
    is_suggestion = hasattr(row, "status") and _before(row, "status") is not Status.CONFIRMED
    return not is_suggestion or getattr(row, "was_confirmed", False)


def _owners(db: Db, row: Any) -> tuple[Session | None, Client | None]:
    """The session that the row is or is part of, and the client whose it was until now."""
    if isinstance(row, Client):
        return None, row
    owned = db.get(Session, row.session_id) if isinstance(row, SessionPart) else row
    client = db.get(Client, _before(owned, "client_id")) if owned else None
    return owned if isinstance(owned, Session) else None, client


def _is_allowed(db: Db, row: Any, session: Session | None, client: Client) -> bool:
    changes, is_deleted = dict(_changes(row)), row in db.deleted
    if (
        isinstance(row, RiskItem)
        and _before(row, "state") is RiskState.CLOSED
        and not row.closed_on
    ):
        changes.pop("closing_note", None)  # A false alarm that was none must be able to reopen.
    if not (changes or is_deleted):
        return True
    is_signed = session is not None and _has_signed_note(db, session)
    is_a_sessions_sound = isinstance(row, Recording) and row.session_id is not None
    is_taken_away = is_deleted and (
        is_a_sessions_sound or isinstance(row, Session | Document | RiskItem)
    )
    if is_taken_away or changes.keys() & {"client_id", "text_dropped"}:
        return False
    if row.id > client.held_from and not is_signed:
        return True
    if is_deleted or "contact" in changes or (is_signed and isinstance(row, Transcript)):
        return False
    return all(_only_adds(old, new, client.held_from) for old, new in changes.values())


def _changes(row: Any) -> Iterator[tuple[str, tuple[Any, Any]]]:
    free = _FREE.get(row.__tablename__, "").split()
    for name in type(row).model_fields:
        if name not in free and (old := _before(row, name)) != (new := getattr(row, name)):
            yield name, (old, new)


def _before(row: Any, name: str) -> Any:
    return next(iter(inspect(row).attrs[name].history.deleted), getattr(row, name))


def _only_adds(old: Any, new: Any, held_from: str) -> bool:
    if isinstance(old, Content):
        return _keeps_every_entry(old, new, held_from)
    if type(old) in (str, tuple):
        return bool(new[: len(old)] == old)
    return old is None


def _keeps_every_entry(old: Content, new: Content, held_from: str) -> bool:
    """Whether the clinician has taken out nothing that was held. Drafts follow the record."""
    now = {entry.key: entry for entry in new.entries()}
    touched = {e.key for e in (*old.entries(), *now.values()) if e.origin is Origin.CLINICIAN}
    touched |= {*new.removed} - {*old.removed}
    return all(
        entry.key in now and now[entry.key].text.startswith(entry.text.strip())
        for entry in old.entries()
        if entry.key in touched and entry.text.strip()
        if not (is_id(entry.key) and entry.key > held_from)
    )


def _has_signed_note(db: Db, session: Session) -> bool:
    signed = select(Document.id).where(col(Document.signature).is_not(None), STANDS)
    return db.exec(signed.where(Document.session_id == session.id)).first() is not None
