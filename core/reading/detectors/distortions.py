"""Finds each distorted thought, and ranks its types from the thought alone and in its passage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.domain.turns import Span
from core.domain.vocabulary import DISTORTIONS, Role
from core.reading.detectors.evidence import evidence_runs
from core.reading.detectors.flags import DistortionFlag
from core.reading.detectors.reads import Read, read_all
from core.reading.listener import are_facts
from core.reading.passages import PASSAGE_BYTES, PlacedPassage
from core.tasks.toolkit import LISTENER, Toolkit
from core.text.english.sentences import whole_sentences
from models.values import Passage

# docs/reference/detectors.md says how these were set.
DISTORTED, _ALSO_DISTORTED = 0.2, 0.5
_SECOND_TYPE = 0.3
_TYPES_OFFERED = 3


@dataclass(frozen=True)
class _Thought:
    span: Span
    sentence: str
    read: Read
    distorted: float


_Typed = tuple[_Thought, dict[str, float]]


def distortions_among(
    reads: Sequence[Read], toolkit: Toolkit
) -> tuple[list[DistortionFlag], list[str]]:
    """The flags for these passages, and all the types in the order in which they show."""
    found = [read for read in reads if read.distorted >= DISTORTED]
    # With nothing distorted, the types are ranked by the passage that comes nearest.
    nearest = found or sorted(reads, key=lambda read: read.distorted)[-1:]
    thoughts = [thought for read in nearest for thought in _thoughts_in(read, toolkit)]
    typed = list(zip(thoughts, _type_odds(thoughts, toolkit), strict=True))
    flags: list[DistortionFlag] = []
    kept = _without_facts(typed, toolkit) if found else []
    for flag in (flag for each in kept for flag in _flags(*each)):
        if not any(flag.type == other.type and flag.span.overlaps(other.span) for other in flags):
            flags.append(flag)

    def weight(kind: str) -> float:
        return sum(thought.distorted * odds[kind] for thought, odds in typed)

    return flags, sorted(DISTORTIONS, key=weight, reverse=True) if reads else []


def distortions_in(spans: Sequence[Span], toolkit: Toolkit) -> list[DistortionFlag]:
    """A flag of the likeliest type for each of these thoughts that reads as distorted.

    Each span must already be known to be one thought of the client's.
    """
    fitting = (span for span in spans if len(span.quote.encode()) <= PASSAGE_BYTES)
    placed = [PlacedPassage(span, Role.CLIENT, "") for span in fitting]
    thoughts = [
        _Thought(read.placed.span, read.placed.span.quote, read, read.distorted)
        for read in read_all(placed, toolkit.classifier("detectors"))
        if read.distorted >= DISTORTED
    ]
    typed = list(zip(thoughts, _type_odds(thoughts, toolkit), strict=True))
    return [_flags(*each)[0] for each in _without_facts(typed, toolkit)]


def _without_facts(typed: Sequence[_Typed], toolkit: Toolkit) -> list[_Typed]:
    """A loss or a danger is no distortion, however absolute it sounds."""
    facts = are_facts([thought.sentence for thought, _ in typed], toolkit.classifier(LISTENER))
    return [each for each, is_fact in zip(typed, facts, strict=True) if not is_fact]


def _thoughts_in(read: Read, toolkit: Toolkit) -> Iterator[_Thought]:
    text = read.placed.span.quote
    runs = evidence_runs(text, read.scores.evidence["distortion"])
    if not runs[1:]:
        start, end = whole_sentences(text, *runs[0])
        yield _Thought(read.within(runs[0]), text[start:end], read, read.distorted)
        return
    # Two thoughts in one passage may differ in type, so each is then read alone.
    parts = [replace(read.placed, span=read.within(run), lead="") for run in runs]
    for place, part in enumerate(read_all(parts, toolkit.classifier("detectors"))):
        if not place or part.distorted >= _ALSO_DISTORTED:
            yield _Thought(part.placed.span, part.placed.span.quote, part, read.distorted)


def _type_odds(thoughts: Sequence[_Thought], toolkit: Toolkit) -> list[dict[str, float]]:
    scores = toolkit.classifier("thoughts").classify([Passage("", t.sentence) for t in thoughts])
    in_passage = (thought.read.scores.labels["types"] for thought in thoughts)
    return [
        {kind: (p + other[kind]) / 2 for kind, p in alone.labels["types"].items()}
        for alone, other in zip(scores, in_passage, strict=True)
    ]


def _flags(thought: _Thought, odds: dict[str, float]) -> list[DistortionFlag]:
    """A flag of the likeliest type, and one for any other type that is likely too."""
    levels = thought.read.scores.labels["severity"]
    severity = round(sum(int(level) * p for level, p in levels.items()))
    likeliest = sorted(odds, key=lambda kind: -odds[kind])[:_TYPES_OFFERED]
    return [
        DistortionFlag(
            thought.span,
            kind,
            severity,
            round(thought.distorted * odds[kind], 3),
            tuple(other for other in likeliest if other != kind),
        )
        for kind in likeliest
        if kind == likeliest[0] or odds[kind] >= _SECOND_TYPE
    ]
