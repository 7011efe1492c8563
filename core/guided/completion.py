"""How surely a reply meets a stage's criterion: similarity and entailment, calibrated together."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

import assets
from core.guided.protocols import CRITERIA
from models.values import Classifier, Embedder, Passage

COMPLETE = 0.8
CALIBRATION_FILE = "completion.json"


def criterion_context(criterion: str) -> str:
    return f"The client {CRITERIA[criterion]}."


def features(
    pairs: Sequence[tuple[str, str]], classifier: Classifier, embedder: Embedder
) -> NDArray[np.float64]:
    """A row for each (criterion, reply): a constant, the cosine, and the log odds of entailment."""
    passages = [Passage(criterion_context(criterion), reply) for criterion, reply in pairs]
    vectors = embedder.embed([text for p in passages for text in (p.context, p.text)])
    entailed = np.clip(
        [s.labels["meets"]["yes"] for s in classifier.classify(passages)], 1e-4, 1 - 1e-4
    )
    cosines = (vectors[0::2] * vectors[1::2]).sum(1)
    return np.column_stack([np.ones(len(pairs)), cosines, np.log(entailed / (1 - entailed))])


def completion(
    criterion: str, parts: Sequence[str], classifier: Classifier, embedder: Embedder
) -> float:
    """The probability that a reply meets the criterion, judged by the best of its parts."""
    odds = features([(criterion, part) for part in parts], classifier, embedder) @ _weights()
    return round(float(1 / (1 + np.exp(-odds.max()))), 3)


@cache
def _weights() -> list[float]:
    weights: list[float] = json.loads(
        assets.path("weights", "dialogue", CALIBRATION_FILE).read_bytes()
    )
    return weights
