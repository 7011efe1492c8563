"""Appointments that were kept, missed and cancelled, and how therapy ended."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Integer
from sqlmodel import case, col, func, select
from sqlmodel.sql.expression import Select, SelectOfScalar

from core.domain.vocabulary import ENDINGS
from core.vault.database import Db
from core.vault.tables import Booking, Client, Session
from core.workflows.outcomes.scope import (
    Scope,
    counts_as_cancelled,
    counts_as_session,
    has_ended,
    is_in,
)

CURRENT, ARCHIVED = "current", "archived"
# Where a client's therapy stands. One who was archived with no ending is in no drop-out figure.
STATES = {CURRENT: "Current", **ENDINGS, ARCHIVED: "Archived"}


@dataclass(frozen=True)
class Attendance:
    attended: int
    missed: int
    cancelled: int

    @property
    def appointments(self) -> int:
        return self.attended + self.missed + self.cancelled


def attendance(db: Db, scope: Scope) -> Attendance:
    wanted = col(Session.client_id).in_(select(Client.id).where(is_in(scope)))
    held, missed = db.exec(_sessions(scope).where(wanted)).one()
    return Attendance(held - missed, missed, db.exec(_cancelled(scope).where(is_in(scope))).one())


def attendance_of(db: Db, scope: Scope, ids: Collection[str]) -> dict[str, Attendance]:
    who, whose = col(Session.client_id), col(Booking.client_id)
    sessions = _sessions(scope).add_columns(who).where(who.in_(ids)).group_by(who)
    bookings = _cancelled(scope).add_columns(whose).where(whose.in_(ids)).group_by(whose)
    kept = {key: (held - missed, missed) for held, missed, key in db.connection().execute(sessions)}
    lost = {key: count for count, key in db.connection().execute(bookings)}
    return {key: Attendance(*kept.get(key, (0, 0)), lost.get(key, 0)) for key in ids}


def states(db: Db, scope: Scope) -> dict[str, int]:
    """How many clients are in each of STATES."""
    state = state_in(scope)
    counts = dict(db.exec(select(state, func.count()).where(is_in(scope)).group_by(state)).all())
    return {key: counts.get(key, 0) for key in STATES}


def state_in(scope: Scope) -> ColumnElement[str]:
    """A client's key in STATES at the period's end."""
    return case(
        (~has_ended(scope), CURRENT), (col(Client.ending) == "", ARCHIVED), else_=Client.ending
    )


def _sessions(scope: Scope) -> Select[int, int]:
    missed = func.coalesce(func.sum(Session.missed, type_=Integer), 0)
    return select(func.count(), missed).where(counts_as_session(scope))


def _cancelled(scope: Scope) -> SelectOfScalar[int]:
    return select(func.count()).select_from(Booking).join(Client).where(counts_as_cancelled(scope))
