"""Classifies passages with a tuned encoder. Imported only in the reading process."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file

from models.language import EnglishCheck
from models.network import SPEC_FILE, WEIGHTS_FILE, Network, Spec
from models.values import Evidence, Passage, Scores

_BATCH_SIZE = 16


class TunedClassifier:
    def __init__(self, encoder: Path, weights: Path) -> None:
        self._spec = Spec.model_validate_json((weights / SPEC_FILE).read_bytes())
        self._network = Network(encoder, self._spec).eval().requires_grad_(False)
        self._merge(load_file(weights / WEIGHTS_FILE))
        self._network.narrow_frozen_layers()
        self._is_english = EnglishCheck(self._network.tokenizer.get_vocab())

    def _merge(self, tuned: dict[str, torch.Tensor]) -> None:
        """Fold each low-rank pair into its layer, so that tuning costs no time in use."""
        for name, parameter in self._network.named_parameters():
            if name in tuned:
                parameter.copy_(tuned[name])
            elif f"{name}.up" in tuned:
                parameter.add_(tuned[f"{name}.up"].float() @ tuned[f"{name}.down"].float())

    @torch.inference_mode()
    def classify(self, passages: Sequence[Passage]) -> list[Scores]:
        scores = {}
        for batch in self._network.batches(passages, _BATCH_SIZE):
            logits, evidence = self._network(batch)
            for index, row in enumerate(batch.rows):
                in_text = batch.in_text[index]
                scores[row] = Scores(
                    self._is_english(passages[row].text),
                    {name: self._probabilities(name, logits[name][index]) for name in logits},
                    self._evidence(batch.offsets[index][in_text], evidence[index][in_text]),
                )
        return [scores[row] for row in range(len(passages))]

    def _probabilities(self, name: str, logits: torch.Tensor) -> dict[str, float]:
        head = self._spec.heads[name]
        scaled = logits / head.temperature
        values = scaled.softmax(0) if head.exclusive else scaled.sigmoid()
        return dict(zip(head.labels, values.tolist(), strict=True))

    def _evidence(self, offsets: torch.Tensor, logits: torch.Tensor) -> dict[str, list[Evidence]]:
        spans = offsets.tolist()
        return {
            name: [Evidence(start, end, p) for (start, end), p in zip(spans, column, strict=True)]
            for name, column in zip(self._spec.evidence, logits.sigmoid().T.tolist(), strict=True)
        }
