"""The questionnaires, and how one sitting is scored."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import assets
from core.domain.dates import require_possible
from core.domain.errors import Refusal

_ASSET = assets.toml("measures.toml")
ANSWERS: list[str] = _ASSET["answers"]
QUESTION: str = _ASSET["question"]
CREDIT: str = _ASSET["credit"]
PROGRESS: dict[str, str] = _ASSET["progress"]
OTHER_SCALES: str = _ASSET["others"]
HIGHEST_ANSWER = len(ANSWERS) - 1
_MOST_MISSING = 2


@dataclass(frozen=True)
class Instrument:
    """A questionnaire. One with no items is recorded as a total alone."""

    key: str
    name: str
    spelling: str
    highest: int
    about: str
    items: list[str] = field(default_factory=list)
    bands: list[tuple[int, str]] = field(default_factory=list)
    reliable_change: int | None = None
    risk_item: int | None = None
    # The first total in the clinical range, counting from the healthy end.
    cut_off: int | None = None
    higher_is_better: bool = False
    retired: bool = False

    @property
    def best(self) -> int:
        return self.highest if self.higher_is_better else 0

    @property
    def clinical_range(self) -> str:
        """Such as "10 or more". Empty with no cut-off."""
        side = "less" if self.higher_is_better else "more"
        return "" if self.cut_off is None else f"{self.cut_off} or {side}"

    @property
    def scoring(self) -> str:
        """How to read a total, for someone who does not know the instrument."""
        better = "higher" if self.higher_is_better else "lower"
        cut_off = self.clinical_range and f" The clinical range is {self.clinical_range}."
        return f"Totals run from 0 to {self.highest}, and {better} is better.{cut_off}"

    def gain(self, earlier: int, later: int) -> int:
        """How many points better the later total is."""
        return later - earlier if self.higher_is_better else earlier - later

    def is_case(self, total: int) -> bool:
        return self.cut_off is not None and self.gain(self.cut_off, total) <= 0

    def require_possible(self, total: int | None) -> None:
        if total is not None and not 0 <= total <= self.highest:
            raise Refusal(f"The {self.name} total runs from 0 to {self.highest}.")

    def band(self, total: int) -> str:
        return next((name for start, name in reversed(self.bands) if total >= start), "")


Instruments = Mapping[str, Instrument]
# As they ship. Wherever there is a vault, `instruments_of` has the clinician's figures and scales.
INSTRUMENTS = {key: Instrument(key, **fields) for key, fields in _ASSET["instruments"].items()}
WITH_ITEMS = {key: instrument for key, instrument in INSTRUMENTS.items() if instrument.items}


def spelling_of(name: str) -> str:
    """A pattern for a name however it is spaced or punctuated: "WHO-5", "who5" or "W H O 5"."""
    runs = re.findall(r"[^\W\d_]+|\d+", name)
    parts = (run if run.isdecimal() else " ?".join(run) for run in runs)
    return r"[\W_]{0,3}".join(parts) + (r"(?!\d)" if name[-1].isdecimal() else r"\)?")


@dataclass(frozen=True)
class Sitting:
    """One day's answers to a questionnaire, and their total. A blank item is None, never zero."""

    instrument: str
    day: date
    items: tuple[int | None, ...]
    total: int | None
    prorated: bool
    # What `instrument` is a key of.
    among: Instruments = field(default_factory=lambda: INSTRUMENTS, compare=False, repr=False)

    @property
    def risk_answer(self) -> int | None:
        number = self.among[self.instrument].risk_item
        return self.items[number - 1] if number else None

    def holds(self, other: "Sitting") -> bool:
        """Whether the other sitting, of the same questionnaire and day, says nothing new."""
        items = zip(self.items, other.items, strict=True)
        return other.total == self.total and all(new in (None, old) for old, new in items)

    @property
    def remarks(self) -> list[str]:
        instrument = self.among[self.instrument]
        if self.total is None:
            parts = ["no total: more than two items blank"]
        else:
            parts = [instrument.band(self.total), "prorated" if self.prorated else ""]
        if instrument.higher_is_better:
            parts.append("higher is better")
        if instrument.risk_item and self.risk_answer != 0:
            parts.append(f"item {instrument.risk_item}: {self.risk_answer or 'not recorded'}")
        return [part for part in parts if part]

    @property
    def summary(self) -> str:
        name = self.among[self.instrument].name
        named = name if self.total is None else f"{name} {self.total}"
        return f"{named} ({'; '.join(self.remarks)})" if self.remarks else named


def score(
    key: str,
    day: date,
    items: Sequence[int | None],
    total: int | None = None,
    among: Instruments = INSTRUMENTS,
) -> Sitting:
    """A checked, scored sitting, from the items or from a total with whichever items are known."""
    instrument = among[key]
    answers = [item for item in items if item is not None]
    missing = len(instrument.items) - len(answers)
    require_possible(day, "A score")
    if len(items) != len(instrument.items) or any(not 0 <= a <= HIGHEST_ANSWER for a in answers):
        raise Refusal(f"Each {instrument.name} item is scored from 0 to {HIGHEST_ANSWER}.")
    if total is None and not answers:
        raise Refusal("Enter the items or the total." if items else "Enter the total.")
    instrument.require_possible(total)
    if not instrument.items:
        return Sitting(key, day, (), total, prorated=False, among=among)
    if total is not None and not 0 <= total - sum(answers) <= HIGHEST_ANSWER * missing:
        raise Refusal(f"The {instrument.name} total does not agree with its items.")
    # A total that only adds up the answers has taken each blank for a zero.
    only_adds_up = total in (None, sum(answers))
    summed = only_adds_up and missing <= _MOST_MISSING
    # Beside a single item, such as item 9, a total is the whole score and no sum.
    if only_adds_up and not summed and len(answers) > 1:
        total = None
    if summed:
        # Whole-number arithmetic, so that a half always rounds up.
        total = (2 * sum(answers) * len(items) + len(answers)) // (2 * len(answers))
    return Sitting(key, day, tuple(items), total, prorated=summed and missing > 0, among=among)


def from_total(
    key: str,
    day: date,
    total: int,
    risk_answer: int | None = None,
    among: Instruments = INSTRUMENTS,
) -> Sitting:
    instrument = among[key]
    numbers = range(1, len(instrument.items) + 1)
    items = [risk_answer if n == instrument.risk_item else None for n in numbers]
    return score(key, day, items, total, among)
