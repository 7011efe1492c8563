"""The log of hours. Practice is timed as it happens; the rest is entered by hand."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from sqlmodel import select

from core.domain.errors import Refusal, require_short
from core.practice.attempts.history import summaries
from core.vault.database import Db, fetch, value_of
from core.vault.tables import LoggedHours

PRACTICE = "Simulated practice"
KINDS = ("Supervision received", "Supervision given", "Client work", "Study")


@dataclass(frozen=True)
class Spent:
    """One entry in the log of hours. Only an entry made by hand has an id."""

    id: str | None
    day: date
    kind: str
    minutes: int
    note: str


def add_hours(db: Db, day: date, kind: str, minutes: int | None, note: str) -> None:
    if minutes is None or not 0 < minutes <= 24 * 60:
        raise Refusal("Give the time in minutes, from 1 to 1,440.")
    if day > date.today():
        raise Refusal("Hours cannot be dated in the future.")
    require_short(note, "A note", 500)
    db.add(LoggedHours(day=day, kind=kind, minutes=minutes, note=note))


def remove_hours(db: Db, entry_id: str) -> None:
    db.delete(fetch(db, LoggedHours, entry_id))


def hours_log(db: Db) -> list[Spent]:
    """All the time spent, whether timed in practice or entered by hand, newest first."""
    timed = (
        Spent(None, s.day, PRACTICE, s.minutes, s.title) for s in summaries(db).values() if s.turns
    )
    entered = (
        value_of(Spent, row) for row in db.exec(select(LoggedHours).order_by(LoggedHours.id))
    )
    return sorted([*timed, *entered], key=lambda spent: spent.day)[::-1]


def totals(log: list[Spent]) -> dict[str, str]:
    minutes: Counter[str] = Counter()
    for spent in log:
        minutes[spent.kind] += spent.minutes
    return {kind: duration(total) for kind, total in minutes.items()}


def duration(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02d} min" if minutes >= 60 else f"{minutes} min"
