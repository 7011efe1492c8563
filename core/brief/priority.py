"""Which distortion matters most now: recency, frequency and severity, weighted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

_HALF_LIFE_SESSIONS = 2
_FREQUENCY_WINDOW = 8
_SEVERITY_WINDOW = 3


@dataclass(frozen=True)
class Priority:
    recency: float
    frequency: float
    severity: float
    score: float

    @property
    def in_parts(self) -> str:
        parts = {"recency": self.recency, "frequency": self.frequency, "severity": self.severity}
        return " · ".join(f"{name} {value:.2f}" for name, value in parts.items())


def priorities(
    sessions: Sequence[Mapping[str, int]], weights: tuple[float, float, float] = (1, 1, 1)
) -> dict[str, Priority]:
    """The priority of each type of distortion that occurs in the sessions.

    Each session, oldest first, maps a type to its highest confirmed severity there.
    """
    kinds = dict.fromkeys(kind for session in sessions for kind in session)
    counts = {kind: sum(kind in s for s in sessions[-_FREQUENCY_WINDOW:]) for kind in kinds}
    most = max(counts.values(), default=0)
    scored = {}
    for kind in kinds:
        since = next(k for k, session in enumerate(reversed(sessions)) if kind in session)
        severities = [session[kind] for session in sessions if kind in session]
        parts = (
            0.5 ** (since / _HALF_LIFE_SESSIONS),
            counts[kind] / most if most else 0,
            (fmean(severities[-_SEVERITY_WINDOW:]) - 1) / 4,
        )
        scored[kind] = Priority(*parts, fmean(parts, weights if any(weights) else None))
    return scored
