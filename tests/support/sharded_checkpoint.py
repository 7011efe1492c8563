"""A small SmolLM3 checkpoint, in two bfloat16 shards, with random weights."""

import json

import gguf
import numpy as np

from tests.support.tiny_gguf import CONTROL, TEMPLATE

WIDTH, LAYERS, HEADS = 256, 8, 4


def write_sharded_checkpoint(folder):
    """Returns the weights, each of which bfloat16 holds exactly."""
    plain = [*gguf.vocab.bytes_to_unicode().values(), "ĠĠ"]
    added = [
        {"id": len(plain) + index, "content": token, "special": token in CONTROL}
        for index, token in enumerate([*CONTROL, "<think>", "</think>"])
    ]
    shapes = {"model.embed_tokens": (len(plain) + len(added), WIDTH), "model.norm": (WIDTH,)}
    for layer in (f"model.layers.{number}" for number in range(LAYERS)):
        shapes |= {f"{layer}.{at}_layernorm": (WIDTH,) for at in ("input", "post_attention")}
        shapes |= {f"{layer}.self_attn.{part}_proj": (WIDTH, WIDTH) for part in "qo"}
        shapes |= {f"{layer}.self_attn.{part}_proj": (WIDTH // 2, WIDTH) for part in "kv"}
        shapes |= {f"{layer}.mlp.{part}_proj": (WIDTH, WIDTH) for part in ("gate", "up", "down")}
    random = np.random.default_rng(0)
    weights = {
        f"{name}.weight": random.integers(-99, 100, shape).astype(np.float32) / 1024
        for name, shape in shapes.items()
    }
    shards = {name: f"model-{index % 2}.safetensors" for index, name in enumerate(weights)}
    folder.mkdir(parents=True)
    for shard in set(shards.values()):
        _write_shard(folder / shard, {n: w for n, w in weights.items() if shards[n] == shard})
    documents = {
        "model.safetensors.index": {"weight_map": shards},
        "tokenizer": {
            "added_tokens": added,
            "model": {"vocab": {token: i for i, token in enumerate(plain)}, "merges": ["Ġ Ġ"]},
        },
        "tokenizer_config": {"eos_token": "<|im_end|>"},
        "config": {
            "model_type": "smollm3",
            "bos_token_id": len(plain),
            "vocab_size": len(plain) + len(added),
            "max_position_embeddings": 4096,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "num_key_value_heads": HEADS // 2,
            "rms_norm_eps": 1e-6,
            "rope_theta": 5e6,
        },
    }
    for name, document in documents.items():
        (folder / f"{name}.json").write_text(json.dumps(document))
    (folder / "chat_template.jinja").write_text(TEMPLATE)
    return weights


def _write_shard(file, weights):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, weight in weights.items():
        start = len(data)
        data += gguf.quantize(weight, gguf.GGMLQuantizationType.BF16).tobytes()
        header[name] = {"dtype": "BF16", "shape": weight.shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header).encode()
    file.write_bytes(len(text).to_bytes(8, "little") + text + data)
