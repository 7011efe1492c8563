"""A toolkit that reads no passage twice, for work that goes over the same text again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.tasks.toolkit import Toolkit
from models.values import Classifier, Embedder, Passage, Scores, Vectors, Writer


@dataclass
class _Classifier:
    inner: Classifier
    seen: dict[Passage, Scores] = field(default_factory=dict)

    def classify(self, passages: Sequence[Passage]) -> list[Scores]:
        new = [passage for passage in passages if passage not in self.seen]
        self.seen.update(zip(new, self.inner.classify(new), strict=True))
        return [self.seen[passage] for passage in passages]


class CachedToolkit:
    """A toolkit that remembers another's scores and embeddings.

    What it remembers stays in memory, and goes with it.
    """

    def __init__(self, inner: Toolkit) -> None:
        self._inner = inner
        self._classifiers: dict[str, _Classifier] = {}
        self._vectors: dict[str, Vectors] = {}

    def classifier(self, name: str) -> Classifier:
        return self._classifiers.setdefault(name, _Classifier(self._inner.classifier(name)))

    def embedder(self) -> Embedder:
        return self

    def embed(self, texts: Sequence[str]) -> Vectors:
        new = [text for text in texts if text not in self._vectors]
        self._vectors.update(zip(new, self._inner.embedder().embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts], np.float32)

    def writer(self) -> Writer | None:
        return self._inner.writer()

    def writer_for(self, task: str) -> Writer | None:
        return self._inner.writer_for(task)
