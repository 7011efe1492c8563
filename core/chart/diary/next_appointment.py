"""A client's next appointment, as Details and a recap read and set it."""

from collections.abc import Sequence
from datetime import date, datetime, time

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from core.chart.diary.amending import amend, take_back
from core.domain.vocabulary import BookingState
from core.vault.database import Db
from core.vault.tables import Booking

IS_BOOKED = col(Booking.state) == BookingState.BOOKED
IS_APPOINTMENT = IS_BOOKED & ~col(Booking.is_call)
IS_RECORDED = col(Booking.recorded)
IN_ORDER = (col(Booking.day), col(Booking.at), col(Booking.id))


def moment_of(booking: Booking) -> datetime:
    return datetime.combine(booking.day, booking.at or time.min)


def next_appointments(db: Db, client_ids: Sequence[str]) -> dict[str, datetime]:
    place = func.row_number().over(partition_by=col(Booking.client_id), order_by=IN_ORDER)
    ahead = select(Booking.id, place.label("place")).where(_is_ahead(client_ids)).subquery()
    first = select(Booking).join(ahead, ahead.c.id == Booking.id).where(ahead.c.place == 1)
    return {each.client_id: moment_of(each) for each in db.exec(first)}


def is_booked(db: Db, client_id: str, day: date, at: time | None) -> bool:
    return any(each.day == day and at in (None, each.at) for each in _ahead(db, client_id))


def set_next_appointment(db: Db, client_id: str, moment: datetime | None) -> None:
    """Moves the next appointment, or books one if there is none. With no moment, cancels it."""
    booked = next(iter(_ahead(db, client_id)), None)
    if moment:
        move(db, booked or Booking(client_id=client_id, day=moment.date()), moment)
    elif booked:
        booked.state = BookingState.CANCELLED


def note_appointment(db: Db, client_id: str, moment: datetime, after: date) -> datetime | None:
    """Enters the appointment that a recap of the day `after` gives, and returns any it replaced.

    It replaces one on the same day, or else a later one that stood alone. A series stays.
    """
    ahead = _ahead(db, client_id)
    same_day = (each for each in ahead if each.day == moment.date())
    alone = (each for each in ahead if not each.series and each.day > after)
    booked = next(same_day, None) or next(alone, None)
    replaced = moment_of(booked) if booked else None
    move(db, booked or Booking(client_id=client_id, day=moment.date()), moment)
    return replaced


def undo_appointment(db: Db, client_id: str, moment: datetime, replaced: datetime | None) -> None:
    for booked in [each for each in _ahead(db, client_id) if moment_of(each) == moment][:1]:
        move(db, booked, replaced) if replaced else take_back(db, booked)


def move(db: Db, booking: Booking, moment: datetime) -> Booking:
    at = None if moment.time() == time.min else moment.time()
    return amend(db, booking, day=moment.date(), at=at)


def _ahead(db: Db, client_id: str) -> Sequence[Booking]:
    return db.exec(select(Booking).where(_is_ahead([client_id])).order_by(*IN_ORDER)).all()


def _is_ahead(client_ids: Sequence[str]) -> ColumnElement[bool]:
    """Today's appointment is ahead until it has been written up, or marked as missed."""
    is_own = col(Booking.client_id).in_(client_ids)
    return is_own & IS_APPOINTMENT & ~IS_RECORDED & (col(Booking.day) >= date.today())


def next_call(db: Db, client_id: str) -> date | None:
    calls = select(func.min(Booking.day)).where(IS_BOOKED, col(Booking.is_call))
    return db.exec(calls.where(Booking.client_id == client_id, Booking.day >= date.today())).one()
