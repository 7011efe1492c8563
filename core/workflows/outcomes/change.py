"""What a client's first and last scores amount to, and many clients' together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from core.domain.instruments import Instrument


class Change(StrEnum):
    """Reliable change from the first score to the last."""

    IMPROVED = "improved"
    UNCHANGED = "unchanged"
    WORSE = "worse"


class Scores:
    """One client's totals on one questionnaire. A verdict that cannot be given is None."""

    __slots__ = ("best", "change", "count", "first", "instrument", "last", "recovered", "slipped")

    def __init__(
        self, instrument: Instrument, count: int, first: int, last: int, best: int
    ) -> None:
        self.instrument, self.count = instrument, count
        self.first, self.last, self.best = first, last, best
        self.change: Change | None = None
        self.recovered: bool | None = None
        # Reliably worse than at their best, which is all that the Caseload asks, but not than
        # at their first.
        self.slipped = False
        if count > 1 and (least := instrument.reliable_change):
            gain = instrument.gain(first, last)
            if gain <= -least:
                self.change = Change.WORSE
            else:
                self.change = Change.IMPROVED if gain >= least else Change.UNCHANGED
                self.slipped = instrument.gain(best, last) <= -least
        if count > 1 and instrument.is_case(first):
            self.recovered = not instrument.is_case(last)

    @property
    def reliably_recovered(self) -> bool | None:
        return None if self.change is None else self.recovered and self.change is Change.IMPROVED


@dataclass(frozen=True)
class Tally:
    """Every client's scores on one questionnaire. What it has no figure for is None."""

    instrument: Instrument
    scored: int
    # Those with two scores or more. Only they are in the figures below.
    paired: int
    mean_first: float | None
    mean_last: float | None
    changes: dict[Change, int] | None
    slipped: int | None
    began_as_cases: int | None
    recovered: int | None
    reliably_recovered: int | None


def tally(instrument: Instrument, scored: Sequence[Scores]) -> Tally:
    paired = [each for each in scored if each.count > 1]
    changes = Counter([each.change for each in paired])
    cases = [each for each in paired if each.recovered is not None]
    recovered = [each for each in cases if each.recovered]
    has_figure, has_cut_off = bool(instrument.reliable_change), instrument.cut_off is not None
    return Tally(
        instrument,
        len(scored),
        len(paired),
        mean_first=fmean([each.first for each in paired]) if paired else None,
        mean_last=fmean([each.last for each in paired]) if paired else None,
        changes={change: changes[change] for change in Change} if has_figure else None,
        slipped=sum([each.slipped for each in paired]) if has_figure else None,
        began_as_cases=len(cases) if has_cut_off else None,
        recovered=len(recovered) if has_cut_off else None,
        reliably_recovered=(
            sum(bool(each.reliably_recovered) for each in recovered)
            if has_figure and has_cut_off
            else None
        ),
    )
