"""Asks the recap classifier about stretches of a recap, however long each is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from core.reading.passages import windows
from core.text.english.sentences import Range
from models.values import Classifier, Evidence, Passage, Scores

_CONTEXT_BYTES = 72
# A sentence is read as one of these only if some kind of risk is at least this likely. An act,
# such as counting tablets, often names no risk, so "danger" needs no such support.
_LEAST_RISK = {"ideation": 0.3, "past_risk": 0.1}
_UNSUPPORTED, _WITH_A_TECHNIQUE = 0.01, 5.0
_LIKELY = 0.5


@dataclass(frozen=True)
class Verdict:
    """What the recap classifier says of one stretch of a recap.

    `tokens` is by the name of a mark, and its positions are in the whole recap.
    """

    english: bool
    labels: dict[str, dict[str, float]]
    tokens: dict[str, list[Evidence]]


def kinds_in(verdict: Verdict) -> dict[str, float]:
    """The weight of each kind of sentence, reconciled with the heads for risk and technique."""
    risk, work = (max(verdict.labels[head].values()) for head in ("risk", "delivered"))
    pulls = {kind: _UNSUPPORTED for kind, least in _LEAST_RISK.items() if risk < least}
    if work >= _LIKELY:
        pulls |= dict.fromkeys(("intervention", "result"), _WITH_A_TECHNIQUE)
    return {kind: p * pulls.get(kind, 1) for kind, p in verdict.labels["kind"].items()}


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
    """One verdict from the scores of a stretch's windows.

    Where two windows overlap, each is believed for the half nearer its own middle.
    """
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
