"""A client's scores over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlmodel import col, select

from core.chart.measures.catalogue import instruments_of
from core.chart.risks.items import open_item, risk_items
from core.domain.dates import counted, long_date, require_possible
from core.domain.errors import Refusal
from core.domain.instruments import ANSWERS, Instrument, Sitting
from core.domain.vocabulary import RiskState
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, Measure, Session

# Progress is judged from this many totals over this many weeks. By then it should have covered
# this share of the way from the first total to the best possible.
_ENOUGH_TOTALS, _ENOUGH_WEEKS, _ENOUGH_GAIN = 3, 6, 0.25


@dataclass(frozen=True)
class Trend:
    """A client's scores on one instrument. `sittings` is by id, oldest first."""

    instrument: Instrument
    sittings: dict[str, Sitting]

    @cached_property
    def points(self) -> list[tuple[date, int]]:
        return [(s.day, s.total) for s in self.sittings.values() if s.total is not None]

    @property
    def latest(self) -> str:
        total = list(self.sittings.values())[-1].total
        return f"{self.instrument.name} {'incomplete' if total is None else total}"

    @property
    def worsening(self) -> bool:
        """Whether the latest total is reliably worse than the best earlier one.

        Measuring from the best lets a slow slide or a relapse show too.
        """
        return bool(self.points) and self._is_reliable(-self._gain_since(self.best))

    @property
    def improved(self) -> bool:
        return self._is_reliable(self.gain) and not self.worsening

    @property
    def gain(self) -> int:
        """How many points better the latest total is than the first."""
        return self._gain_since(self.points[0]) if self.points else 0

    @property
    def off_track(self) -> str:
        """Why the client is not on track, or nothing. See docs/reference/calculations.md."""
        if self.instrument.retired:
            return ""
        if self.worsening:
            return f"{counted(-self._gain_since(self.best), 'point')} worse than the best so far"
        if self.improved or len(self.points) < _ENOUGH_TOTALS:
            return ""
        (began, first), *_, (day, last) = self.points
        instrument, weeks = self.instrument, (day - began).days // 7
        is_slow = self.gain < _ENOUGH_GAIN * instrument.gain(first, instrument.best)
        if weeks < _ENOUGH_WEEKS or not (is_slow and instrument.is_case(last)):
            return ""
        how_much = "little" if self.gain > 0 else "no"
        return f"in the clinical range, with {how_much} gain in {weeks} weeks"

    @property
    def warning(self) -> str:
        return self.off_track and f"Not on track: {self.off_track}."

    @property
    def change(self) -> str:
        points = self.points
        if len(points) < 2:
            return ""
        day, start = self.best if self.worsening else points[0]
        return f"{self.verdict} from {start} on {long_date(day)}".strip()

    @property
    def verdict(self) -> str:
        """Whether the change is reliable, and which way, in words.

        Empty with fewer than two totals, or for an instrument with no figure for reliable change.
        """
        if self.instrument.reliable_change is None or len(self.points) < 2:
            return ""
        if self.worsening:
            return "reliably worse"
        return "reliably better" if self.improved else "no reliable change"

    @property
    def course(self) -> str:
        """Every total, from the first, what the latest means, and under that any warning."""
        last = list(self.sittings.values())[-1]
        totals = " → ".join(str(total) for _, total in self.points)
        first = self.points[0][0] if self.points else last.day
        days = " to ".join(dict.fromkeys(map(long_date, (first, last.day))))
        remarks = "; ".join(filter(None, [days, *last.remarks, self._cut_off, self.verdict]))
        course = f"{self.instrument.name} {totals} ({remarks})"
        return f"{course}\n{self.warning}" if self.warning else course

    @property
    def summary(self) -> str:
        last = list(self.sittings.values())[-1]
        return ", ".join(filter(None, [f"{last.summary} on {long_date(last.day)}", self.change]))

    @property
    def _cut_off(self) -> str:
        """The cut-off, for an instrument that has no bands to read a total by."""
        instrument = self.instrument
        is_wanted = instrument.cut_off is not None and not instrument.bands
        return f"cut-off {instrument.cut_off}" if is_wanted else ""

    @property
    def best(self) -> tuple[date, int]:
        """The best total, on the last day that it was reached."""
        return min(reversed(self.points), key=lambda point: abs(point[1] - self.instrument.best))

    def _gain_since(self, point: tuple[date, int]) -> int:
        return self.instrument.gain(point[1], self.points[-1][1])

    def _is_reliable(self, change: int) -> bool:
        least = self.instrument.reliable_change
        return least is not None and change >= least


class Corrects(Refusal):
    def __init__(self, old: Sitting, new: Sitting, count: int) -> None:
        more = f", and {counted(count - 1, 'more score')} would change" if count > 1 else ""
        super().__init__(
            f"The record has {old.summary} on {long_date(old.day)}, where this has "
            f"{new.summary}{more}; say whether to replace it."
        )


def add_sittings(
    db: Db, client_id: str, sittings: Sequence[Sitting], *, correcting: bool = False
) -> int:
    """Adds the sittings that the record does not already hold, and returns how many were new.

    One that differs from the record's for its day replaces it, but only if `correcting`.
    """
    held: dict[tuple[str, date], dict[str, Sitting]] = {}
    for trend in trends_of(db, [client_id])[client_id]:
        for row_id, old in trend.sittings.items():
            held.setdefault((old.instrument, old.day), {})[row_id] = old
    new = {
        sitting: same_day
        for sitting in sittings
        for same_day in [held.get((sitting.instrument, sitting.day), {})]
        if not any(old.holds(sitting) for old in same_day.values())
    }
    changes = [(old, sitting) for sitting, same_day in new.items() for old in same_day.values()]
    if changes and not correcting:
        raise Corrects(*changes[0], len(changes))
    for sitting, same_day in new.items():
        for row_id in same_day:
            remove_sitting(db, row_id)
        was_flagged = any(old.risk_answer == sitting.risk_answer for old in same_day.values())
        add_sitting(db, client_id, sitting, is_flagged=was_flagged)
    return len(new)


def add_sitting(
    db: Db,
    client_id: str,
    sitting: Sitting,
    session_id: str | None = None,
    *,
    is_flagged: bool = False,
) -> str:
    """Saves one sitting of a questionnaire, and returns its id.

    PHQ-9 item 9 above zero opens a risk item, whatever the total, unless its session has one or
    the answer `is_flagged` already.
    """
    require_possible(sitting.day, "A score", fetch(db, Client, client_id).birth_date)
    instrument = instruments_of(db)[sitting.instrument]
    # The scale may have been changed since the sitting was scored.
    instrument.require_possible(sitting.total)
    db.add(row := Measure.model_validate(sitting, update={"client_id": client_id}))
    if sitting.risk_answer and instrument.risk_item and not is_flagged:
        own = risk_items(db, client_id) if session_id else []
        # Neither a check, nor an alert that may yet become one, can stand for the answer.
        may_be_lowered = bool(session_id and fetch(db, Session, session_id).awaits_second_reader)
        if not any(
            (risk.session_id, risk.kind) == (session_id, "suicide")
            and not (risk.past or risk.is_false_alarm or risk.state is RiskState.CHECK)
            and not (risk.detected and may_be_lowered)
            for risk in own
        ):
            asked = instrument.items[instrument.risk_item - 1]
            answer = ANSWERS[sitting.risk_answer].lower()
            note = f"{instrument.name} item {instrument.risk_item}, “{asked}”: {answer}."
            open_item(db, client_id, "suicide", note, session_id=session_id, day=sitting.day)
    return row.id


def remove_sitting(db: Db, measure_id: str) -> None:
    db.delete(fetch(db, Measure, measure_id))


def trends_of(db: Db, client_ids: Sequence[str]) -> dict[str, list[Trend]]:
    sittings: dict[tuple[str, str], dict[str, Sitting]] = {}
    instruments = instruments_of(db)
    own = select(Measure).where(col(Measure.client_id).in_(client_ids))
    for row in db.exec(own.order_by(col(Measure.day), Measure.id)):
        sitting = value_of(Sitting, row, among=instruments)
        sittings.setdefault((row.client_id, row.instrument), {})[row.id] = sitting
    return {
        client_id: [
            Trend(instrument, sittings[client_id, key])
            for key, instrument in instruments.items()
            if (client_id, key) in sittings
        ]
        for client_id in client_ids
    }
