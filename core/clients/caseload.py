"""Every client at a glance: today's first, then those with an open risk item."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from sqlmodel import col, func, select

from core.clients.details import comparable
from core.measures.record import trends_of
from core.safety.risk_items import screening_gaps
from core.vault.database import Db
from core.vault.tables import Client, Document, Finding, RiskItem, Session
from core.vocabulary import RISK_KINDS, RiskState, Status

PAGE = 50


@dataclass(frozen=True)
class CaseloadRow:
    id: str
    name: str
    record_number: str
    next_appointment: datetime | None
    is_today: bool
    last_seen: date | None
    open_risks: tuple[str, ...]
    screening_gap: str
    scores: tuple[str, ...]
    worsening: tuple[str, ...]
    to_review: int
    unsigned: int


@dataclass(frozen=True)
class Caseload:
    rows: list[CaseloadRow]
    matching: int
    today: list[str]


def caseload(
    db: Db, today: date, search: str = "", *, archived: bool = False, most: int = PAGE
) -> Caseload:
    risks: dict[str, dict[str, None]] = {}
    open_items = select(RiskItem.client_id, RiskItem.kind).where(RiskItem.state == RiskState.OPEN)
    for client_id, kind in db.exec(open_items):
        risks.setdefault(client_id, {})[RISK_KINDS[kind]] = None
    clients = db.exec(
        select(Client.id, Client.name, Client.record_number, Client.next_appointment).where(
            # An open risk item brings an archived client back into view.
            (col(Client.archived_on).is_not(None) == archived)
            | col(Client.id).in_([] if archived else risks),
            ~col(Client.simulated),
        )
    ).all()
    times = {row[0]: row[3] for row in clients if row[3] and row[3].date() == today}
    wanted = _unaccented(search).split()
    matching = [
        row for row in clients if all(word in _unaccented(f"{row[1]} {row[2]}") for word in wanted)
    ]
    matching.sort(key=lambda r: (times.get(r[0], datetime.max), r[0] not in risks, r[1].casefold()))
    shown = [row[0] for row in matching[:most]]
    last_seen, to_review, unsigned = (
        _last_seen(db, shown),
        _to_review(db, shown),
        _drafts(db, shown),
    )
    gaps, trends = screening_gaps(db, shown), trends_of(db, shown)
    rows = [
        CaseloadRow(
            client_id,
            name,
            number,
            appointment,
            is_today=client_id in times,
            last_seen=last_seen.get(client_id),
            open_risks=tuple(risks.get(client_id, ())),
            screening_gap=gaps[client_id],
            scores=tuple(trend.latest for trend in trends[client_id]),
            worsening=tuple(
                trend.instrument.name for trend in trends[client_id] if trend.worsening
            ),
            to_review=to_review[client_id],
            unsigned=unsigned[client_id],
        )
        for client_id, name, number, appointment in matching[:most]
    ]
    return Caseload(rows, len(matching), sorted(times, key=times.__getitem__))


def client_names(db: Db) -> dict[str, str]:
    rows = db.exec(select(Client).where(~col(Client.simulated)).order_by(Client.name))
    return {c.id: f"{c.name} ({c.record_number})" if c.record_number else c.name for c in rows}


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", comparable(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _last_seen(db: Db, ids: list[str]) -> dict[str, date]:
    attended = select(Session.client_id, func.max(Session.day)).where(
        col(Session.client_id).in_(ids), ~col(Session.missed)
    )
    return dict(db.exec(attended.group_by(Session.client_id)).all())


def _to_review(db: Db, ids: list[str]) -> Counter[str]:
    suggested = (
        select(Session.client_id, Finding.thought)
        .join(Finding)
        .where(col(Session.client_id).in_(ids), Finding.status == Status.SUGGESTED)
    )
    return Counter(client_id for client_id, _ in db.exec(suggested.distinct()))


def _drafts(db: Db, ids: list[str]) -> Counter[str]:
    unsigned = select(Document.client_id).where(
        col(Document.client_id).in_(ids), col(Document.signature).is_(None)
    )
    return Counter(db.exec(unsigned))
