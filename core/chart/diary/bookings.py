"""Booking appointments and calls, and moving, cancelling and settling them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from dateutil.relativedelta import relativedelta, weekday
from sqlmodel import col, select

from core.chart.diary.amending import amend
from core.chart.diary.next_appointment import IN_ORDER, IS_APPOINTMENT, IS_RECORDED, moment_of
from core.chart.sessions.record import add_session
from core.domain.dates import date_and_time, require_possible
from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.vocabulary import MISSED, BookingState
from core.vault.database import Db, fetch
from core.vault.tables import Booking, Client, Session

SESSION_MINUTES, CALL_MINUTES = 50, 10
_MOST_MINUTES, _MOST_TIMES, _MOST_YEARS_AHEAD, _LONGEST_NOTE = 12 * 60, 104, 10, 500
# A booking that starts late may run into the next day.
_NEAR = [timedelta(days) for days in (-1, 0, 1)]
# The session or missed session that records an appointment is its client's, of its day.
RECORDS_IT = (
    (col(Session.client_id) == Booking.client_id)
    & (col(Session.day) == Booking.day)
    & (col(Session.contact) == "")
)


class Repeat(StrEnum):
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"


class Clash(Refusal):
    pass


@dataclass(frozen=True)
class Slot:
    """When a booking is, and what the clinician noted about it."""

    day: date
    at: time | None = None
    minutes: int = SESSION_MINUTES
    note: str = ""


def book(
    db: Db,
    client_id: str,
    slot: Slot,
    *,
    is_call: bool = False,
    repeat: Repeat = Repeat.WEEKLY,
    times: int = 1,
    anyway: bool = False,
) -> dict[str, date]:
    """Books an appointment or a call, once or as a series, and returns each one's day by its id.

    `anyway` allows a clash.
    """
    client = fetch(db, Client, client_id)
    if client.simulated:
        raise Refusal("A simulated client has no place in the diary.")
    if client.archived_on and not is_call:
        raise Refusal("This client is archived; bring them back from the archive to book.")
    if not 0 < times <= _MOST_TIMES:
        raise Refusal(f"Book from 1 to {_MOST_TIMES} at a time.")
    slot, series = _checked(slot), new_id() if times > 1 else ""
    slots = (replace(slot, day=_recurrence(slot.day, repeat, n)) for n in range(times))
    made = [
        Booking(client_id=client_id, is_call=is_call, series=series, **asdict(s)) for s in slots
    ]
    db.add_all(made)
    if not anyway:
        _require_free(db, made)
    return {each.id: each.day for each in made}


def reschedule(
    db: Db, booking_id: str, slot: Slot, *, and_the_rest: bool = False, anyway: bool = False
) -> str:
    """Moves or rewords a booking, and returns its id, which is new under a legal hold.

    The rest of its series move by as many days, and take whatever else was changed.
    """
    first, wanted = _still_booked(db, booking_id), asdict(_checked(slot))
    shift = wanted.pop("day") - first.day
    changes = {name: new for name, new in wanted.items() if new != getattr(first, name)}
    chosen = _chosen(db, first, and_the_rest)
    moved = [amend(db, each, day=each.day + shift, **changes) for each in chosen]
    if not anyway and (shift or changes.keys() - {"note"}):
        _require_free(db, moved)
    return moved[0].id


def cancel(db: Db, booking_id: str, *, and_the_rest: bool = False) -> None:
    for each in _chosen(db, _still_booked(db, booking_id), and_the_rest):
        each.state = BookingState.CANCELLED


def restore(db: Db, booking_id: str, *, and_the_rest: bool = False, anyway: bool = False) -> None:
    """Undoes a cancellation, or the word that a booking was done."""
    first = fetch(db, Booking, booking_id)
    chosen, was_cancelled = _chosen(db, first, and_the_rest), first.state is BookingState.CANCELLED
    for each in chosen:
        each.state = BookingState.BOOKED
    if was_cancelled and not anyway:
        _require_free(db, chosen)


def cancel_ahead(db: Db, client_id: str) -> int:
    """Cancels the client's appointments that are still to come, and returns how many.

    Promised calls stay. So does today's appointment once it has begun or been written up, or if it
    has no time, since therapy is often ended on the day of its last session.
    """
    own = select(Booking).where(Booking.client_id == client_id, IS_APPOINTMENT, ~IS_RECORDED)
    ahead = [each for each in db.exec(own) if moment_of(each) > datetime.now()]
    for each in ahead:
        each.state = BookingState.CANCELLED
    return len(ahead)


def mark_done(db: Db, booking_id: str) -> None:
    """Ticks off a call, or an appointment that needs no write-up."""
    _still_booked(db, booking_id).state = BookingState.DONE


def record_missed(db: Db, booking_id: str) -> str:
    """Enters a missed session on the appointment's day, and returns its id."""
    booking = _still_booked(db, booking_id)
    if db.exec(select(Booking.id).where(Booking.id == booking_id, IS_RECORDED)).first():
        raise Refusal("That day has a session already; change it under the client's Sessions.")
    return add_session(db, booking.client_id, booking.day, (), kind=MISSED, again=True)


def _recurrence(first: date, repeat: Repeat, count: int) -> date:
    """A monthly series keeps its weekday, as the second Tuesday does. A fifth becomes the last."""
    if repeat is not Repeat.MONTHLY:
        return first + timedelta(weeks=count * (1 if repeat is Repeat.WEEKLY else 2))
    week = (first.day + 6) // 7
    start, nth = (1, week) if week < 5 else (31, -1)
    day: date = first + relativedelta(
        months=count, day=start, weekday=weekday(first.weekday(), nth)
    )
    return day


def _checked(slot: Slot) -> Slot:
    require_short(slot.note, "A booking's note", _LONGEST_NOTE)
    require_possible(min(slot.day, date.today()), "A booking")
    if slot.day > date.today() + relativedelta(years=_MOST_YEARS_AHEAD):
        raise Refusal(f"A booking can be at most {_MOST_YEARS_AHEAD} years ahead; check the year.")
    if not 0 < slot.minutes <= _MOST_MINUTES:
        raise Refusal(f"A booking can last from 1 to {_MOST_MINUTES} minutes.")
    # Details and recaps take midnight to mean no time.
    return replace(slot, at=None if slot.at == time.min else slot.at, note=slot.note.strip())


def _still_booked(db: Db, booking_id: str) -> Booking:
    booking = fetch(db, Booking, booking_id)
    if booking.state is not BookingState.BOOKED:
        raise Refusal("That booking has been cancelled or ticked off; undo that first.")
    return booking


def _chosen(db: Db, first: Booking, and_the_rest: bool) -> list[Booking]:
    """The booking and, if asked, the later ones of its series that stand as it does."""
    if not (and_the_rest and first.series):
        return [first]
    alike = select(Booking).where(
        Booking.client_id == first.client_id,
        Booking.series == first.series,
        Booking.state == first.state,
        Booking.day > first.day,
    )
    return [first, *db.exec(alike.order_by(*IN_ORDER))]


def _require_free(db: Db, bookings: Sequence[Booking]) -> None:
    by_day = defaultdict(list)
    days = {each.day + offset for each in bookings for offset in _NEAR}
    for other in db.exec(select(Booking).where(col(Booking.day).in_(days))):
        by_day[other.day].append(other)
    clashing = [
        each
        for each in bookings
        if any(overlap(each, other) for offset in _NEAR for other in by_day[each.day + offset])
    ]
    if clashing:
        more = f", and on {len(clashing) - 1} more of these days" if clashing[1:] else ""
        raise Clash(f"Something else is booked on {date_and_time(moment_of(clashing[0]))}{more}.")


def overlap(one: Booking, other: Booking) -> bool:
    """Whether two bookings claim the same time. One with no time, or cancelled, claims none."""
    if one is other or any(b.at is None or b.state is BookingState.CANCELLED for b in (one, other)):
        return False
    gap = moment_of(other) - moment_of(one)
    return -timedelta(minutes=other.minutes) < gap < timedelta(minutes=one.minutes)
