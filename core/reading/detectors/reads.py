"""Passages with the detectors' scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.domain.turns import Span
from core.reading.passages import PlacedPassage
from core.text.english.sentences import Range
from models.values import Classifier, Scores


@dataclass(frozen=True)
class Read:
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


def read_all(passages: Sequence[PlacedPassage], classifier: Classifier) -> list[Read]:
    scores = classifier.classify([placed.passage for placed in passages])
    return [Read(p, _past_lead(s, p.lead)) for p, s in zip(passages, scores, strict=True)]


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
