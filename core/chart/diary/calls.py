"""A call that a recap promises, as it enters the diary and leaves it again."""

from datetime import date, time

from sqlmodel import col, select

from core.chart.diary.amending import take_back
from core.chart.diary.bookings import CALL_MINUTES
from core.domain.facts import Appointment
from core.domain.vocabulary import BookingState
from core.vault.database import Db
from core.vault.tables import Booking


def is_promised(db: Db, client_id: str, day: date, at: time | None) -> bool:
    calls = select(Booking).where(
        Booking.client_id == client_id,
        Booking.day == day,
        col(Booking.is_call),
        Booking.state != BookingState.CANCELLED,
    )
    return any(at in (None, call.at) for call in db.exec(calls))


def promise_call(db: Db, client_id: str, when: Appointment, words: str) -> str:
    call = Booking(
        client_id=client_id,
        day=when.day,
        at=when.at,
        minutes=CALL_MINUTES,
        is_call=True,
        note=words,
    )
    db.add(call)
    return call.id


def take_back_call(db: Db, booking_id: str | None) -> None:
    """A call that has since been made or cancelled stays."""
    if (call := db.get(Booking, booking_id or "")) and call.state is BookingState.BOOKED:
        take_back(db, call)
