"""Dates as the app writes them: with the month in letters, so that no reader can mistake one."""

from datetime import date, datetime, time

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def short_date(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]}"


def long_date(day: date) -> str:
    return f"{short_date(day)} {day.year}"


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
