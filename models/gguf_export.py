"""Converts a SmolLM2 or SmolLM3 checkpoint from safetensors to a quantised GGUF file.

An adapter is folded into the weights, so that it costs no time in use.
"""

import json
import math
import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from models.adapter import Adapter, tuned_tasks
from models.catalog import Quantisation
from models.chat_template import TUNED_TASKS_KEY
from models.checkpoint import StoredTensor, stored_tensors
from models.quantising import kind_for, quantised

# llama.cpp's names for each kind of checkpoint, and for the way that its tokenizer splits text.
# Its own converter calls SmolLM3's "smaug-bpe", which lacks the tokenizer's `ignore_merges`.
_FAMILIES = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "llama-bpe"),
}
# Whole attention heads fit in it, since their rows are reordered together.
_ROWS_AT_ONCE = 2048


@dataclass(frozen=True)
class _Tensor:
    stored: StoredTensor
    name: str
    kind: gguf.GGMLQuantizationType

    @property
    def size(self) -> int:
        return math.prod(gguf.quant_shape_to_byte_shape(self.stored.shape, self.kind))


class GgufExport:
    """Writes the file a tensor at a time: call `begin`, then `advance` until it has that size."""

    def __init__(
        self,
        checkpoint: Path,
        adapter: Path | None,
        target: Path,
        title: str,
        quantisation: Quantisation,
    ) -> None:
        self._checkpoint, self._target, self._quantisation = checkpoint, target, quantisation
        self._title = title
        self._adapter = Adapter(adapter) if adapter else None
        self._config = self._json("config.json")
        self._architecture, self._splitter = _FAMILIES[self._config.get("model_type", "llama")]
        self._waiting = deque(self._tensors())

    def begin(self) -> tuple[int, int]:
        """Keeps the whole tensors of an earlier attempt. Returns the file's size, now and whole."""
        header = self._header()
        total = len(header) + sum(_aligned(tensor.size) for tensor in self._waiting)
        with self._target.open("a+b") as stream:
            written, done = stream.tell(), len(header)
            stream.seek(0)
            if stream.read(done) == header:
                while self._waiting and done + _aligned(self._waiting[0].size) <= written:
                    done += _aligned(self._waiting.popleft().size)
                stream.truncate(done)
            else:
                stream.truncate(0)
                stream.write(header)
        return done, total

    def advance(self) -> int:
        """Appends the next tensor, and returns the file's size."""
        tensor = self._waiting.popleft()
        with self._target.open("ab") as stream:
            for start in range(0, tensor.stored.shape[0], _ROWS_AT_ONCE):
                stream.write(quantised(self._rows(tensor.stored, start), tensor.kind).data)
            stream.write(bytes(_aligned(tensor.size) - tensor.size))
            stream.flush()
            os.fsync(stream.fileno())  # `begin` trusts the file's length, even after a power cut.
            return stream.tell()

    def _tensors(self) -> Iterator[_Tensor]:
        layers = self._config["num_hidden_layers"]
        names = gguf.get_tensor_name_map(self._architecture, layers)
        for stored in stored_tensors(self._checkpoint):
            name = str(names.get_name(stored.name, try_suffixes=(".weight",)))
            yield _Tensor(stored, name, kind_for(name, stored.shape, self._quantisation, layers))

    def _rows(self, stored: StoredTensor, start: int) -> NDArray[np.float32]:
        values = stored.rows(start, _ROWS_AT_ONCE)
        if self._adapter:
            values = self._adapter.applied(stored.name, values, start)
        if stored.name.endswith(("q_proj.weight", "k_proj.weight")):
            return _interleave_rotary_halves(values, self._head_size())
        return values

    def _head_size(self) -> int:
        return int(self._config["hidden_size"] // self._config["num_attention_heads"])

    def _header(self) -> bytes:
        file = self._target.with_name(self._target.name + ".header")
        writer = gguf.GGUFWriter(file, gguf.MODEL_ARCH_NAMES[self._architecture])
        writer.add_name(self._title)
        if tasks := tuned_tasks(self._checkpoint, self._adapter):
            writer.add_string(TUNED_TASKS_KEY, " ".join(tasks))
        self._add_shape(writer)
        self._add_tokenizer(writer)
        for tensor in self._waiting:
            writer.add_tensor_info(
                tensor.name, tensor.stored.shape, np.dtype(np.float32), tensor.size, tensor.kind
            )
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        writer.close()
        header = file.read_bytes()
        file.unlink()
        return header.ljust(_aligned(len(header)), b"\0")

    def _json(self, name: str) -> Any:
        return json.loads((self._checkpoint / name).read_bytes())

    def _add_shape(self, writer: gguf.GGUFWriter) -> None:
        config = self._config
        writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{self._quantisation}"])
        writer.add_vocab_size(config["vocab_size"])
        writer.add_context_length(config["max_position_embeddings"])
        writer.add_embedding_length(config["hidden_size"])
        writer.add_block_count(config["num_hidden_layers"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(config["num_attention_heads"])
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_freq_base(config["rope_theta"])
        writer.add_rope_dimension_count(self._head_size())

    def _add_tokenizer(self, writer: gguf.GGUFWriter) -> None:
        tokenizer = self._json("tokenizer.json")
        added = tokenizer["added_tokens"]
        ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
        tokens = sorted(ids, key=ids.__getitem__)
        types = [gguf.TokenType.NORMAL] * len(tokens)
        for token in added:
            types[token["id"]] = (
                gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
            )
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(self._splitter)
        writer.add_token_list(tokens)
        writer.add_token_types(types)
        special = gguf.SpecialVocab(self._checkpoint, load_merges=True)
        if self._splitter == "llama-bpe":
            special.add_special_token.setdefault("bos", False)  # llama.cpp would assume one.
        special.add_to_gguf(writer)


def _aligned(size: int) -> int:
    return gguf.GGUFWriter.ggml_pad(size, gguf.GGUF_DEFAULT_ALIGNMENT)


def _interleave_rotary_halves(weight: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """Reorders a query or key weight's rows for llama.cpp's rotary embedding.

    Checkpoints rotate a head's two halves against each other; llama.cpp rotates neighbours.
    """
    return (
        weight.reshape(-1, 2, head_size // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
    )
