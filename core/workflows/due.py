"""One list of what is due across the caseload, with the most urgent first."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import Select, literal, select
from sqlalchemy.orm import aliased
from sqlmodel import case, col, exists, func

from core.chart.diary.next_appointment import IN_ORDER, IS_APPOINTMENT, IS_BOOKED, IS_RECORDED
from core.domain.document import Kind
from core.domain.vocabulary import RISK_KINDS, RiskState
from core.vault.database import Db
from core.vault.tables import (
    STANDS,
    Addendum,
    Booking,
    Client,
    Cosignature,
    Document,
    RiskItem,
    Session,
)

# A screenful. The rest are read as the list is scrolled.
PAGE = 15
# How long before its day a call or a review is listed.
_NOTICE = timedelta(weeks=1)
_NOTHING = literal("")
Query = Select[str, str, date, str, str]


class Duty(StrEnum):
    """The kinds of thing that fall due, in the order of the list."""

    RISK = "risk"
    CHECK = "check"
    CALL = "call"
    RETURNED = "returned"
    REVIEW = "review"
    WRITE_UP = "write_up"
    UNSIGNED = "unsigned"
    NO_NOTE = "no_note"


_WORDS = {
    Duty.RETURNED: "Note returned by your supervisor",
    Duty.REVIEW: "Treatment review",
    Duty.WRITE_UP: "Appointment not written up",
    Duty.UNSIGNED: "Note not signed",
    Duty.NO_NOTE: "Session with no note",
}


@dataclass(frozen=True)
class Due:
    """One thing to do. `subject_id` is its booking, document or session; empty for a client."""

    duty: Duty
    client_id: str
    name: str
    day: date
    subject_id: str
    detail: str

    @property
    def what(self) -> str:
        match self.duty:
            case Duty.RISK:
                return f"Open risk: {RISK_KINDS[self.detail]}"
            case Duty.CHECK:
                return f"Worth a look: {RISK_KINDS[self.detail]}"
            case Duty.CALL:
                return f"Call: {self.detail}" if self.detail else "Call"
        return _WORDS[self.duty]


@dataclass(frozen=True)
class DueList:
    rows: list[Due]
    has_more: bool


def due_list(
    db: Db, now: datetime, duties: Collection[Duty] = tuple(Duty), *, most: int | None = PAGE
) -> DueList:
    """Every open risk and check, and then the first `most` of whatever else is due."""
    risks: list[Due] = []
    rest: list[Due] = []
    for duty in (each for each in Duty if each in duties):
        if duty in (Duty.RISK, Duty.CHECK):
            risks += _read(db, duty, now, None)
        elif most is None or len(rest) <= most:
            rest += _read(db, duty, now, most and most + 1 - len(rest))
    return DueList([*risks, *rest[:most]], len(rest[:most]) < len(rest))


def _read(db: Db, duty: Duty, now: datetime, most: int | None) -> list[Due]:
    query = _QUERIES[duty](now).where(~col(Client.simulated)).limit(most)
    return [Due(duty, *row) for row in db.execute(query)]


def _rows(table: type, day: Any, subject_id: Any = _NOTHING, detail: Any = _NOTHING) -> Query:
    """A query for the fields of Due."""
    fields = select(col(Client.id), col(Client.name), day, subject_id, detail).select_from(table)
    return fields if table is Client else fields.join(Client)


def _risks(state: RiskState) -> Query:
    """One row for each episode: the gravest kind first, and then the longest open."""
    began = func.min(RiskItem.day)
    gravity = case({kind: place for place, kind in enumerate(RISK_KINDS)}, value=RiskItem.kind)
    return (
        _rows(RiskItem, began, detail=RiskItem.kind)
        .where(col(RiskItem.state) == state)
        .group_by(col(RiskItem.client_id), col(RiskItem.kind))
        .order_by(gravity, began)
    )


def _calls(now: datetime) -> Query:
    return (
        _rows(Booking, Booking.day, Booking.id, Booking.note)
        .where(IS_BOOKED, col(Booking.is_call), col(Booking.day) <= now.date() + _NOTICE)
        .order_by(*IN_ORDER)
    )


def _returned(_: datetime) -> Query:
    """Notes that a supervisor has returned, with no word from either side since."""
    later = aliased(Cosignature)
    answers = (
        exists().where(col(t.document_id) == Cosignature.document_id, col(t.id) > Cosignature.id)
        for t in (later, Addendum)
    )
    return (
        _rows(Cosignature, Document.day, Document.id)
        .join(Document, col(Document.id) == Cosignature.document_id)
        .where(~col(Cosignature.approved), *(~answer for answer in answers), STANDS)
        .order_by(col(Document.day))
    )


def _reviews(now: datetime) -> Query:
    in_therapy = col(Client.archived_on).is_(None), col(Client.ended_on).is_(None)
    return (
        _rows(Client, Client.review_on)
        .where(col(Client.review_on) <= now.date() + _NOTICE, *in_therapy)
        .order_by(col(Client.review_on))
    )


def _write_ups(now: datetime) -> Query:
    """Appointments that have begun and have no session. One with no time waits for the next day."""
    has_begun = (col(Booking.day) < now.date()) | (col(Booking.at) <= now.time())
    return (
        _rows(Booking, Booking.day, Booking.id)
        .where(IS_APPOINTMENT, col(Booking.day) <= now.date(), has_begun, ~IS_RECORDED)
        .order_by(col(Booking.day).desc())
    )


def _unsigned(_: datetime) -> Query:
    return (
        _rows(Document, Document.day, Document.id)
        .where(col(Document.signature).is_(None), col(Document.kind) == Kind.PROGRESS_NOTE)
        .order_by(col(Document.day).desc())
    )


def _without_notes(_: datetime) -> Query:
    """Sessions that were attended and have no note, the last to be entered first."""
    flags = (Session.noted, Session.note_waived, Session.missed)
    return (
        _rows(Session, Session.day, Session.id)
        .where(*(~col(flag) for flag in flags), col(Session.contact) == "")
        .order_by(col(Session.id).desc())
    )


_QUERIES: dict[Duty, Callable[[datetime], Query]] = {
    Duty.RISK: lambda _: _risks(RiskState.OPEN),
    Duty.CHECK: lambda _: _risks(RiskState.CHECK),
    Duty.CALL: _calls,
    Duty.RETURNED: _returned,
    Duty.REVIEW: _reviews,
    Duty.WRITE_UP: _write_ups,
    Duty.UNSIGNED: _unsigned,
    Duty.NO_NOTE: _without_notes,
}
