"""What has helped this client, from the clinician's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from core.chart.techniques import TechniqueView, Use, UseView
from core.domain.vocabulary import Emotion, Status

_FULL_SHIFT = 20
_SHIFT_ACROSS_SESSIONS = 10
_TRIES_ACROSS_SESSIONS = 3
_EMOTION = {Emotion.BETTER: 1.0, Emotion.SAME: 0.0, Emotion.WORSE: 0.0}


@dataclass(frozen=True)
class TrackRecord:
    technique: TechniqueView
    helped: int
    rated: int
    helped_with: frozenset[str]

    @property
    def preferred(self) -> bool:
        return self.helped > 0 and self.helped * 2 >= self.rated

    @property
    def has_not_helped(self) -> bool:
        tries = _TRIES_ACROSS_SESSIONS - 1 if self.technique.across_sessions else 1
        return self.rated >= tries and not self.preferred

    @property
    def summary(self) -> str:
        if not self.rated:
            return "judged across sessions" if self.technique.across_sessions else "not rated yet"
        return f"helped {self.helped} of {self.rated} time{'s' if self.rated > 1 else ''}"


def helped(use: Use) -> bool | None:
    """Whether one use of a technique helped, by its ratings; None if that is unknown.

    Willingness counts half, and says nothing by itself.
    """
    parts = []
    if use.belief_before is not None and use.belief_after is not None:
        parts.append((_fall(use.belief_before, use.belief_after), 2))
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
        rated = len(tries) - verdicts.count(None)
        targets = {use.target for use, good in zip(tries, verdicts, strict=True) if good}
        helped_with = frozenset(target for target in targets if target)
        records.append(TrackRecord(technique, verdicts.count(True), rated, helped_with))
    return sorted(records, key=lambda r: (-r.helped / max(r.rated, 1), -r.helped))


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
