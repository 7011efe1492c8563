"""What the detectors report about a session."""

from dataclasses import dataclass, field

from core.domain.turns import Span
from core.domain.vocabulary import Coverage
from core.reading.passages import PlacedPassage


@dataclass(frozen=True)
class DistortionFlag:
    """Words that may show a cognitive distortion, with its type and severity.

    The confidence is the chance that the words are distorted and of this type.
    """

    span: Span
    type: str
    severity: int
    confidence: float


@dataclass(frozen=True)
class RiskFlag:
    span: Span
    kind: str
    past: bool
    # False for a mere hint.
    likely: bool = True


@dataclass(frozen=True)
class TechniqueFlag:
    span: Span
    technique: str


@dataclass(frozen=True)
class Doubt:
    """A passage near a threshold, with the flags that it would get on a yes."""

    placed: PlacedPassage
    distortions: tuple[DistortionFlag, ...] = ()
    risk: RiskFlag | None = None


@dataclass
class Screening:
    coverage: Coverage
    distortions: list[DistortionFlag] = field(default_factory=list)
    risks: list[RiskFlag] = field(default_factory=list)
    techniques: list[TechniqueFlag] = field(default_factory=list)
    risk_questions: list[Span] = field(default_factory=list)
    skills: dict[int, str] = field(default_factory=dict)
    ranking: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
