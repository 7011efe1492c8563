"""Dates as people type them and as spreadsheets write them."""

import re
import warnings
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum

from dateutil import parser
from dateutil.relativedelta import relativedelta

from core.domain.errors import Refusal
from core.text.english.when import is_only_a_day, when_from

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
_MONTH = "|".join(name for names in parser.parserinfo.MONTHS for name in reversed(names))
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_YEAR_AND_MONTH = rf"{_YEAR}(?:0[1-9]|1[012])"
# The first of these to match stands, so those with a year come before those without.
_AMONG_WORDS = re.compile(
    rf"""(?<!\d)(?:
        {_YEAR}(?P<gap>[-/._ ])\d\d?(?P=gap)\d\d?
      | \d\d?(?P<mark>[-/._])\d\d?(?P=mark)(?:{_YEAR}|\d\d(?!(?P=mark){_YEAR}))
      | \d\d?[ ]\d\d?[ ]{_YEAR}
      | {_YEAR_AND_MONTH}[0-3]\d | [0-3]\d[0-3]\d{_YEAR}
      | {_DAY}(?:[ ]of[ ]|[-._ ]?)(?:{_MONTH})[-._, ]{{0,2}}{_YEAR}
      | (?<![a-z])(?:{_MONTH})[-._ ]{{0,2}}{_DAY}[-._, ]{{1,2}}{_YEAR}
      | {_DAY}(?:[ ]of[ ]|[-._ ]?)(?:{_MONTH})(?![a-z]|[-._ ]{_DAY}[-._, ]{{1,2}}{_YEAR})
        (?:[-._ ]?'?\d\d(?![\d:]|\.\d|[ ]?[ap]m|[ ]?min))?
      | (?<![a-z])(?:{_MONTH})[-._ ]{{0,2}}{_DAY}
    )(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)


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


def shown_order(cells: Sequence[str]) -> Order | None:
    """The order that these dates prove, if they prove one."""
    try:
        proved = {order_of(cells, told) for told in (Order.DAY, Order.MONTH)}
        return order_of(cells) if len(proved) == 1 else None
    except Refusal:
        return None


def may_open_with_its_year(cell: str) -> bool:
    return any(map(_may_open_with_its_year, _NUMERIC.finditer(cell)))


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


def birth_date_in(cell: str, order: Order) -> date | None:
    """The birth date in a cell. It may lie far back, so a year of two figures is a past one."""
    if re.fullmatch(r"[12]\d{4}", cell):
        return (_SERIAL_ZERO + timedelta(int(cell))).date()
    if (moment := moment_in(cell, order)) is None:
        return None
    is_a_century_late = moment.date() > date.today() and str(moment.year) not in cell
    return moment.date() - relativedelta(years=100) if is_a_century_late else moment.date()


def dates_among(words: str) -> list[re.Match[str]]:
    """Where a line or a file's name has dates. One with its month in letters may lack its year."""
    return [*_AMONG_WORDS.finditer(words)]


def as_a_cell(written: str) -> str:
    """A date that was found among words, in a spelling that `moment_in` reads."""
    if re.fullmatch(r"\d{8}", written) and not re.match(_YEAR_AND_MONTH, written):
        return f"{written[:2]}/{written[2:4]}/{written[4:]}"
    return (
        " ".join(re.findall(r"\d+(?:st|nd|rd|th)?|[a-z]+", written, re.IGNORECASE))
        if any(map(str.isalpha, written))
        else re.sub("[_ .]", "-", written)
    )


def typed_day(typed: str, today: date, *, ahead: bool = False) -> date:
    """The day that was typed. Without a year it is the last such day or, if `ahead`, the next."""
    if (days := _NEAR.get(typed.strip().casefold())) is not None:
        return today + timedelta(days)
    if is_only_a_day(typed.strip()) and "next" not in typed.casefold():
        return when_from(typed, today - timedelta(1 if ahead else 7)).days[0]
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
