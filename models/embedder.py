"""Sentence vectors, from sentence-transformers. Imported only in the reading process."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

from models.values import Vectors

_BATCH_SIZE = 16


class SentenceEmbedder:
    def __init__(self, encoder: Path) -> None:
        self._model = SentenceTransformer(str(encoder), device="cpu", local_files_only=True)

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = self._model.encode(
            list(texts), batch_size=_BATCH_SIZE, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, np.float32)
