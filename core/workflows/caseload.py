"""Every client at a glance: today's first, then those with an open risk item."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from sqlmodel import case, col, exists, func, select
from sqlmodel.sql.expression import Select

from core.chart.diary.next_appointment import IN_ORDER, IS_APPOINTMENT, next_appointments
from core.chart.measures.trends import Trend, trends_of
from core.chart.risks.items import screening_gaps
from core.domain.document import WORKSHEETS
from core.domain.vocabulary import RISK_KINDS, RiskState, Status
from core.text.names import comparable
from core.vault.database import Db
from core.vault.tables import Booking, Client, Document, Finding, RiskItem, Session

# A screenful. The rest are read as the list is scrolled.
PAGE = 15


@dataclass(frozen=True)
class CaseloadRow:
    id: str
    name: str
    record_number: str
    next_appointment: datetime | None
    is_today: bool
    has_ended: bool
    last_seen: date | None
    open_risks: tuple[str, ...]
    checks: tuple[str, ...]
    screening_gap: str
    scores: tuple[str, ...]
    worsening: tuple[str, ...]
    to_review: int
    unsigned: int


@dataclass(frozen=True)
class Caseload:
    rows: list[CaseloadRow]
    has_more: bool
    today: list[str]


def caseload(
    db: Db, today: date, search: str = "", *, archived: bool = False, most: int = PAGE
) -> Caseload:
    """The first `most` clients who match the search, each with a summary of their record.

    The result's `today` lists all of the day's clients, whatever is searched for.
    """
    has_open_risk, has_check = (
        exists().where(col(RiskItem.state) == state, col(RiskItem.client_id) == Client.id)
        for state in (RiskState.OPEN, RiskState.CHECK)
    )
    # An open risk item or a check brings an archived client back into view.
    is_archived = col(Client.archived_on).is_not(None)
    is_current = ~is_archived | has_open_risk | has_check
    in_view = (is_archived if archived else is_current) & ~col(Client.simulated)
    is_today = IS_APPOINTMENT & (col(Booking.day) == today)
    booked_today = select(Booking.client_id).join(Client).where(is_today, in_view)
    todays = [*dict.fromkeys(db.exec(booked_today.order_by(*IN_ORDER)))]
    places = {client_id: place for place, client_id in enumerate(todays)}
    ordered = (
        select(Client.id, Client.name, Client.record_number)
        .where(in_view)
        .order_by(
            *([case(places, value=Client.id).nulls_last()] if places else []),
            ~has_open_risk,
            ~has_check,
            func.lower(Client.name),
        )
    )
    found = _matching(db, ordered, search, most + 1)
    shown = [row[0] for row in found[:most]]
    risks, checks = (_risks(db, shown, state) for state in (RiskState.OPEN, RiskState.CHECK))
    last_seen, to_review, unsigned = (
        _last_seen(db, shown),
        _to_review(db, shown),
        _drafts(db, shown),
    )
    gaps, trends = screening_gaps(db, shown), trends_of(db, shown)
    booked = next_appointments(db, shown)
    ended = {*db.exec(select(Client.id).where(col(Client.id).in_(shown), Client.ending != ""))}
    rows = [
        CaseloadRow(
            client_id,
            name,
            number,
            booked.get(client_id),
            is_today=client_id in booked and booked[client_id].date() == today,
            has_ended=client_id in ended,
            last_seen=last_seen.get(client_id),
            open_risks=tuple(risks[client_id]),
            checks=tuple(checks[client_id]),
            screening_gap=gaps[client_id],
            scores=_scores(trends[client_id]),
            worsening=tuple(
                trend.instrument.name for trend in trends[client_id] if trend.worsening
            ),
            to_review=to_review[client_id],
            unsigned=unsigned[client_id],
        )
        for client_id, name, number in found[:most]
    ]
    return Caseload(rows, bool(found[most:]), list(todays))


def client_names(db: Db) -> dict[str, str]:
    rows = db.exec(select(Client).where(~col(Client.simulated)).order_by(Client.name))
    return {c.id: f"{c.name} ({c.record_number})" if c.record_number else c.name for c in rows}


def _matching(
    db: Db, clients: Select[str, str, str], search: str, most: int
) -> list[tuple[str, str, str]]:
    """The first `most` clients whose name and number hold every word searched, ignoring accents.

    SQLite knows nothing of accents, so it can rule out only the names that have none.
    """
    words, label = _unaccented(search).split(), col(Client.name) + " " + Client.record_number
    possible = (label.icontains(w, autoescape=True) | label.op("GLOB")("*[^ -~]*") for w in words)
    with db.exec(clients.where(*possible).execution_options(yield_per=PAGE)) as rows:
        named = (r for r in rows if all(word in _unaccented(f"{r[1]} {r[2]}") for word in words))
        return list(islice(named, most))


def _scores(trends: list[Trend]) -> tuple[str, ...]:
    """The latest total on each instrument, and then a word if any is not on track."""
    latest = tuple(trend.latest for trend in trends)
    return (*latest, "not on track") if any(trend.off_track for trend in trends) else latest


def _risks(db: Db, ids: list[str], state: RiskState) -> dict[str, list[str]]:
    own = select(RiskItem.client_id, RiskItem.kind).where(
        col(RiskItem.client_id).in_(ids), RiskItem.state == state
    )
    found = set(db.exec(own.distinct()))
    return {key: [name for kind, name in RISK_KINDS.items() if (key, kind) in found] for key in ids}


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", comparable(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _last_seen(db: Db, ids: list[str]) -> dict[str, date]:
    attended = select(Session.client_id, func.max(Session.day)).where(
        col(Session.client_id).in_(ids), ~col(Session.missed), Session.contact == ""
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
        col(Document.client_id).in_(ids),
        col(Document.signature).is_(None),
        col(Document.kind).not_in(WORKSHEETS),
    )
    return Counter(db.exec(unsigned))
