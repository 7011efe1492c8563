"""Reads a session once with the classifier, and decides what to flag."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.domain.turns import Span, Turn, require_roles
from core.domain.vocabulary import DISTORTIONS, RISK_KINDS, Coverage, Role
from core.reading.detectors.evidence import evidence_runs
from core.reading.detectors.flags import DistortionFlag, Doubt, RiskFlag, Screening, TechniqueFlag
from core.reading.detectors.risk_kinds import LIKELY, present_kinds
from core.reading.passages import PASSAGE_BYTES, PlacedPassage, passages_of
from core.text.english.risk_words import names_risk
from core.text.english.sentences import Range, sentences, whole_sentences
from models.values import Classifier, Scores

# docs/detectors.md says how the thresholds were set.
DISTORTION_THRESHOLD = 0.2
_SECOND_TYPE_THRESHOLD = 0.3
_TECHNIQUE_THRESHOLD = 0.85
_DOUBTFUL_DISTORTION = (0.1, 0.5)
# As a share of the kind's threshold.
_DOUBTFUL_RISK = 0.5
# A stray name or interjection in another language does not make a session "partly analysed".
_FOREIGN_LETTERS_THAT_MATTER = 10


@dataclass(frozen=True)
class _Read:
    placed: PlacedPassage
    scores: Scores

    @property
    def distorted(self) -> float:
        return self.scores.labels["distorted"]["yes"]

    def within(self, found: Range) -> Span:
        span = self.placed.span
        start, end = found
        if span.quote[end - 1] in ",;:" and end - start > 1:
            end -= 1
        return Span(span.turn, span.start + start, span.start + end, span.quote[start:end])


def screen(turns: Sequence[Turn], classifier: Classifier) -> Screening:
    require_roles(turns)
    everything = _classify(list(passages_of(turns)), classifier)
    reads = [read for read in everything if read.scores.english]
    screening = Screening(_coverage([r for r in everything if r.placed.role is not Role.LEFT_OUT]))
    if screening.coverage is Coverage.OTHER_LANGUAGE:
        return screening
    about_client = [read for read in reads if read.placed.role in (Role.CLIENT, Role.RECAP)]
    by_clinician = [read for read in reads if read.placed.role in (Role.THERAPIST, Role.RECAP)]
    _find_distortions(about_client, classifier, screening)
    heard = [read for read in reads if read.placed.role is not Role.THERAPIST]
    _find_risks([*_classify(_sentences_on_risk(heard), classifier), *heard], screening)
    screening.ranking = _ranking(about_client)
    screening.techniques = _techniques(by_clinician)
    screening.skills = _skills([read for read in reads if read.placed.role is Role.THERAPIST])
    screening.risk_questions = [read.placed.span for read in by_clinician if _asks_risk(read)]
    return screening


def distortions_in(thoughts: Sequence[Span], classifier: Classifier) -> list[DistortionFlag]:
    """A flag of the likeliest type for each of these thoughts that reads as distorted.

    Each span must already be known to be one thought of the client's.
    """
    fitting = (span for span in thoughts if len(span.quote.encode()) <= PASSAGE_BYTES)
    reads = _classify([PlacedPassage(span, Role.CLIENT, "") for span in fitting], classifier)
    return [
        _typed(read, read.distorted)[0] for read in reads if read.distorted >= DISTORTION_THRESHOLD
    ]


def _classify(passages: list[PlacedPassage], classifier: Classifier) -> list[_Read]:
    scores = classifier.classify([placed.passage for placed in passages])
    return [_Read(p, _past_lead(s, p.lead)) for p, s in zip(passages, scores, strict=True)]


def _past_lead(scores: Scores, lead: str) -> Scores:
    """The scores with their evidence placed in the passage's own words."""
    if not lead:
        return scores
    shift = len(lead) + 1
    evidence = {
        name: [replace(t, start=t.start - shift, end=t.end - shift) for t in tokens]
        for name, tokens in scores.evidence.items()
    }
    return replace(scores, evidence=evidence)


def _coverage(reads: list[_Read]) -> Coverage:
    letters: Counter[bool] = Counter()
    longest_foreign = 0
    for read in reads:
        size = len(read.placed.span.quote.encode())
        letters[read.scores.english] += size
        if not read.scores.english:
            longest_foreign = max(longest_foreign, size)
    if letters[False] > 9 * letters[True]:
        return Coverage.OTHER_LANGUAGE
    return Coverage.PART if longest_foreign > _FOREIGN_LETTERS_THAT_MATTER else Coverage.WHOLE


def _find_distortions(reads: list[_Read], classifier: Classifier, screening: Screening) -> None:
    low, high = _DOUBTFUL_DISTORTION
    for read in reads:
        if read.distorted < low:
            continue
        flags = tuple(
            flag
            for flag in _distortion_flags(read, classifier)
            if not any(
                flag.type == earlier.type and flag.span.overlaps(earlier.span)
                for earlier in screening.distortions
            )
        )
        if read.distorted >= DISTORTION_THRESHOLD:
            screening.distortions += flags
        if read.distorted < high and flags:
            screening.doubts.append(Doubt(read.placed, distortions=flags))


def _distortion_flags(read: _Read, classifier: Classifier) -> Iterator[DistortionFlag]:
    runs = evidence_runs(read.placed.span.quote, read.scores.evidence["distortion"])
    thoughts = [replace(read.placed, span=read.within(run), lead="") for run in runs]
    # Two thoughts in one passage may differ in type, so each is then read alone.
    typed = _classify(thoughts, classifier) if runs[1:] else [_Read(thoughts[0], read.scores)]
    for place, thought in enumerate(typed):
        if place and thought.distorted < LIKELY:
            continue
        yield from _typed(thought, read.distorted)


def _typed(thought: _Read, distorted: float) -> list[DistortionFlag]:
    labels = thought.scores.labels
    severity = round(sum(int(level) * p for level, p in labels["severity"].items()))
    return [
        DistortionFlag(
            thought.placed.span, kind, severity, round(distorted * labels["types"][kind], 3)
        )
        for kind in _leading(labels["types"], _SECOND_TYPE_THRESHOLD)
    ]


def _leading(probabilities: dict[str, float], threshold: float) -> list[str]:
    """The likeliest label, and any other that reaches the threshold."""
    first, *rest = sorted(probabilities, key=lambda label: -probabilities[label])
    return [first, *(label for label in rest if probabilities[label] >= threshold)]


def _sentences_on_risk(reads: list[_Read]) -> list[PlacedPassage]:
    """Each sentence that names a risk in a longer passage of a recap, to be read alone.

    A note packs an attempt and a denial side by side, and read together they cancel out.
    """
    return [
        replace(read.placed, span=read.within((start, end)))
        for read in reads
        if read.placed.role in (Role.RECAP, Role.LEFT_OUT)
        and (found := sentences(read.placed.span.quote))[1:]
        for start, end in found
        if names_risk(read.placed.span.quote[start:end])
    ]


def _find_risks(reads: list[_Read], screening: Screening) -> None:
    for read in reads:
        labels = read.scores.labels
        current = present_kinds(read.placed.passage, labels)
        past = [kind for kind in RISK_KINDS if labels["past"][kind] >= LIKELY]
        if not current and (
            near := present_kinds(read.placed.passage, labels, share=_DOUBTFUL_RISK)
        ):
            screening.doubts.append(Doubt(read.placed, risk=_risk_flag(read, near[0], past=False)))
        for kinds, is_past in ((current, False), (past, True)):
            for flag in (_risk_flag(read, kind, past=is_past) for kind in kinds):
                same = (s for s in screening.risks if (s.kind, s.past) == (flag.kind, flag.past))
                if not any(flag.span.overlaps(seen.span) for seen in same):
                    screening.risks = [s for s in screening.risks if not _leads_to(s, flag, read)]
                    screening.risks.append(flag)


def _leads_to(earlier: RiskFlag, flag: RiskFlag, read: _Read) -> bool:
    """Whether an earlier flag is only the start of this one's sentence."""
    is_alike = (earlier.kind, earlier.past) == (flag.kind, flag.past)
    return is_alike and read.placed.lead.endswith(earlier.span.quote)


def _risk_flag(read: _Read, kind: str, *, past: bool) -> RiskFlag:
    text = read.placed.span.quote
    runs = evidence_runs(text, read.scores.evidence["risk"])
    # Whole sentences, so that a quote never loses a "not" or a "years ago".
    span = read.within(whole_sentences(text, 0 if read.placed.lead else min(runs)[0], max(runs)[1]))
    span = span if any(map(str.isalnum, span.quote)) else read.placed.span
    return RiskFlag(span, kind, past, past or read.scores.labels["current"][kind] >= LIKELY)


def _asks_risk(read: _Read) -> bool:
    labels = read.scores.labels
    # A note can record a denial only if the question was put.
    denied = read.placed.role is Role.RECAP and labels["denied"]["suicide"] >= LIKELY
    # The record will say that risk was asked about, so the words must plainly be about it.
    named = names_risk(read.placed.span.quote)
    return named and (denied or labels["asks_risk"]["yes"] >= LIKELY)


def _ranking(reads: list[_Read]) -> list[str]:
    def weight(kind: str) -> float:
        return sum(read.distorted * read.scores.labels["types"][kind] for read in reads)

    return sorted(DISTORTIONS, key=weight, reverse=True) if reads else []


def _techniques(reads: list[_Read]) -> list[TechniqueFlag]:
    """The clearest passage for each technique delivered."""
    clearest: dict[str, tuple[float, Span]] = {}
    for read in reads:
        for technique, p in read.scores.labels["technique"].items():
            if technique != "none" and p >= clearest.get(technique, (_TECHNIQUE_THRESHOLD,))[0]:
                clearest[technique] = (p, read.placed.span)
    return [TechniqueFlag(span, technique) for technique, (_, span) in clearest.items()]


def _skills(reads: list[_Read]) -> dict[int, str]:
    votes: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for read in reads:
        for skill, p in read.scores.labels["skill"].items():
            votes[read.placed.span.turn][skill] += p * len(read.placed.span.quote)
    return {turn: max(vote, key=vote.__getitem__) for turn, vote in votes.items()}
