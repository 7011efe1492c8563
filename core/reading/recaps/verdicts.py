"""Asks the recap classifier about stretches of a recap, however long each is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from core.detectors.passages import Range, windows
from models.values import Classifier, Evidence, Passage, Scores

_CONTEXT_BYTES = 72


@dataclass(frozen=True)
class Verdict:
    """`tokens` is by the name of a mark, and its positions are in the whole recap."""

    english: bool
    labels: dict[str, dict[str, float]]
    tokens: dict[str, list[Evidence]]


def context_from(before: str) -> str:
    """What the classifier is shown of the words before a sentence."""
    tail = " ".join(before[-4 * _CONTEXT_BYTES :].split()).encode()[-_CONTEXT_BYTES:]
    return tail.decode(errors="ignore") or "start"


def verdicts_on(text: str, stretches: Sequence[Range], classifier: Classifier) -> list[Verdict]:
    parts = [list(windows(text, *stretch)) for stretch in stretches]
    passages = [
        Passage(context_from(text[max(start - 4 * _CONTEXT_BYTES, 0) : start]), text[start:end])
        for each in parts
        for start, end in each
    ]
    answers = iter(classifier.classify(passages))
    return [_joined(each, [next(answers) for _ in each]) for each in parts]


def _joined(parts: Sequence[Range], scores: Sequence[Scores]) -> Verdict:
    """Where two windows overlap, each is believed for the half nearer its own middle."""
    seams = [(end + start) // 2 for (_, end), (start, _) in pairwise(parts)]
    tokens: dict[str, list[Evidence]] = defaultdict(list)
    for (offset, _), read, low, high in zip(
        parts, scores, [0, *seams], [*seams, parts[-1][1]], strict=True
    ):
        for name, evidence in read.evidence.items():
            tokens[name] += [
                Evidence(token.start + offset, token.end + offset, token.probability)
                for token in evidence
                if low <= token.start + offset < high
            ]
    labels = {
        head: {label: fmean(read.labels[head][label] for read in scores) for label in odds}
        for head, odds in scores[0].labels.items()
    }
    return Verdict(any(read.english for read in scores), labels, tokens)
