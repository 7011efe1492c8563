"""What the detectors report about a session."""

from dataclasses import dataclass, field

from core.domain.turns import Span
from core.domain.vocabulary import Coverage
from core.reading.risk.flags import RiskFlag


@dataclass(frozen=True)
class DistortionFlag:
    """Words that may show a cognitive distortion, with its type and severity.

    The confidence is the chance that the words are distorted and of this type. `others` are
    the next likeliest types.
    """

    span: Span
    type: str
    severity: int
    confidence: float
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class TechniqueFlag:
    span: Span
    technique: str


@dataclass
class Screening:
    coverage: Coverage
    distortions: list[DistortionFlag] = field(default_factory=list)
    risks: list[RiskFlag] = field(default_factory=list)
    techniques: list[TechniqueFlag] = field(default_factory=list)
    risk_questions: list[Span] = field(default_factory=list)
    skills: dict[int, str] = field(default_factory=dict)
    ranking: list[str] = field(default_factory=list)
    # Whether a second reader is installed, and has doubtful windows still to read.
    awaits_second_reader: bool = False
