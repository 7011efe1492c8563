"""Lengths of time, and dates ahead, as a recap gives them: "11/12 10am", "Thurs 14th", "2/52"."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta

from dateutil.relativedelta import relativedelta

from core.text.english.numbers import NUMBER, number_from

_WEEKDAYS = """mon(?:day)? tue(?:s|sday)? wed(?:s|nesday)? thu(?:r|rs|rsday)? fri(?:day)?
    sat(?:urday)? sun(?:day)?""".split()
_MONTHS = """jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?
    sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?""".split()
_MONTH, _NTH = f"(?P<month>{'|'.join(_MONTHS)})", r"(?P<day>\d{1,2})(?:st|nd|rd|th)"
_TIME = re.compile(
    r"(?P<hour>\d{1,2})(?:[:.]?(?P<minute>\d\d))? ?(?P<half>[ap])(?:\.?m\b|\b)"
    r"|(?:(?:\bat|@) ?|(?=\d+:\d\d)|(?<![\d.])(?=\d+\.[0-5]\d(?![.\d])))"
    r"(?P<bare>\d{1,2})(?:[:.]?(?P<past>\d\d))?(?![\d/]|st|nd|rd|th)"
)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_NUMERIC = re.compile(
    r"(?<!\bin )\b(\d{1,2})[/.-](\d{1,2})(?:[/.-](\d{4}|\d\d))?\b"
    r"(?! ?(?:w(?:ee)?k|day|mo?n?th))"
)
_NAMED = [
    re.compile(rf"\b{_NTH}?(?: of)? ?{_MONTH}\b"),
    re.compile(rf"\b{_MONTH}\.? (?:the )?{_NTH}?\b"),
]
_INTERVAL = re.compile(
    rf"(?:(?P<count>{NUMBER})|\b(?:a|next|nxt)|^)[ -]?"
    r"(?P<unit>/52|/12|/7|w(?:ee)?ks?\b|w\b|days?\b|fortnight|mo(?:nth)?s?\b|mths?\b)"
)
_UNITS = {"/52": "weeks", "w": "weeks", "/12": "months", "m": "months", "/7": "days", "d": "days"}
_HOURS = re.compile(
    rf"(?P<half>\bhalf[ -](?:an )?)?(?:(?P<count>\d\.5|{NUMBER})[ -]?|\b)h(?:(?:ou)?rs?\b|(?<=\dh))"
    r"(?P<and_half> and a half)?",
    re.IGNORECASE,
)
_MINUTES = re.compile(rf"(?P<count>{NUMBER})[ -]?(?:min\w*|m\b|['’](?!\w))", re.IGNORECASE)
_LATENESS = re.compile(
    r"\S+ ?(?:min\w*|h(?:ou)?rs?|m) (?:late|early)|(?:late|early|over\w*) by \S+ ?\w*",
    re.IGNORECASE,
)
# Beyond this, the other reading of a date such as 3/12 is not taken seriously.
_SOON = timedelta(days=45)
_FIRST_MORNING_HOUR = 8


@dataclass(frozen=True)
class When:
    """The day and time that some words give.

    `days` holds each fair reading, the nearest first, and is empty if no day is named.
    """

    days: list[date]
    at: time | None


def when_from(words: str, today: date) -> When:
    words = words.casefold()
    clock = _TIME.search(words)
    words = _TIME.sub(" ", words)
    weekday = _number_of(_WEEKDAYS, words)
    dated = sorted({day for day in _dated(words, today) if day > today})
    days = [day for day in dated if weekday in (None, day.weekday())] or dated
    days = days or _counted(words, today, weekday)
    return When(
        days[:1] + [day for day in days[1:] if day - today <= _SOON], clock and _time(clock)
    )


def is_only_a_day(words: str) -> bool:
    """Whether the words give a weekday, as "on Mon" does, and nothing else."""
    return re.fullmatch(rf"(?:on |next )?(?:{'|'.join(_WEEKDAYS)})", words.casefold()) is not None


def minutes_in(words: str) -> int | None:
    """How long something took, such as "50min" or "1 hr 30", and not how late it began."""
    words = _LATENESS.sub(" ", words)
    hours, minutes = _HOURS.search(words), _MINUTES.search(words)
    if hours is None or (minutes and minutes.start() < hours.start()):
        return number_from(minutes["count"]) if minutes else None
    count = hours["count"] or "1"
    whole = 60 * (float(count) if "." in count else number_from(count))
    more = re.match(r" ?([0-5]\d)(?:\b|m)(?![/:.]\d)", words[hours.end() :])
    extra = 30 if hours["and_half"] else int(more[1]) if more else 0
    return round(whole / 2 if hours["half"] else whole + extra)


def _number_of(names: list[str], words: str) -> int | None:
    return next((n for n, name in enumerate(names) if re.search(rf"\b{name}\b", words)), None)


def _time(clock: re.Match[str]) -> time | None:
    hour, minute = int(clock["hour"] or clock["bare"]), int(clock["minute"] or clock["past"] or 0)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    elif hour < _FIRST_MORNING_HOUR and not clock["bare"].startswith("0"):
        hour += 12
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _dated(words: str, today: date) -> list[date]:
    years = (today.year, today.year + 1)
    readings: list[tuple[int, int, int]] = []
    if found := _ISO.search(words):
        readings = [(int(found[1]), int(found[2]), int(found[3]))]
    elif found := next(filter(None, (form.search(words) for form in _NAMED)), None):
        month = (_number_of(_MONTHS, found["month"]) or 0) + 1
        readings = [(year, month, int(found["day"])) for year in years]
    elif found := _NUMERIC.search(words):
        given = [2000 + int(found[3]) % 100] if found[3] else years
        one, other = int(found[1]), int(found[2])
        readings = [(year, *pair) for year in given for pair in ((one, other), (other, one))]
    elif found := re.search(_NTH, words):
        month_start = today + relativedelta(day=1, months=int(int(found["day"]) <= today.day))
        readings = [(month_start.year, month_start.month, int(found["day"]))]
    days = []
    for reading in readings:
        with suppress(ValueError):
            days.append(date(*reading))
    # A date that has just gone by is not meant for next year.
    return [day for day in days if day < today + relativedelta(months=11)]


def _counted(words: str, today: date, weekday: int | None) -> list[date]:
    if re.search(r"\b(?:tomorrow|tmrw?)\b", words):
        return [today + timedelta(days=1)]
    if found := _INTERVAL.search(words):
        count, unit = number_from(found["count"] or "1"), found["unit"]
        if unit == "fortnight":
            count, unit = 2 * count, "w"
        day = today + relativedelta(**{_UNITS.get(unit) or _UNITS[unit[0]]: count})
        return [day if weekday is None else day + timedelta(days=weekday - day.weekday())]
    if weekday is None:
        return []
    day = today + relativedelta(days=1, weekday=weekday)
    # On a Monday, "next Thursday" may be this week's or the one after.
    is_this_week = day.weekday() > today.weekday()
    return [day, day + timedelta(weeks=1)] if is_this_week and "next" in words else [day]
