"""What has helped this client, from the clinician's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from core.chart.techniques import TechniqueView, Use, UseView
from core.domain.vocabulary import Emotion, Status

# A belief this low has lost its hold, and has too little room to show what a technique can do.
FADED = 20
_FULL_SHIFT, _SMALL_SHIFT = 20, 5
_SHIFT_ACROSS_SESSIONS = 10
_TRIES_ACROSS_SESSIONS = _FAIR_TRIAL = 3
_EMOTION = {Emotion.BETTER: 1.0, Emotion.SAME: 0.0, Emotion.WORSE: 0.0}


@dataclass(frozen=True)
class TrackRecord:
    """How a technique's rated uses went. Those that `eased` helped, or lowered belief a little."""

    technique: TechniqueView
    helped: int
    eased: int
    rated: int
    helped_with: frozenset[str]

    @property
    def preferred(self) -> bool:
        return self.helped > 0 and self.helped * 2 >= self.rated

    @property
    def is_worth_keeping(self) -> bool:
        return self.preferred or self.eased * 2 > self.rated

    @property
    def has_plateaued(self) -> bool:
        """Whether it has been given fair trial, and has never helped more than a little."""
        return not self.helped and self.rated >= _FAIR_TRIAL

    @property
    def has_not_helped(self) -> bool:
        tries = _TRIES_ACROSS_SESSIONS - 1 if self.technique.across_sessions else 1
        return self.rated >= tries and not self.is_worth_keeping

    @property
    def summary(self) -> str:
        if not self.rated:
            return "judged across sessions" if self.technique.across_sessions else "not rated yet"
        times = f"of {self.rated} time{'s' if self.rated > 1 else ''}"
        if self.is_worth_keeping and not self.preferred:
            return f"helped a little, {self.eased} {times}"
        return f"helped {self.helped} {times}"


def helped(use: Use) -> bool | None:
    """Whether one use of a technique helped, by its ratings; None if that is unknown.

    Willingness counts half, and says nothing by itself.
    """
    parts = []
    before, after = use.belief_before, use.belief_after
    if before is not None and after is not None and max(before, after) > FADED:
        parts.append((_fall(before, after), 2))
    if use.emotion is not None:
        parts.append((_EMOTION[use.emotion], 2))
    elif use.distress_before is not None and use.distress_after is not None:
        parts.append((_fall(use.distress_before, use.distress_after), 2))
    if not parts:
        return None
    if use.willing is not None:
        parts.append((use.willing, 1))
    values, weights = zip(*parts, strict=True)
    return fmean(values, weights) >= 0.5


def _eased(use: Use) -> bool:
    return (use.belief_fall or 0) >= _SMALL_SHIFT and use.emotion is not Emotion.WORSE


def _fall(before: int, after: int) -> float:
    return min(max((before - after) / _FULL_SHIFT, 0), 1)


def technique_map(uses: Sequence[UseView]) -> list[TrackRecord]:
    """The track record of each technique with a confirmed use, the most helpful first.

    `uses` must come oldest first.
    """
    by_technique: dict[TechniqueView, list[Use]] = {}
    for view in uses:
        if view.status is Status.CONFIRMED:
            by_technique.setdefault(view.technique, []).append(view.use)
    records = []
    for technique, tries in by_technique.items():
        verdicts = _across(tries) if technique.across_sessions else [helped(use) for use in tries]
        rated = [(use, good) for use, good in zip(tries, verdicts, strict=True) if good is not None]
        eased = [use for use, good in rated if good or _eased(use)]
        helped_with = frozenset(use.target for use in eased if use.target)
        records.append(
            TrackRecord(technique, verdicts.count(True), len(eased), len(rated), helped_with)
        )
    return sorted(records, key=_standing, reverse=True)


def _standing(record: TrackRecord) -> tuple[bool, float, float, int]:
    rated = max(record.rated, 1)
    return record.is_worth_keeping, record.helped / rated, record.eased / rated, record.eased


def _across(tries: Sequence[Use]) -> list[bool | None]:
    """Whether each use of a technique that is judged across sessions helped; None is unknown.

    Distress within a session is no failure; what counts is where later sessions start.
    """
    verdicts: list[bool | None] = []
    first = None
    for use in tries:
        if first is not None and use.belief_before is not None:
            verdicts.append(
                first - use.belief_before >= _SHIFT_ACROSS_SESSIONS or bool(helped(use))
            )
        else:
            verdicts.append(helped(use) or None)
        first = use.belief_before if first is None else first
    return verdicts
