"""Whose outcomes are wanted, and for when."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, exists, func, or_, true

from core.domain.errors import Refusal
from core.domain.vocabulary import BookingState
from core.vault.tables import Booking, Client, Measure, Session

Condition = ColumnElement[bool]


class Who(StrEnum):
    ALL = "all"
    CURRENT = "current"
    ENDED = "ended"


@dataclass(frozen=True)
class Scope:
    """With no `instrument`, every questionnaire. The period includes both of its days."""

    instrument: str = ""
    who: Who = Who.ALL
    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise Refusal("The period ends before it begins; check both dates.")


EVERYONE = Scope()


def is_in(scope: Scope) -> Condition:
    """The condition that a client is among those wanted."""
    wanted = [~col(Client.simulated)]
    if scope.who is not Who.ALL:
        wanted.append(has_ended(scope) if scope.who is Who.ENDED else ~has_ended(scope))
    if scope.instrument:
        wanted.append(_has(Measure, counts_as_score(scope)))
    if scope.since or scope.until:
        wanted.append(
            _has(Session, counts_as_session(scope))
            | _has(Measure, _within(scope, Measure.day))
            | _has(Booking, counts_as_cancelled(scope))
            | _within(scope, Client.ended_on)
        )
    return and_(*wanted)


def has_ended(scope: Scope) -> Condition:
    """The condition that therapy had ended, or the client was archived, by the period's end."""
    ended = (col(Client.ending) != "") | col(Client.archived_on).is_not(None)
    day = func.coalesce(Client.ended_on, Client.archived_on, date.min)
    return ended & (day <= scope.until) if scope.until else ended


def counts_as_score(scope: Scope, measure: type[Measure] = Measure) -> Condition:
    """Scores from before the period count too, since change is measured from the very first."""
    return and_(
        col(measure.total).is_not(None),
        col(measure.day) <= scope.until if scope.until else true(),
        col(measure.instrument) == scope.instrument if scope.instrument else true(),
    )


def counts_as_session(scope: Scope) -> Condition:
    return (col(Session.contact) == "") & _within(scope, Session.day)


def counts_as_cancelled(scope: Scope) -> Condition:
    """The condition that a booking is an appointment that was lost. It refers to its client.

    None is lost before its day, after therapy has ended, or on a day that has a session.
    """
    return and_(
        col(Booking.state) == BookingState.CANCELLED,
        ~col(Booking.is_call),
        _within(scope, Booking.day),
        col(Booking.day) <= date.today(),
        or_(col(Client.ended_on).is_(None), col(Booking.day) <= Client.ended_on),
        ~col(Booking.recorded),
    )


def _has(table: type[Session | Measure | Booking], condition: Condition) -> Condition:
    return exists().where(col(table.client_id) == Client.id, condition).correlate(Client)


def _within(scope: Scope, day: Any) -> Condition:
    return and_(
        day >= scope.since if scope.since else true(),
        day <= scope.until if scope.until else true(),
    )
