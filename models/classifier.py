"""Classifies passages with a tuned encoder. Imported only in the reading process."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from models.language import EnglishCheck
from models.network import SPEC_FILE, WEIGHTS_FILE, Encoder, Network, Spec, dequantised
from models.values import Evidence, Passage, Scores

_BATCH_SIZE = 16
_HALVES = ("down", "up")


class TunedClassifier:
    """Heads and low-rank adapters over an encoder, which other classifiers may share."""

    def __init__(self, encoder: Encoder, weights: Path) -> None:
        self._spec = Spec.model_validate_json((weights / SPEC_FILE).read_bytes())
        self._network = Network(encoder, self._spec).eval().requires_grad_(False)
        self._network.narrow_frozen_layers()
        tuned = dequantised(load_file(weights / WEIGHTS_FILE))
        self._network.load_state_dict(tuned, strict=False)
        self._adapters = {
            layer: [tuned[f"{name}.weight.{half}"].to(layer.weight.dtype).T for half in _HALVES]
            for name, layer in self._network.named_modules()
            if isinstance(layer, torch.nn.Linear) and f"{name}.weight.up" in tuned
        }
        self._is_english = EnglishCheck(self._network.tokenizer.get_vocab())

    def _adapted(self) -> ExitStack:
        """Applies the adapters until it is closed. Folding them in would take a whole encoder."""
        hooks = ExitStack()
        for layer in self._adapters:
            hooks.enter_context(layer.register_forward_hook(self._adapt))
        return hooks

    def _adapt(self, layer: Any, given: tuple[torch.Tensor], output: torch.Tensor) -> None:
        down, up = self._adapters[layer]
        output.flatten(0, -2).addmm_(given[0].flatten(0, -2).to(down.dtype) @ down, up)

    @torch.inference_mode()
    def classify(self, passages: Sequence[Passage]) -> list[Scores]:
        scores = {}
        for batch in self._network.batches(passages, _BATCH_SIZE):
            with self._adapted():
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
