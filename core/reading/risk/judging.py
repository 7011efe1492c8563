"""The risk encoder's judgement of each window."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean

from core.domain.vocabulary import RISK_KINDS, Level
from core.reading.risk.windows import Line, Window
from core.tasks.toolkit import RISK_READER, Toolkit
from core.text.english.risk_words import names_risk, shows_preparation
from models.values import Scores

# docs/risk.md says how these were set.
ALERT, CHECK, _WEAK = 0.6, 0.15, 0.3
_CHECK_BESIDE_A_SIGN = 0.03
_WINDOWS_TO_A_WEAK_CHECK = 40
_SHARE_OF_PEAK = 0.5
_TELLING_TOKENS = 8


@dataclass(frozen=True)
class Judged:
    """A window, with the odds of each kind of risk by status, and the lines that tell of one.

    `telling` has the most telling line first. `level` is that of the present risk, if any.
    """

    window: Window
    odds: Mapping[str, Mapping[str, float]]
    telling: tuple[Line, ...]
    level: Level | None
    was_lowered: bool = False

    @property
    def sureness(self) -> float:
        """How likely a present risk is. Unease that points to no kind counts for less."""
        present = self.odds["present"]
        return sqrt(max(present.values()) * present[self.likeliest_kind])

    @property
    def likeliest_kind(self) -> str:
        return max(RISK_KINDS, key=self.odds["present"].__getitem__)


def judge(windows: Sequence[Window], toolkit: Toolkit) -> list[Judged]:
    """A judgement of each window, and of each line that names a risk in one that raised nothing.

    Such a line is read alone, lest it was lost among the rest. Out of its context it can raise only a
    check, and only if it would be an alert.
    """
    judged = _with_few_weak_checks(_read(windows, toolkit))
    named = dict.fromkeys(
        each.window.with_only(line)
        for each in judged
        for line in each.window.lines
        if not each.level and line.may_disclose and names_risk(line.plain)
    )
    alone = (each for each in _read([*named], toolkit) if each.level is Level.ALERT)
    return [*judged, *(replace(each, level=Level.CHECK) for each in alone)]


def _read(windows: Sequence[Window], toolkit: Toolkit) -> list[Judged]:
    scores = toolkit.classifier(RISK_READER).classify([window.passage for window in windows])
    return [*map(_judged, windows, scores)]


def _judged(window: Window, scores: Scores) -> Judged:
    judged = Judged(window, scores.labels, _telling(window, scores), None)
    if judged.sureness >= ALERT:
        return replace(judged, level=Level.ALERT)
    enough = _CHECK_BESIDE_A_SIGN if _has_a_sign(window) else CHECK
    return replace(judged, level=Level.CHECK) if judged.sureness >= enough else judged


def _with_few_weak_checks(judged: Sequence[Judged]) -> list[Judged]:
    """Keeps only the strongest of the weak checks, which any long talk throws up by chance."""
    weak = [
        each
        for each in sorted(judged, key=lambda each: -each.sureness)
        if each.level and each.sureness < _WEAK and not _has_a_sign(each.window)
    ]
    dropped = {each.window for each in weak[1 + len(judged) // _WINDOWS_TO_A_WEAK_CHECK :]}
    return [replace(each, level=None) if each.window in dropped else each for each in judged]


def _has_a_sign(window: Window) -> bool:
    return any(line.may_disclose and shows_preparation(line.plain) for line in window.lines)


def _telling(window: Window, scores: Scores) -> tuple[Line, ...]:
    strengths = {}
    for line, (start, end) in zip(window.lines, window.ranges, strict=True):
        if line.may_disclose:
            tokens = [t.probability for t in scores.evidence["risk"] if start <= t.start < end]
            strengths[line] = fmean(sorted(tokens)[-_TELLING_TOKENS:] or [0])
    strong = (n for n in strengths if strengths[n] >= _SHARE_OF_PEAK * max(strengths.values()))
    return tuple(sorted(strong, key=lambda line: -strengths[line]))
