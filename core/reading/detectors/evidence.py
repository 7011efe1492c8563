"""Finds the words that carry a label, from the classifier's score for each token."""

import re
from collections.abc import Sequence

from core.text.english.sentences import Range
from models.values import Evidence

_SHARE_OF_PEAK = 0.5
_WIDEST_GAP = 3
_SHORTEST_RUN = 3
_REACH = 4
_CLAUSE_ENDS = '.,;:?!"”'


def evidence_runs(text: str, tokens: Sequence[Evidence]) -> list[Range]:
    """The runs of whole words that carry a label, strongest first.

    The whole text is given if no run stands out.
    """
    words = [word.span() for word in re.finditer(r"\S+", text)]
    strengths = [
        _mean([token.probability for token in tokens if start <= token.start < end])
        for start, end in words
    ]
    runs: list[list[int]] = []
    for index, strength in enumerate(strengths):
        if strength < _SHARE_OF_PEAK * max(strengths):
            continue
        if runs and index - runs[-1][-1] <= _WIDEST_GAP:
            runs[-1].append(index)
        else:
            runs.append([index])
    runs = [run for run in runs if len(run) >= _SHORTEST_RUN]
    runs.sort(key=lambda run: -sum(strengths[index] for index in run))
    last = len(words) - 1
    ends = {-1, last, *(n for n, (_, end) in enumerate(words) if text[end - 1] in _CLAUSE_ENDS)}
    # A run that stops just short of the edge of its clause is taken to that edge.
    starts = [
        next((n + 1 for n in range(r[0] - 1, r[0] - _REACH, -1) if n in ends), r[0]) for r in runs
    ]
    stops = [next((n for n in range(r[-1], r[-1] + _REACH + 2) if n in ends), r[-1]) for r in runs]
    found = [(words[start][0], words[stop][1]) for start, stop in zip(starts, stops, strict=True)]
    return list(dict.fromkeys(found)) or [(0, len(text))]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 0
