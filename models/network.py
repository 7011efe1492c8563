"""The classifier's network: a sentence encoder under small heads. Shared by use and training."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
from pydantic import BaseModel
from transformers import AutoModel, AutoTokenizer

from models.errors import ModelError
from models.values import Passage

SPEC_FILE = "heads.json"
WEIGHTS_FILE = "weights.safetensors"
MAX_TOKENS = 512
_SCALE = ".scale"


class Head(BaseModel):
    """The labels and calibration of one of the classifier's outputs.

    An exclusive head picks one label; any other head judges each label alone.
    """

    labels: list[str]
    exclusive: bool
    temperature: float = 1.0


class Spec(BaseModel):
    heads: dict[str, Head]
    evidence: list[str]
    # The heads read the tokens with the most evidence, so that one line in a long text is not lost.
    focused: bool = False


@dataclass(frozen=True)
class Batch:
    rows: list[int]
    token_ids: torch.Tensor
    attention: torch.Tensor
    in_context: torch.Tensor
    in_text: torch.Tensor
    offsets: torch.Tensor


class Encoder(NamedTuple):
    tokenizer: Any
    model: Any


def load_encoder(folder: Path) -> Encoder:
    return Encoder(
        AutoTokenizer.from_pretrained(folder, local_files_only=True),
        AutoModel.from_pretrained(folder, local_files_only=True),
    )


class Network(torch.nn.Module):
    def __init__(self, encoder: Encoder, spec: Spec) -> None:
        super().__init__()
        self.spec = spec
        self.tokenizer, self.encoder = encoder
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict(
            {name: torch.nn.Linear(width, len(head.labels)) for name, head in spec.heads.items()}
        )
        self.evidence = torch.nn.Linear(width, len(spec.evidence))
        # Added to each token of the context, which a short text would otherwise drown in.
        self.context_mark = torch.nn.Parameter(torch.zeros(width))

    def forward(self, batch: Batch) -> tuple[dict[str, torch.Tensor], torch.Tensor]:
        """Logits for each head, and evidence logits for each token."""
        words = self.encoder.get_input_embeddings()(batch.token_ids)
        marked = words + batch.in_context.unsqueeze(-1) * self.context_mark
        with torch.autocast("cpu", torch.bfloat16, enabled=_has_fast_bfloat16()):
            tokens = self.encoder(inputs_embeds=marked, attention_mask=batch.attention)[0].float()
        # The encoder was trained for cosines, and its raw outputs are too small for a fresh head.
        tokens = torch.nn.functional.layer_norm(tokens, tokens.shape[-1:])
        evidence = self.evidence(tokens)
        weights = batch.in_text.unsqueeze(-1).float()
        if self.spec.focused:
            weights = weights * evidence.sigmoid().sum(-1, keepdim=True)
        # With next to no evidence this shrinks to nothing, and the heads give their base rates.
        pooled = (tokens * weights).sum(1) / (weights.sum(1) + self.spec.focused).clamp(min=1)
        return {name: head(pooled) for name, head in self.heads.items()}, evidence

    def narrow_frozen_layers(self) -> None:
        """Converts the frozen linear layers to bfloat16, if the processor is fast at it.

        Every pass would otherwise convert them again.
        """
        for layer in self.encoder.modules():
            frozen = isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad
            if frozen and _has_fast_bfloat16():
                layer.bfloat16()

    def batches(self, passages: Sequence[Passage], size: int) -> Iterator[Batch]:
        """Tokenises the passages in batches of like length, so that little time goes on padding."""
        encoded = self.tokenizer(
            [passage.context for passage in passages],
            [passage.text for passage in passages],
            return_offsets_mapping=True,
            split_special_tokens=True,
        ).encodings
        order = sorted(range(len(passages)), key=lambda row: len(encoded[row]))
        if len(encoded[order[-1]]) > MAX_TOKENS:
            raise ModelError("A passage is too long for the reading model.")
        for start in range(0, len(order), size):
            rows = order[start : start + size]
            group = [encoded[row] for row in rows]
            for encoding in group:
                encoding.pad(len(group[-1]), pad_id=self.tokenizer.pad_token_id)
            yield Batch(
                rows,
                torch.tensor([e.ids for e in group]),
                torch.tensor([e.attention_mask for e in group]),
                torch.tensor([[part == 0 for part in e.sequence_ids] for e in group]),
                torch.tensor([[part == 1 for part in e.sequence_ids] for e in group]),
                torch.tensor([e.offsets for e in group]),
            )


def quantised(weights: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """The weights for their file: adapters in one byte each, with a scale for each rank."""
    small = {}
    for name, value in weights.items():
        if name.endswith((".down", ".up")):
            scale = value.float().abs().amax(int(name.endswith(".down")), keepdim=True) / 127
            small[name] = (value / scale.clamp(min=1e-12)).round().to(torch.int8)
            small[name + _SCALE] = scale
        else:
            small[name] = value.half()
    return small


def dequantised(stored: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    names = (name for name in stored if not name.endswith(_SCALE))
    return {name: stored[name].float() * stored.get(name + _SCALE, 1) for name in names}


def _has_fast_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())
