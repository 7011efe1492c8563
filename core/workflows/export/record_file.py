"""One client's whole record as a JSON file, which imports again without loss."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel, col, select

from core.chart.clients import details_of, require_distinct
from core.chart.measures.catalogue import adopt_scale
from core.chart.techniques import technique_list
from core.domain import ids
from core.domain.errors import Refusal, refusing
from core.domain.facts import Score
from core.domain.instruments import INSTRUMENTS
from core.domain.vocabulary import Role
from core.text import files
from core.vault import erased, sealing
from core.vault.database import Db, fetch
from core.vault.errors import TooNew
from core.vault.tables import (
    CLIENT_TABLES,
    SESSION_TABLES,
    Addendum,
    Client,
    Cosignature,
    Decision,
    Document,
    GuidedCourse,
    Measure,
    Objective,
    PrivateNote,
    Recording,
    Retraction,
    Scale,
    Session,
    Technique,
    TechniqueUse,
)
from core.workflows.export.record_checks import DAMAGED, Rows, instruments_used, require_sound

FORMAT, VERSION = "thoughtline-record", 2
# The vault's own rows of these stand, and the file supplies those that it lacks.
_SHARED: tuple[type[SQLModel], ...] = (Technique, Scale)
_OWN: tuple[type[SQLModel], ...] = (Client, *CLIENT_TABLES, *SESSION_TABLES)
_TABLES = (*_SHARED, *_OWN)
_SINCE_FORMAT_ONE = "decision retraction objective cosignature scale recording"
# A transcript with its statements takes about a megabyte.
_MAX_MEGABYTES = 1000


class Sealed(Refusal):
    def __init__(self) -> None:
        super().__init__("That record is sealed; give its passphrase with --password-file.")


def export_record(db: Db, client_id: str, *, with_private_notes: bool = False) -> bytes:
    """The record as JSON. Retracted documents go only with the private notes."""
    sessions = select(Session.id).where(Session.client_id == client_id)
    rows: Rows = {Client: [fetch(db, Client, client_id)]}
    for own in CLIENT_TABLES:
        rows[own] = [*db.exec(select(own).where(own.client_id == client_id).order_by(own.id))]
    for part in SESSION_TABLES:
        query = select(part).where(col(part.session_id).in_(sessions)).order_by(part.id)
        rows[part] = [*db.exec(query)]
    used = select(TechniqueUse.technique).where(col(TechniqueUse.session_id).in_(sessions))
    rows[Technique] = [*db.exec(select(Technique).where(col(Technique.key).in_(used)))]
    rows[Scale] = [fetch(db, Scale, key) for key in sorted(instruments_used(rows) - {*INSTRUMENTS})]
    if not with_private_notes:
        retracted = {row.document_id for row in rows[Retraction]}
        rows[Document] = [row for row in rows[Document] if row.id not in retracted]
        for added in (Addendum, Cosignature):
            rows[added] = [row for row in rows[added] if row.document_id not in retracted]
        rows[PrivateNote], rows[Retraction] = [], []
    rows[Recording] = []  # Its key opens nothing without the tape, which stays in the vault.
    rows[GuidedCourse] = [row for row in rows[GuidedCourse] if not row.rehearsal]
    tables = {
        str(table.__tablename__): [row.model_dump(mode="json") for row in rows[table]]
        for table in _TABLES
    }
    record = {"format": FORMAT, "version": VERSION, "tables": tables, "signed": _digest(tables)}
    return json.dumps(record, ensure_ascii=False, indent=1, sort_keys=True).encode()


def sealed(record: bytes, passphrase: str) -> bytes:
    return sealing.sealed(record, passphrase, FORMAT, VERSION)


def read_record(file: Path, passphrase: str = "") -> Rows:
    """The rows in a record file, checked as if each had been entered by hand."""
    text = files.decode(files.read_bytes(file, _MAX_MEGABYTES))
    with refusing(DAMAGED):
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise Refusal(DAMAGED)
        if record["version"] > VERSION:
            raise TooNew
        if "sealed" in record:
            if not passphrase:
                raise Sealed
            record = json.loads(sealing.unsealed(record, passphrase))
        tables = record["tables"]
        if record["version"] == 1:
            _from_format_one(tables)
        elif record["signed"] != _digest(tables):
            raise Refusal("A signed document in that record has been altered since its export.")
        if len(tables) != len(_TABLES):
            raise Refusal(DAMAGED)
        rows = {table: _rows_of(table, tables[table.__tablename__]) for table in _TABLES}
        require_sound(rows)
    return rows


def add_record(db: Db, rows: Rows) -> str:
    """Adds the client that a record file holds, and returns the client's id."""
    (client,) = rows[Client]
    if db.get(Client, client.id):
        raise Refusal("This client is already in the vault.")
    require_distinct(db, details_of(client), someone_else=True)
    known = {*technique_list(db), *(row.key for row in rows[Technique])}
    if any(row.technique not in known for row in rows[TechniqueUse]):
        raise Refusal(DAMAGED)
    db.add_all([row for row in rows[Technique] if not db.get(Technique, row.key)])
    # Another service's figures for a built-in questionnaire would change every client's verdicts.
    own_scales = (row for row in rows[Scale] if row.key not in INSTRUMENTS)
    _move_to_scales(rows, {row.key: adopt_scale(db, row) for row in own_scales})
    db.flush()
    try:
        for table in _OWN:
            db.add_all(rows[table])
            db.flush()
    except IntegrityError:
        raise Refusal(
            "Part of this record is already in the vault, under another client."
        ) from None
    erased.pardon(db, [row.id for table in (Client, Session, Measure) for row in rows[table]])
    ids.continue_after(row.id for table in _OWN for row in rows[table])
    if client.legal_hold and not client.held_from:
        client.held_from = ids.new_id()
    return str(client.id)


def _move_to_scales(rows: Rows, keys: dict[str, str]) -> None:
    """Has the rows refer to each of the file's scales by its key in this vault."""
    for row in (*rows[Measure], *rows[Objective]):
        row.instrument = keys.get(row.instrument, row.instrument)
    for row in rows[Decision]:
        if isinstance(row.fact, Score) and row.fact.instrument in keys:
            fact = replace(row.fact, instrument=keys[row.fact.instrument])
            # A decision's key is its proposal's, which the recap must not make again.
            row.key = ids.key_of(fact) if row.key == ids.key_of(row.fact) else row.key
            row.fact = fact


def _rows_of(table: type[SQLModel], listed: list[Any]) -> list[Any]:
    try:
        return [table.model_validate(row) for row in listed]
    except ValidationError as error:
        raise Refusal.of_field(f"damaged record's {table.__tablename__} table", error) from None


def _digest(tables: dict[str, list[dict[str, Any]]]) -> str:
    """A checksum of all that is signed, which shows whether any of it was edited."""
    signed = [row for name in sorted(tables) for row in tables[name] if row.get("signature")]
    return hashlib.sha256(json.dumps(signed, sort_keys=True).encode()).hexdigest()


def _from_format_one(tables: dict[str, list[dict[str, Any]]]) -> None:
    """Upgrades the tables of a version 1 file in place, as the vault's migrations do."""
    tables |= {name: [] for name in _SINCE_FORMAT_ONE.split()}
    tables["booking"] = [
        {"id": client["id"], "client_id": client["id"], "day": moment[:10]}
        | ({} if moment[11:19] == "00:00:00" else {"at": moment[11:19]})
        for client in tables["client"]
        if (moment := client.pop("next_appointment", None))
    ]
    with_recaps = {
        transcript["session_id"]
        for transcript in tables["transcript"]
        if any(turn["role"] == Role.RECAP for turn in transcript["turns"])
    }
    for session in tables["session"]:
        session["unsorted"] = session["id"] in with_recaps
