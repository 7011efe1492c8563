"""What the diary holds over some days."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlmodel import col, select

from core.chart.diary.bookings import RECORDS_IT, overlap
from core.chart.diary.next_appointment import IN_ORDER
from core.domain.errors import Refusal
from core.domain.vocabulary import BookingState
from core.vault.database import Db, value_of
from core.vault.tables import Booking, Client, Session


@dataclass(frozen=True)
class BookingView:
    """A booking with its client. `session_id` is the session that records it, if one does."""

    id: str
    client_id: str
    name: str
    record_number: str
    archived: bool
    day: date
    at: time | None
    minutes: int
    is_call: bool
    state: BookingState
    series: str
    note: str
    session_id: str | None
    missed: bool
    clashes: bool

    @property
    def standing(self) -> str:
        """What has become of it: booked, cancelled, done, attended or missed."""
        if self.session_id and self.state is not BookingState.CANCELLED:
            return "missed" if self.missed else "attended"
        return self.state.value

    @property
    def hours(self) -> str:
        if self.at is None:
            return ""
        end = datetime.combine(self.day, self.at) + timedelta(minutes=self.minutes)
        return f"{self.at:%H:%M}–{end:%H:%M}"


def week_of(day: date) -> list[date]:
    """From Monday to Sunday."""
    return [day + timedelta(number - day.weekday()) for number in range(7)]


def bookings_between(db: Db, first: date, last: date) -> list[BookingView]:
    """Every booking from the first day to the last, in order, whatever has become of it."""
    if last < first:
        raise Refusal("The last day is before the first.")
    # Where a day has both, the session that was attended counts.
    record = select(Session.id).where(RECORDS_IT, ~col(Booking.is_call))
    record = record.order_by(col(Session.missed)).limit(1)
    missed = record.with_only_columns(col(Session.missed))
    rows = db.execute(
        select(Booking, Client.name, Client.record_number, col(Client.archived_on).is_not(None))
        .add_columns(record.scalar_subquery(), missed.scalar_subquery())
        .join(Client)
        .where(col(Booking.day).between(first, last), ~col(Client.simulated))
        .order_by(*IN_ORDER)
    ).all()
    clashing = _clashing([row[0] for row in rows])
    return [
        value_of(
            BookingView,
            booking,
            name=name,
            record_number=number,
            archived=archived,
            session_id=session_id,
            missed=bool(was_missed),
            clashes=booking.id in clashing,
        )
        for booking, name, number, archived, session_id, was_missed in rows
    ]


def _clashing(in_order: list[Booking]) -> set[str]:
    timed = [each for each in in_order if each.at and each.state is not BookingState.CANCELLED]
    found: set[str] = set()
    under_way: list[Booking] = []
    for booking in timed:
        under_way = [*(each for each in under_way if overlap(each, booking)), booking]
        if under_way[1:]:
            found.update(each.id for each in under_way)
    return found
