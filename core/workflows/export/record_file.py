"""One client's whole record as a JSON file, which imports again without loss."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel, col, select

from core.chart.clients import Details, require_distinct
from core.chart.techniques import technique_list
from core.domain.errors import Refusal, refusing
from core.domain.instruments import INSTRUMENTS
from core.domain.vocabulary import DISTORTIONS, ENTRY_KINDS, RISK_KINDS, Role
from core.text import files
from core.vault.database import Db, fetch, value_of
from core.vault.errors import TooNew
from core.vault.tables import (
    Client,
    ClientPart,
    Finding,
    Measure,
    PrivateNote,
    RiskItem,
    Session,
    SessionPart,
    Technique,
    TechniqueUse,
    Transcript,
)

FORMAT, VERSION = "thoughtline-record", 2
# In the order of their definition, which puts owners first. A new table cannot be left out.
CLIENT_TABLES, SESSION_TABLES = ClientPart.__subclasses__(), SessionPart.__subclasses__()
_TABLES: tuple[type[SQLModel], ...] = (Technique, Client, *CLIENT_TABLES, *SESSION_TABLES)
# A transcript with its statements takes about a megabyte.
_MAX_MEGABYTES = 1000
_DAMAGED = "That file is not a Thoughtline client record, or it is damaged."


def export_record(db: Db, client_id: str, *, with_private_notes: bool = False) -> bytes:
    sessions = select(Session.id).where(Session.client_id == client_id)
    rows: dict[type[SQLModel], Sequence[SQLModel]] = {Client: [fetch(db, Client, client_id)]}
    for own in CLIENT_TABLES:
        rows[own] = db.exec(select(own).where(own.client_id == client_id).order_by(own.id)).all()
    for part in SESSION_TABLES:
        query = select(part).where(col(part.session_id).in_(sessions)).order_by(part.id)
        rows[part] = db.exec(query).all() if with_private_notes or part is not PrivateNote else []
    used = select(TechniqueUse.technique).where(col(TechniqueUse.session_id).in_(sessions))
    rows[Technique] = db.exec(select(Technique).where(col(Technique.key).in_(used))).all()
    tables = {
        table.__tablename__: [row.model_dump(mode="json") for row in rows[table]]
        for table in _TABLES
    }
    record = {"format": FORMAT, "version": VERSION, "tables": tables}
    return json.dumps(record, ensure_ascii=False, indent=1, sort_keys=True).encode()


def import_record(db: Db, file: Path) -> str:
    """Adds the client in a record file to the vault, and returns the client's id."""
    text = files.decode(files.read_bytes(file, _MAX_MEGABYTES))
    with refusing(_DAMAGED):
        record = json.loads(text)
        if record["format"] == FORMAT and record["version"] > VERSION:
            raise TooNew
        if record["format"] == FORMAT and record["version"] == 1:
            _from_format_one(record["tables"])
        if record["format"] != FORMAT or len(record["tables"]) != len(_TABLES):
            raise Refusal(_DAMAGED)
        rows: dict[type[SQLModel], list[Any]] = {
            table: [table.model_validate(row) for row in record["tables"][table.__tablename__]]
            for table in _TABLES
        }
        (client,) = rows[Client]
    _require_whole(rows, client.id, {*technique_list(db), *(t.key for t in rows[Technique])})
    if db.get(Client, client.id):
        raise Refusal("This client is already in the vault.")
    require_distinct(db, value_of(Details, client))
    rows[Technique] = [row for row in rows[Technique] if not db.get(Technique, row.key)]
    try:
        for table in _TABLES:
            db.add_all(rows[table])
            db.flush()
    except IntegrityError:
        raise Refusal(
            "Part of this record is already in the vault, under another client."
        ) from None
    return str(client.id)


def _from_format_one(tables: dict[str, list[dict[str, Any]]]) -> None:
    """Upgrades the tables of a version 1 file in place, as the vault's second migration does."""
    tables["decision"] = []
    with_recaps = {
        transcript["session_id"]
        for transcript in tables["transcript"]
        if any(turn["role"] == Role.RECAP for turn in transcript["turns"])
    }
    for session in tables["session"]:
        session["unsorted"] = session["id"] in with_recaps


def _require_whole(
    rows: dict[type[SQLModel], list[Any]], client_id: str, techniques: set[str]
) -> None:
    """Refuses the rows unless all belong to this one client and use terms that the app knows."""
    sessions = sorted(session.id for session in rows[Session])
    whole = (
        all(row.client_id == client_id for table in CLIENT_TABLES for row in rows[table])
        and {row.session_id for table in SESSION_TABLES for row in rows[table]} <= {*sessions}
        and sorted(row.session_id for row in rows[Transcript]) == sessions
        and {row.contact for row in rows[Session]} <= ENTRY_KINDS.keys()
        and {row.type for row in rows[Finding]} <= DISTORTIONS.keys()
        and {row.kind for row in rows[RiskItem]} <= RISK_KINDS.keys()
        and {row.instrument for row in rows[Measure]} <= INSTRUMENTS.keys()
        and {row.technique for row in rows[TechniqueUse]} <= techniques
    )
    if not whole:
        raise Refusal(_DAMAGED)
