"""Risk items: opened by a detector, a score or the clinician, and closed only by the clinician."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.domain.dates import counted
from core.domain.errors import Refusal, require_short
from core.domain.turns import Quote
from core.domain.vocabulary import (
    NOT_SCREENED,
    RISK_KINDS,
    Coverage,
    Level,
    RiskState,
    Role,
    Status,
)
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, GuidedCourse, RiskItem, Session

_FALSE_ALARM = "False alarm"
_STATES = {Level.ALERT: RiskState.OPEN, Level.CHECK: RiskState.CHECK}


@dataclass(frozen=True)
class RiskView:
    id: str
    client_id: str
    session_id: str | None
    kind: str
    state: RiskState
    day: date
    quotes: tuple[Quote, ...]
    level: Level
    past: bool
    note: str
    detected: bool
    managed: bool
    closing_note: str
    closed_on: date | None

    @property
    def name(self) -> str:
        return RISK_KINDS[self.kind]

    @property
    def title(self) -> str:
        if self.state is RiskState.CHECK:
            return f"Worth a look: {self.name}"
        return f"{'Past risk' if self.past else 'Risk'}: {self.name}"

    @property
    def is_false_alarm(self) -> bool:
        last_word = self.closing_note.rpartition("\n")[2].casefold()
        return self.state is RiskState.CLOSED and last_word.startswith(_FALSE_ALARM.casefold())

    @property
    def status(self) -> Status:
        """Whether the clinician has had their say on it. An alert is open all the same."""
        if self.is_false_alarm:
            return Status.DISMISSED
        return Status.SUGGESTED if self.detected else Status.CONFIRMED

    @property
    def said(self) -> list[str]:
        """What was said or noted, in full."""
        return [*filter(None, [self.note]), *(quote.in_context for quote in self.quotes)]


def open_item(
    db: Db,
    client_id: str,
    kind: str,
    note: str,
    *,
    past: bool = False,
    session_id: str | None = None,
    quote: Quote | None = None,
    day: date | None = None,
) -> str:
    require_short(note, "A note")
    if kind not in RISK_KINDS or not (note.strip() or quote):
        raise Refusal("Choose the kind of risk, and say what was said or seen.")
    item = RiskItem(
        client_id=client_id,
        session_id=session_id,
        kind=kind,
        state=RiskState.HISTORY if past else RiskState.OPEN,
        day=fetch(db, Session, session_id).day if session_id else day or date.today(),
        quotes=(quote,) if quote else (),
        note=note.strip(),
        past=past,
    )
    db.add(item)
    return item.id


def note_detected(
    db: Db, session: Session, kind: str, quote: Quote, *, past: bool, level: Level = Level.ALERT
) -> None:
    """Adds a reader's quote to the session's risk item of that kind, opening one if need be.

    Words that the clinician has already dealt with open nothing again, unless they were dismissed
    as a check and are now an alert. An alert takes over a check of its kind, and a check joins an
    alert, so that one episode is one item.
    """
    state = RiskState.HISTORY if past else _STATES[level]
    items = db.exec(
        select(RiskItem).where(RiskItem.session_id == session.id, RiskItem.kind == kind)
    ).all()
    item = next((each for each in items if each.detected and each.past == past), None)
    holders = [
        each
        for each in items
        if (past or not each.past or not each.detected)
        and not (state is RiskState.OPEN and each.level is Level.CHECK and _is_dismissed(each))
        and (quote.text, quote.question) in ((seen.text, seen.question) for seen in each.quotes)
    ]
    if holders and item not in holders:
        return
    item = item or RiskItem(
        client_id=session.client_id,
        session_id=session.id,
        kind=kind,
        state=state,
        day=session.day,
        detected=True,
        level=level,
        past=past,
    )
    if state is RiskState.OPEN:
        item.state, item.level = state, level
    if not holders:
        item.quotes, item.managed = (*item.quotes, quote), False
    db.add(item)


def _is_dismissed(item: RiskItem) -> bool:
    return value_of(RiskView, item).is_false_alarm


def decide_item(
    db: Db, item_id: str, status: Status, *, kind: str | None = None, past: bool | None = None
) -> None:
    """Confirms or dismisses one session's flag, and leaves the rest of its episode alone."""
    item = fetch(db, RiskItem, item_id)
    if (kind or item.kind) not in RISK_KINDS:
        raise Refusal("Choose the kind of risk from the list.")
    was_dismissed = _is_dismissed(item)
    item.kind, item.detected = kind or item.kind, False
    if status is Status.DISMISSED and not was_dismissed:
        _close(item, RiskState.CLOSED, f"{_FALSE_ALARM}.")
    elif status is Status.CONFIRMED and (
        was_dismissed or item.state is RiskState.CHECK or past not in (None, item.past)
    ):
        item.past = item.past if past is None else past
        item.state, item.closed_on = RiskState.HISTORY if item.past else RiskState.OPEN, None
        if was_dismissed:
            item.closing_note = item.closing_note.rpartition("\n")[0]


def close_item(
    db: Db,
    item_id: str,
    note: str,
    *,
    keep_as_history: bool = False,
    seen: Sequence[RiskView] | None = None,
) -> None:
    """Closes the item's whole episode, if it holds no more than the clinician has `seen`."""
    require_short(note, "A note")
    if not note.strip():
        raise Refusal("Write a note to close a risk item.")
    items = _episode_of(db, item_id)
    known = [(each.id, each.said) for each in seen or ()]
    if seen and any((item.id, value_of(RiskView, item).said) not in known for item in items):
        raise Refusal("More has been flagged since this was shown. Read it, then close the item.")
    for item in items:
        _close(item, RiskState.HISTORY if keep_as_history else RiskState.CLOSED, note.strip())


def reopen_item(db: Db, item_id: str) -> None:
    for item in _episode_of(db, item_id):
        item.state, item.closed_on, item.past = RiskState.OPEN, None, False


def set_managed(db: Db, item_id: str, managed: bool) -> None:
    """Marks the item's whole episode as known and managed, or as not.

    A known and managed risk stays in view, but interrupts a session only if new or worse.
    """
    for item in _episode_of(db, item_id):
        item.managed = managed


def episode_key(item: RiskItem | RiskView) -> tuple[object, ...]:
    """The key that the items of one episode share.

    All that is open of one kind is one episode, and so is all that was closed together.
    """
    if item.state is RiskState.OPEN:
        return (item.kind, item.state)
    return (item.kind, item.state, item.closed_on, item.closing_note.rpartition("\n")[2])


def _episode_of(db: Db, item_id: str) -> list[RiskItem]:
    chosen = fetch(db, RiskItem, item_id)
    items = db.exec(select(RiskItem).where(RiskItem.client_id == chosen.client_id))
    return [item for item in items if episode_key(item) == episode_key(chosen)]


def _close(item: RiskItem, state: RiskState, note: str) -> None:
    item.state, item.closed_on, item.detected = state, date.today(), False
    item.closing_note = "\n".join(filter(None, [item.closing_note, note]))


def risk_items(db: Db, client_id: str) -> list[RiskView]:
    """The client's risk items, newest first."""
    items = select(RiskItem).where(RiskItem.client_id == client_id)
    newest_first = items.order_by(col(RiskItem.day).desc(), RiskItem.id)
    return [value_of(RiskView, item) for item in db.exec(newest_first)]


def checks_of(db: Db, client_id: str) -> list[RiskView]:
    """What is worth a look and has not had one, oldest first."""
    return [item for item in risk_items(db, client_id)[::-1] if item.state is RiskState.CHECK]


def screening_gaps(db: Db, client_ids: Sequence[str]) -> dict[str, str]:
    """For each client, what no detector has read; empty if they have read everything."""
    agreed = db.exec(select(Client.id).where(col(Client.id).in_(client_ids), Client.suggestions))
    gaps = dict.fromkeys(client_ids, NOT_SCREENED) | dict.fromkeys(agreed, "")
    unread = Counter(
        db.exec(
            select(Session.client_id).where(
                col(Session.client_id).in_(client_ids), Session.coverage != Coverage.WHOLE
            )
        )
    )
    for client_id, count in unread.items():
        gaps[client_id] = gaps[client_id] or f"{NOT_SCREENED}: {counted(count, 'session')}"
    guided = select(GuidedCourse).where(col(GuidedCourse.client_id).in_(client_ids))
    for course in db.exec(guided.where(~col(GuidedCourse.rehearsal))):
        said = (line for line in course.working.lines if line.role is Role.CLIENT)
        if not all(line.heard and line.heard.screened for line in said):
            gaps[course.client_id] = gaps[course.client_id] or f"{NOT_SCREENED}: a guided session"
    return gaps
