"""The diary as an iCalendar file, which says nothing of who is seen unless names are asked for."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from core.chart.diary.agenda import BookingView
from core.domain.errors import Refusal
from core.domain.ids import key_of
from core.domain.vocabulary import BookingState

# A file reaches back this far unless told otherwise, so that late changes reach the calendar too.
LOOK_BACK = timedelta(weeks=4)
_SEQUENCE_ZERO = datetime(2026, 1, 1, tzinfo=UTC)


def calendar_bytes(bookings: Sequence[BookingView], made: datetime, *, names: bool) -> bytes:
    from icalendar import Calendar, Event  # Slow to load, and seldom needed.

    if not bookings:
        raise Refusal("Nothing is booked on those days, so there is nothing to export.")
    calendar = Calendar()
    calendar.add("prodid", "-//Thoughtline//Diary//EN")
    calendar.add("version", "2.0")
    for booking in bookings:
        event = Event()
        for name, value in _fields(booking, made.astimezone(UTC), names).items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _fields(booking: BookingView, made: datetime, names: bool) -> dict[str, object]:
    is_cancelled = booking.state is BookingState.CANCELLED
    title = "Call" if booking.is_call else "Appointment"
    # Not every calendar shows an event's status.
    title = f"Cancelled {title.lower()}" if is_cancelled else title
    start, end = _start_and_end(booking)
    return {
        # The ids of one series begin alike, so they would show whose appointments go together.
        "uid": f"{key_of(booking.id)}@thoughtline",
        "dtstamp": made,
        # A calendar takes the version of an event with the higher number.
        "sequence": max((made - _SEQUENCE_ZERO) // timedelta(seconds=1), 0),
        "dtstart": start,
        "dtend": end,
        "summary": f"{title}: {booking.name}" if names else title,
        "status": "CANCELLED" if is_cancelled else "CONFIRMED",
        "transp": "TRANSPARENT" if is_cancelled or booking.at is None else "OPAQUE",
        "class": "PRIVATE",
    }


def _start_and_end(booking: BookingView) -> tuple[date, date]:
    """In UTC, by the offset that this computer's zone has on that day. With no time, the day."""
    if booking.at is None:
        return booking.day, booking.day + timedelta(days=1)
    start = datetime.combine(booking.day, booking.at).astimezone(UTC)
    return start, start + timedelta(minutes=booking.minutes)
