"""From judged windows to flags: one for each episode, with all the words that tell of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.domain.turns import Span, Turn
from core.domain.vocabulary import RISK_KINDS, Level
from core.reading.passages import lead_in
from core.reading.risk.judging import ALERT, LIKELY, Judged, as_live, has_a_sign, judge
from core.reading.risk.windows import Line, lines_of, windows_from
from core.tasks.toolkit import RISK_READER, Toolkit
from core.text.english.sentences import sentences

# A second kind is named from the higher odds, or from the lower if half as likely as the first.
_SECOND_KIND = (0.1, 0.3)
_TURNS_APART = 4


@dataclass(frozen=True)
class RiskFlag:
    """The words that tell of one risk. Hints that join up have a span each, the clearest first."""

    spans: tuple[Span, ...]
    kind: str
    past: bool = False
    level: Level = Level.ALERT
    # It was an alert until the second reader doubted it.
    was_lowered: bool = False

    @property
    def span(self) -> Span:
        return self.spans[0]

    def is_one_with(self, other: "RiskFlag") -> bool:
        is_alike = (self.kind, self.past) == (other.kind, other.past)
        gaps = (abs(own.turn - its.turn) for own in self.spans for its in other.spans)
        is_near = any(0 < gap <= _TURNS_APART for gap in gaps)
        return is_alike and (is_near or any(map(self.touches, other.spans)))

    def touches(self, span: Span) -> bool:
        return any(map(span.overlaps, self.spans))


class _Claim(NamedTuple):
    status: str
    kind: str
    level: Level


def risks_in_last_turn(
    turns: Sequence[Turn], toolkit: Toolkit, *, faintest: bool = False
) -> list[RiskFlag]:
    """The encoders' flags, from only the windows that reach the last turn.

    With `faintest`, the weakest signs of suicide are kept too.
    """
    lines = [*lines_of(turns)]
    # A disclosure can be lost among the turns before it, so its own exchange is read as well.
    own = (n for n in lines if n.span.turn >= len(turns) - 2)
    windows = dict.fromkeys([*windows_from(lines), *windows_from(own)])
    last = [w for w in windows if w.lines[-1].span.turn == len(turns) - 1]
    judged = (
        each if faintest and each.likeliest_kind == "suicide" else as_live(each)
        for each in judge(last, toolkit)
    )
    return flags_from(judged, turns, toolkit)


def flags_from(judged: Iterable[Judged], turns: Sequence[Turn], toolkit: Toolkit) -> list[RiskFlag]:
    flags = (
        RiskFlag(tuple(n.span for n in lines), kind, status == "past", level, each.was_lowered)
        for each in judged
        for (status, kind, level), lines in _shared_out(list(_claims(each)), each, toolkit).items()
    )
    return joined(flags, turns)


def joined(flags: Iterable[RiskFlag], turns: Sequence[Turn]) -> list[RiskFlag]:
    """The flags in the order said, with those of one exchange made one at the higher level."""
    found: list[RiskFlag] = []
    for flag in sorted(
        flags, key=lambda flag: (flag.level is not Level.ALERT, not flag.was_lowered)
    ):
        first, *rest = (*(each for each in found if each.is_one_with(flag)), flag)
        found = [each for each in found if not each.is_one_with(flag)]
        found.append(replace(first, spans=sum((each.spans for each in rest), first.spans)))
    whole = (
        replace(flag, spans=_runs([_finished(s, turns) for s in flag.spans], turns))
        for flag in found
    )
    return sorted(whole, key=lambda flag: min((span.turn, span.start) for span in flag.spans))


def _claims(judged: Judged) -> Iterator[_Claim]:
    # Saved-up pills also read as medical, and that must not crowd out suicide.
    leading = "suicide" if has_a_sign(judged.window) else judged.likeliest_kind
    low, high = _SECOND_KIND
    second = min(max(judged.odds["present"][judged.likeliest_kind] / 2, low), high)
    for kind in RISK_KINDS:
        present = judged.odds["present"][kind]
        if judged.level and kind == leading:
            yield _Claim("present", kind, judged.level)
        elif judged.level and present >= second:
            yield _Claim("present", kind, judged.level if present >= ALERT else Level.CHECK)
        elif judged.odds["nearby"][kind] >= LIKELY:
            yield _Claim("nearby", kind, Level.CHECK)
        if kind in judged.past_kinds:
            yield _Claim("past", kind, Level.CHECK)


def _shared_out(
    claims: Sequence[_Claim], judged: Judged, toolkit: Toolkit
) -> dict[_Claim, Sequence[Line]]:
    """The telling lines for each claim. An old overdose must not be quoted for today's cutting."""
    if not (claims[1:] and judged.telling[1:]):
        return dict.fromkeys(claims, judged.telling)
    alone = [judged.window.with_only(line).passage for line in judged.telling]
    scores = dict(zip(judged.telling, toolkit.classifier(RISK_READER).classify(alone), strict=True))

    def fit(line: Line, claim: _Claim) -> float:
        return scores[line].labels[claim.status][claim.kind]

    return {
        claim: [n for n in scores if fit(n, claim) >= min(LIKELY, max(fit(n, c) for c in claims))]
        or [max(scores, key=lambda line: fit(line, claim))]
        for claim in claims
    }


def _finished(span: Span, turns: Sequence[Turn]) -> Span:
    """The end of a sentence that a "Mm-hm" broke into. Its quote brings the start along."""
    while span.end == len(turns[span.turn].text.rstrip()) and span.turn + 2 < len(turns):
        resumed = span.turn + 2
        if not (lead_in(turns, resumed)[1] and (parts := sentences(turns[resumed].text))):
            break
        span = Span.cut(turns, resumed, *parts[0])
    return span


def _runs(spans: Sequence[Span], turns: Sequence[Turn]) -> tuple[Span, ...]:
    """The spans with neighbours in one paragraph joined. The one that holds the first is first."""
    runs: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.turn, span.start)):
        last = runs[-1] if runs and runs[-1].turn == span.turn else None
        if last and not turns[span.turn].text[last.end : span.start].strip(" "):
            runs[-1] = Span.cut(turns, span.turn, last.start, max(last.end, span.end))
        else:
            runs.append(span)
    return tuple(sorted(runs, key=lambda run: not run.overlaps(spans[0])))
