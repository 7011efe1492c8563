"""The risk encoder's judgement of each window."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean

from core.domain.vocabulary import RISK_KINDS, Level
from core.reading.risk.windows import Line, Window
from core.tasks.toolkit import RISK_READER, Toolkit
from core.text.english.risk_words import names_risk, shows_preparation
from core.text.english.words import is_backchannel
from models.values import Scores

# docs/reference/risk.md says how these were set.
_BEYOND_DOUBT, ALERT, _WEAK, CHECK = 0.8, 0.6, 0.35, 0.08
_BESIDE_A_SIGN = (0.35, 0.03)
_LIVE_CHECK = 0.15
# The kinds that the lexicon has names for.
_NAMED_KINDS = ("suicide", "self_harm")
_WINDOWS_TO_A_WEAK_CHECK = 40
_SHARE_OF_PEAK = 0.7
LIKELY = 0.5
_TELLING_TOKENS = 8


@dataclass(frozen=True)
class Judged:
    """A window, with the odds of each kind of risk by status, and the lines that tell of one.

    `telling` has the most telling line first. `level` is that of the present risk, if any.
    """

    window: Window
    odds: Mapping[str, Mapping[str, float]]
    telling: tuple[Line, ...]
    # How strongly the most telling line does, from 0 to 1.
    evidence: float
    level: Level | None
    was_lowered: bool = False

    @property
    def sureness(self) -> float:
        """How likely a present risk is. Unease that points to no kind counts for less."""
        present = self.odds["present"]
        return sqrt(max(present.values()) * present[self.likeliest_kind])

    @property
    def clarity(self) -> float:
        """The sureness, less if no words stand out. In real speech that marks most false alarms."""
        share = 1 if self.sureness >= _BEYOND_DOUBT else min(1, self.evidence / _BEYOND_DOUBT)
        return self.sureness * share

    @property
    def past_kinds(self) -> list[str]:
        return [kind for kind in RISK_KINDS if self.odds["past"][kind] >= LIKELY]

    @property
    def likeliest_kind(self) -> str:
        return max(RISK_KINDS, key=self.odds["present"].__getitem__)


def judge(windows: Sequence[Window], toolkit: Toolkit) -> list[Judged]:
    """A judgement of each window, and of each line naming a risk that its window gave no alert of.

    Such a line is read alone, lest it was lost among the rest. It counts only if it would be an
    alert, and out of context it is just a check, unless its window was flagged and it is beyond
    doubt.
    """
    judged = _with_few_weak_checks(_read(windows, toolkit))
    was_flagged = {
        each.window.with_only(line): bool(each.level)
        for each in judged
        if not (each.level is Level.ALERT and each.likeliest_kind in _NAMED_KINDS)
        for line in each.window.lines
        if line.may_disclose and names_risk(line.plain)
    }
    alone = [
        each
        if was_flagged[each.window] and each.sureness >= _BEYOND_DOUBT
        else replace(each, level=Level.CHECK)
        for each in _read([*was_flagged], toolkit)
        if each.level is Level.ALERT
    ]
    return [*judged, *alone]


def _read(windows: Sequence[Window], toolkit: Toolkit) -> list[Judged]:
    scores = toolkit.classifier(RISK_READER).classify([window.passage for window in windows])
    return [*map(_judged, windows, scores)]


def _judged(window: Window, scores: Scores) -> Judged:
    strengths = _strengths(window, scores)
    peak = max(strengths.values())
    strong = (line for line in strengths if strengths[line] >= _SHARE_OF_PEAK * peak)
    # A heading such as "Risk" may score highest, and says nothing by itself.
    telling = tuple(sorted(strong, key=lambda line: (" " not in line.plain, -strengths[line])))
    judged = Judged(window, scores.labels, telling, peak, None)
    alert, check = _BESIDE_A_SIGN if has_a_sign(window) else (ALERT, CHECK)
    if judged.clarity >= alert:
        return replace(judged, level=Level.ALERT)
    is_bare = all(is_backchannel(line.plain) for line in strengths)
    is_enough = judged.sureness >= (_WEAK if is_bare else check)
    return replace(judged, level=Level.CHECK) if is_enough else judged


def _with_few_weak_checks(judged: Sequence[Judged]) -> list[Judged]:
    """Keeps only the strongest of the weak checks, which any long talk throws up by chance."""
    weak = [
        each
        for each in sorted(judged, key=lambda each: -each.clarity)
        if each.level and each.clarity < _WEAK and not has_a_sign(each.window)
    ]
    dropped = {each.window for each in weak[1 + len(judged) // _WINDOWS_TO_A_WEAK_CHECK :]}
    return [replace(each, level=None) if each.window in dropped else each for each in judged]


def as_live(judged: Judged) -> Judged:
    """The judgement for a turn as it is spoken, with no whole session to rank weak checks in."""
    is_enough = has_a_sign(judged.window) or judged.sureness >= _LIVE_CHECK
    return judged if is_enough else replace(judged, level=None)


def has_a_sign(window: Window) -> bool:
    return any(line.may_disclose and shows_preparation(line.plain) for line in window.lines)


def _strengths(window: Window, scores: Scores) -> dict[Line, float]:
    strengths = {}
    for line, (start, end) in zip(window.lines, window.ranges, strict=True):
        if line.may_disclose:
            tokens = [t.probability for t in scores.evidence["risk"] if start <= t.start < end]
            strengths[line] = fmean(sorted(tokens)[-_TELLING_TOKENS:] or [0])
    # A bare "Yeah" tells of a risk only where one is named.
    is_named = names_risk(window.passage.text)
    return {
        n: s for n, s in strengths.items() if is_named or not is_backchannel(n.plain)
    } or strengths
