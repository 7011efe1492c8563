"""The figures for a whole caseload, and a row for each client and questionnaire."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, literal_column, select
from sqlalchemy.orm import aliased
from sqlmodel import col, func

from core.chart.measures.catalogue import instruments_of
from core.domain.errors import Refusal
from core.domain.instruments import Instrument
from core.vault.database import Db
from core.vault.tables import Client, Measure
from core.workflows.outcomes.attendance import (
    Attendance,
    attendance,
    attendance_of,
    state_in,
    states,
)
from core.workflows.outcomes.change import Change, Scores, Tally, tally
from core.workflows.outcomes.scope import EVERYONE, Scope, counts_as_score, is_in

# A client's id, and their scores on one questionnaire; None if they have none on any.
_Scored = tuple[str, Scores | None]
_CONCERN = {Change.WORSE: 0, Change.UNCHANGED: 2, Change.IMPROVED: 3, None: 4}
_SLIPPED, _UNSCORED = 1, 5


@dataclass(frozen=True)
class OutcomeRow:
    client_id: str
    name: str
    record_number: str
    # A key of STATES.
    state: str
    attendance: Attendance
    scores: Scores | None
    first_on: date | None
    last_on: date | None


@dataclass(frozen=True)
class Outcomes:
    scope: Scope
    # Every questionnaire that could be asked for, by its key.
    instruments: dict[str, Instrument]
    tallies: list[Tally]
    attendance: Attendance
    states: dict[str, int]
    rows: list[OutcomeRow]
    has_more: bool

    @property
    def clients(self) -> int:
        return sum(self.states.values())


def outcomes(db: Db, scope: Scope = EVERYONE, *, most: int | None = None) -> Outcomes:
    """The figures for everyone in the scope, and the first `most` rows: the worse come first."""
    instruments = instruments_of(db)
    if scope.instrument and scope.instrument not in instruments:
        raise Refusal(f"Choose a questionnaire from {', '.join(instruments)}.")
    scored = sorted(_scored(db, scope, instruments), key=_concern)
    grouped: dict[str, list[Scores]] = {key: [] for key in instruments}
    for _, scores in scored:
        if scores:
            grouped[scores.instrument.key].append(scores)
    return Outcomes(
        scope,
        instruments,
        [tally(instruments[key], group) for key, group in grouped.items() if group],
        attendance(db, scope),
        states(db, scope),
        _rows(db, scope, scored[:most]),
        has_more=most is not None and len(scored) > most,
    )


def _scored(db: Db, scope: Scope, instruments: dict[str, Instrument]) -> list[_Scored]:
    """By name. Every total is read from the index of scores, and none from a score's row."""
    spans: Select[*tuple[Any, ...]] = (
        select(
            col(Client.id),
            col(Measure.instrument),
            func.count(),
            _total_at_an_end(scope, last=False),
            _total_at_an_end(scope, last=True),
            func.min(Measure.total),
            func.max(Measure.total),
        )
        .outerjoin(Measure, (col(Measure.client_id) == Client.id) & counts_as_score(scope))
        .where(is_in(scope))
        .group_by(col(Client.id), col(Measure.instrument))
        .order_by(func.lower(Client.name))
    )
    scored: list[_Scored] = []
    for client_id, key, count, first, last, low, high in db.connection().execute(spans).all():
        if instrument := instruments.get(key):
            best = high if instrument.higher_is_better else low
            scored.append((client_id, Scores(instrument, count, first, last, best)))
        else:
            scored.append((client_id, None))
    return scored


def _total_at_an_end(scope: Scope, *, last: bool) -> Any:
    own = aliased(Measure, name="own")
    # Two scores of one day come in the order of their entry, as in a Trend.
    order: tuple[Any, ...] = (col(own.day), literal_column("own.rowid"))
    return (
        select(col(own.total))
        .where(col(own.client_id) == Client.id, col(own.instrument) == Measure.instrument)
        .where(counts_as_score(scope, own))
        .order_by(*(each.desc() if last else each for each in order))
        .limit(1)
        .scalar_subquery()
    )


def _concern(scored: _Scored) -> int:
    if scores := scored[1]:
        return _SLIPPED if scores.slipped else _CONCERN[scores.change]
    return _UNSCORED


def _rows(db: Db, scope: Scope, scored: Sequence[_Scored]) -> list[OutcomeRow]:
    ids, run = {client_id for client_id, _ in scored}, db.connection().execute
    clients = select(col(Client.id), col(Client.name), col(Client.record_number), state_in(scope))
    named = {row[0]: row for row in run(clients.where(col(Client.id).in_(ids)))}
    whose = (col(Measure.client_id), col(Measure.instrument))
    spans = select(*whose, func.min(Measure.day), func.max(Measure.day)).group_by(*whose)
    days = {
        (client_id, key): (first, last)
        for client_id, key, first, last in run(
            spans.where(whose[0].in_(ids), counts_as_score(scope))
        )
    }
    attended = attendance_of(db, scope, ids)
    return [
        OutcomeRow(
            *named[client_id],
            attended[client_id],
            scores,
            *(days[client_id, scores.instrument.key] if scores else (None, None)),
        )
        for client_id, scores in scored
    ]
