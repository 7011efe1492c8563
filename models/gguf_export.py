"""Converts a SmolLM2-style Llama checkpoint from safetensors to a Q8_0 GGUF file.

An adapter is folded into the weights, so that it costs no time in use.
"""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from numpy.typing import NDArray

from models.adapter import TASKS_FILE, Adapter
from models.chat_template import TUNED_TASKS_KEY

_Q8_0 = gguf.GGMLQuantizationType.Q8_0


class GgufExport:
    def __init__(self, checkpoint: Path, adapter: Path | None = None) -> None:
        self._checkpoint = checkpoint
        self._adapter = Adapter(adapter) if adapter else None
        self._config = self._json("config.json")

    def write(self, target: Path, title: str) -> None:
        writer = gguf.GGUFWriter(target, "llama")
        writer.add_name(title)
        if tasks := self._tasks():
            writer.add_string(TUNED_TASKS_KEY, " ".join(tasks))
        self._add_shape(writer)
        self._add_tokenizer(writer)
        self._add_tensors(writer)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()

    def _tasks(self) -> list[str]:
        if self._adapter:
            return self._adapter.tasks
        file = self._checkpoint / TASKS_FILE
        return file.read_text(encoding="utf-8").split() if file.exists() else []

    def _json(self, name: str) -> Any:
        return json.loads((self._checkpoint / name).read_bytes())

    def _add_shape(self, writer: gguf.GGUFWriter) -> None:
        config = self._config
        writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
        writer.add_vocab_size(config["vocab_size"])
        writer.add_context_length(config["max_position_embeddings"])
        writer.add_embedding_length(config["hidden_size"])
        writer.add_block_count(config["num_hidden_layers"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(config["num_attention_heads"])
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_freq_base(config["rope_theta"])
        writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])

    def _add_tokenizer(self, writer: gguf.GGUFWriter) -> None:
        tokenizer = self._json("tokenizer.json")
        added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        ids = tokenizer["model"]["vocab"] | added
        tokens = sorted(ids, key=ids.__getitem__)
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre("smollm")
        writer.add_token_list(tokens)
        writer.add_token_types(
            [gguf.TokenType.CONTROL if t in added else gguf.TokenType.NORMAL for t in tokens]
        )
        gguf.SpecialVocab(self._checkpoint, load_merges=True).add_to_gguf(writer)

    def _add_tensors(self, writer: gguf.GGUFWriter) -> None:
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, self._config["num_hidden_layers"])
        stored = safetensors.deserialize((self._checkpoint / "model.safetensors").read_bytes())
        for name, tensor in sorted(stored, key=lambda item: item[0]):
            values = gguf.dequantize(
                np.frombuffer(tensor["data"], np.uint8), gguf.GGMLQuantizationType[tensor["dtype"]]
            ).reshape(tensor["shape"])
            if self._adapter:
                values = self._adapter.applied(name, values)
            if name.endswith("q_proj.weight"):
                values = _interleave_rotary_halves(values, self._config["num_attention_heads"])
            elif name.endswith("k_proj.weight"):
                values = _interleave_rotary_halves(values, self._config["num_key_value_heads"])
            gguf_name = str(names.get_name(name, try_suffixes=(".weight",)))
            if values.ndim == 1:
                writer.add_tensor(gguf_name, values)
            else:
                writer.add_tensor(gguf_name, gguf.quantize(values, _Q8_0), raw_dtype=_Q8_0)


def _interleave_rotary_halves(weight: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Reorders a query or key weight's rows for llama.cpp's rotary embedding.

    Checkpoints rotate a head's two halves against each other; llama.cpp rotates neighbours.
    """
    rows, columns = weight.shape
    return weight.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, -1)
