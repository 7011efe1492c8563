"""Dates as the app writes them, so that no reader can mistake one.

The month is in letters. The year is always there, even this year: a course can run for years, and
a line that is signed, printed or pasted is read long after, and apart from the date above it.
"""

import re
from datetime import date, datetime, time

from core.domain.errors import Refusal

_EARLIEST_YEAR = 1970
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def _day_and_month(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]}"


def long_date(day: date) -> str:
    return f"{_day_and_month(day)} {day.year}"


def stacked_date(day: date) -> str:
    """The date with its year on a second line, for an axis or a narrow column."""
    return f"{_day_and_month(day)}\n{day.year}"


def with_date(words: str, day: date) -> str:
    """The words, followed by as much of the date as they leave out."""
    if not re.search(rf"\b{_day_and_month(day)}", words):
        return f"{words} ({long_date(day)})"
    return words if str(day.year) in words else f"{words} ({day.year})"


def date_and_time(moment: datetime) -> str:
    return f"{long_date(moment)}, {moment:%H:%M}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def appointment_time(moment: datetime) -> str:
    return with_time(long_date(moment), moment)


def with_time(day: str, appointment: datetime) -> str:
    """The day's text followed by the appointment's time, if it has one.

    An appointment that was booked by its day alone is kept at midnight, and shows no time.
    """
    return day if appointment.time() == time.min else f"{day}, {appointment:%H:%M}"


def now() -> datetime:
    """The local time with its offset, to the second."""
    return datetime.now().astimezone().replace(microsecond=0)


def require_possible(day: date, what: str, born: date | None = None) -> None:
    """Refuses a day on which the thing cannot have happened, which is most likely mistyped."""
    if day > date.today():
        raise Refusal(f"{what} cannot be dated in the future.")
    if day.year < _EARLIEST_YEAR:
        raise Refusal(f"{what} cannot be dated before {_EARLIEST_YEAR}; check the year.")
    if born and day < born:
        raise Refusal(f"{what} cannot be dated before the client's birth; check both dates.")
