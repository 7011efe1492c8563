"""Dates as people type them and as spreadsheets write them."""

import re
import warnings
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum

from dateutil import parser

from core.domain.errors import Refusal

_NUMERIC = re.compile(
    r"(?<![\d:/.-])(?<![a-z] )(\d{1,2})([/.-]| (?=\d+ \d))(\d{1,2})(?:\2(\d{4}|\d\d))?(?![\d:/-])",
    re.IGNORECASE,
)
_AFTER_A_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+", re.IGNORECASE)
# A spreadsheet's count of days, from 1982 to 2064, in a cell that has lost its format.
_SERIAL, _SERIAL_ZERO = re.compile(r"[345]\d{4}(?:[.,]\d+)?"), datetime(1899, 12, 30)
# Parsed against two defaults, a date that lacks its day, month or year comes out two ways.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}
_LONGEST = 80


class Order(StrEnum):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class AmbiguousDates(Refusal):
    pass


def order_of(cells: Sequence[str], told: Order | None = None) -> Order:
    """What comes first in dates such as 01/02/26. The dates must settle it, or else the user."""
    found = [m for cell in cells if (m := _NUMERIC.search(_AFTER_A_WEEKDAY.sub("", cell)))]
    if told is Order.YEAR:
        return told
    if told is None and found and all(map(_may_open_with_its_year, found)):
        raise AmbiguousDates(
            f"The date {found[0][0]} could have its year first or last; say which."
        )
    pairs = [(int(match[1]), int(match[3]), match[0]) for match in found]
    shown = {
        Order.DAY if a > 12 else Order.MONTH for a, b, _ in pairs if min(a, b) <= 12 < max(a, b)
    }
    if len(shown) == 2:
        raise Refusal("Some dates put the day first and some the month; write them as 2026-02-01.")
    unclear = next((text for first, second, text in pairs if first != second), None)
    if shown or told or unclear is None:
        return next(iter(shown), told or Order.DAY)
    raise AmbiguousDates(f"The date {unclear} could have the day or the month first; say which.")


def _may_open_with_its_year(match: re.Match[str]) -> bool:
    """Whether 26-03-14 makes a more recent date with its year first than with it last."""
    year, month, day = int(match[1]), int(match[3]), int(match[4] or 0)
    is_past = (2000 + year, month, day) <= date.today().timetuple()[:3]
    return month <= 12 and 0 < day < year and is_past


def moment_in(cell: str, order: Order = Order.DAY, year: int | None = None) -> datetime | None:
    """The local date and time in a cell; None unless it gives the day, month and year.

    `year` stands in for a missing one.
    """
    cell = cell.strip(" '")
    if _SERIAL.fullmatch(cell):
        return _SERIAL_ZERO + timedelta(float(cell.replace(",", ".")))
    if len(cell) > _LONGEST:
        return None
    is_numeric = _NUMERIC.search(_AFTER_A_WEEKDAY.sub("", cell)) is not None
    first = {
        "dayfirst": is_numeric and order is Order.DAY,
        "yearfirst": is_numeric and order is Order.YEAR,
    }
    try:
        with warnings.catch_warnings(action="ignore"):  # Of time zones that it does not know.
            one, other = (
                parser.parse(cell, default=each.replace(year=year or each.year), **first)
                for each in _DEFAULTS
            )
        # A server stamps in UTC. Any other zone is that of the person who answered.
        local = one.astimezone() if one.utcoffset() == timedelta(0) else one
    except (ValueError, OverflowError, OSError):
        return None
    return local.replace(tzinfo=None) if one.date() == other.date() else None


def typed_day(typed: str, today: date, *, ahead: bool = False) -> date:
    """The day that was typed. Without a year it is the last such day or, if `ahead`, the next."""
    if (days := _NEAR.get(typed.strip().casefold())) is not None:
        return today + timedelta(days)
    try:
        order = order_of([typed])
    except AmbiguousDates:
        raise Refusal("That date can be read two ways; write its month in letters.") from None
    for year in (today.year, today.year + 1 if ahead else today.year - 1):
        moment = moment_in(typed, order, year)
        is_due = moment and (moment.date() >= today if ahead else moment.date() <= today)
        if moment and (is_due or moment_in(typed, order)):
            return moment.date()
    raise Refusal("That is not a date; write it as 4 Dec 2026.")
