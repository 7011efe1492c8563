"""Reads a model's shape from the head of its GGUF. `GGUFReader` would parse the vocabulary too."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from gguf import GGUFValueType

# The `struct` format of each of GGUF's types of value, by its number. Text and lists have none.
_FORMATS = "BbHhIif?--Qqd"
# A key and a value, at half precision.
_CACHE_BYTES_PER_DIMENSION = 2 * 2


@dataclass(frozen=True)
class Shape:
    blocks: int
    # What one block keeps of each token in the context.
    cache_bytes_per_token: int


def shape_of(file: Path) -> Shape:
    with file.open("rb") as stream:
        try:
            sizes = dict(_sizes(stream))
        except (struct.error, IndexError, OverflowError, MemoryError) as error:
            raise ValueError("The GGUF's metadata is damaged.") from error
    if "block_count" not in sizes:
        raise ValueError("The file gives no layer count.")
    heads = sizes.get("attention.head_count") or 1
    head_size = sizes.get("attention.key_length", sizes.get("embedding_length", 0) // heads)
    cached_heads = sizes.get("attention.head_count_kv", heads)
    return Shape(sizes["block_count"], cached_heads * head_size * _CACHE_BYTES_PER_DIMENSION)


def _sizes(stream: BinaryIO) -> Iterator[tuple[str, int]]:
    """The whole numbers in the metadata, each by its key less the architecture's name.

    It stops at the vocabulary, which writers put after the shape.
    """
    magic, _version, _tensors, keys = _unpack(stream, "4sIQQ")
    has_shape = False
    for _ in range(keys if magic == b"GGUF" else 0):
        group, _dot, name = _value(stream, GGUFValueType.STRING).decode().partition(".")
        if has_shape and group == "tokenizer":
            return
        has_shape = has_shape or name == "block_count"
        value = _value(stream, *_unpack(stream, "I"))
        # A size may be given for each block.
        size = max(value, default=None) if isinstance(value, list) else value
        if isinstance(size, int):
            yield name, size


def _value(stream: BinaryIO, kind: int) -> Any:
    if kind == GGUFValueType.STRING:
        return _unpack(stream, f"{_unpack(stream, 'Q')[0]}s")[0]
    if kind == GGUFValueType.ARRAY:
        item_kind, length = _unpack(stream, "IQ")
        return [_value(stream, item_kind) for _ in range(length)]
    return _unpack(stream, _FORMATS[kind])[0]


def _unpack(stream: BinaryIO, fields: str) -> tuple[Any, ...]:
    layout = struct.Struct(f"<{fields}")
    return layout.unpack(stream.read(layout.size))
