"""Reads a safetensors checkpoint a few rows at a time. numpy's own reader has no bfloat16."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class StoredTensor:
    name: str
    shape: tuple[int, ...]
    kind: gguf.GGMLQuantizationType
    file: Path
    offset: int

    def rows(self, start: int, count: int) -> NDArray[np.float32]:
        count = min(count, self.shape[0] - start)
        row_bytes = math.prod(self.shape[1:]) * gguf.GGML_QUANT_SIZES[self.kind][1]
        data = np.fromfile(
            self.file, np.uint8, count * row_bytes, offset=self.offset + start * row_bytes
        )
        return gguf.dequantize(data, self.kind).reshape(count, *self.shape[1:])


def stored_tensors(checkpoint: Path) -> list[StoredTensor]:
    """The tensors of all the checkpoint's shards, in order of name."""
    index = checkpoint / "model.safetensors.index.json"
    shards = {"model.safetensors"}
    if index.exists():
        shards = set(json.loads(index.read_bytes())["weight_map"].values())
    tensors = (tensor for shard in shards for tensor in _tensors_in(checkpoint / shard))
    return sorted(tensors, key=lambda tensor: tensor.name)


def _tensors_in(shard: Path) -> list[StoredTensor]:
    with shard.open("rb") as stream:
        header = json.loads(stream.read(int.from_bytes(stream.read(8), "little")))
        start = stream.tell()
    header.pop("__metadata__", None)
    return [
        StoredTensor(
            name,
            tuple(about["shape"]),
            gguf.GGMLQuantizationType[about["dtype"]],
            shard,
            start + about["data_offsets"][0],
        )
        for name, about in header.items()
    ]
