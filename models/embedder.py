"""Sentence vectors, as the encoder's makers define them. Imported only in the reading process."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from models.network import load_encoder
from models.values import Vectors

_BATCH_SIZE = 16
# The length that the encoder was trained on.
_MOST_TOKENS = 128


class MeanEmbedder:
    """The sentence-transformers library gives the same vectors, and takes 150 MB more to load."""

    def __init__(self, encoder: Path) -> None:
        self._tokenizer, self._model = load_encoder(encoder)

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), self._model.config.hidden_size), np.float32)
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        for start in range(0, len(order), _BATCH_SIZE):
            rows = order[start : start + _BATCH_SIZE]
            batch = self._tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=_MOST_TOKENS,
                return_tensors="pt",
            )
            tokens = self._model(**batch)[0] * batch["attention_mask"].unsqueeze(-1)
            vectors[rows] = torch.nn.functional.normalize(tokens.sum(1)).numpy()
        return vectors
