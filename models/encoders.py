"""Everything that the reading process does. Each model loads when it is first needed."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tqdm import tqdm

from models.classifier import TunedClassifier
from models.network import load_encoder
from models.values import Embedder, Passage, Scores, Vectors

# The progress bar's default lock is a named semaphore, which a killed process would leave behind.
tqdm.set_lock(threading.RLock())
_encoder = cache(load_encoder)


@cache
def _classifier(encoder: Path, weights: Path) -> TunedClassifier:
    return TunedClassifier(_encoder(encoder), weights)


@cache
def _embedder(encoder: Path) -> Embedder:
    # The library takes seconds to import, which a command that only classifies need not spend.
    from models.embedder import SentenceEmbedder

    return SentenceEmbedder(encoder)


class Encoders:
    def classify(self, passages: Sequence[Passage], encoder: Path, weights: Path) -> list[Scores]:
        return _classifier(encoder, weights).classify(passages)

    def embed(self, texts: Sequence[str], encoder: Path) -> Vectors:
        return _embedder(encoder).embed(texts)
