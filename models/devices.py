"""Finds the GPU that this build of llama.cpp can use. Imported only in the wording process."""

import struct
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from gguf import GGUFValueType

from models import ggml

# ggml's kinds of device: a graphics card, and graphics built into the processor.
_CARD, _INTEGRATED = 1, 2
# The `struct` format of each of GGUF's types of value, by its number. Text and lists have none.
_FORMATS = "BbHhIif?--Qqd"
# For the context, the working buffers and whatever else is on the screen.
_RESERVE_BYTES, _GROWTH = 600 * 2**20, 1.15


@dataclass(frozen=True)
class Gpu:
    name: str
    free_bytes: int
    is_card: bool = True


def best_gpu() -> Gpu | None:
    """llama.cpp ignores integrated graphics beside a card, however much memory they report."""
    return max(_gpus(), key=lambda gpu: (gpu.is_card, gpu.free_bytes), default=None)


def layers_that_fit(file: Path, gpu: Gpu) -> tuple[int, int]:
    """How many of the model's layers fit in the GPU's free memory, and how many it has.

    llama.cpp counts the output as one more layer.
    """
    layers = _block_count(file) + 1
    each = _GROWTH * file.stat().st_size / layers
    return min(max(int((gpu.free_bytes - _RESERVE_BYTES) / each), 0), layers), layers


def _gpus() -> Iterator[Gpu]:
    count = ggml.function("ggml_backend_dev_count", c_size_t, library="ggml")
    device_at = ggml.function("ggml_backend_dev_get", c_void_p, c_size_t, library="ggml")
    kind = ggml.function("ggml_backend_dev_type", c_int, c_void_p)
    name = ggml.function("ggml_backend_dev_description", c_char_p, c_void_p)
    read_memory = ggml.function("ggml_backend_dev_memory", None, c_void_p, c_void_p, c_void_p)
    for device in map(device_at, range(count())):
        if kind(device) in (_CARD, _INTEGRATED):
            free, total = c_size_t(), c_size_t()
            read_memory(device, byref(free), byref(total))
            yield Gpu(name(device).decode(), free.value, kind(device) == _CARD)


def _block_count(file: Path) -> int:
    """Reads the metadata only as far as the count, which writers put before the vocabulary."""
    with file.open("rb") as stream:
        try:
            magic, _version, _tensors, keys = _unpack(stream, "4sIQQ")
            for _ in range(keys if magic == b"GGUF" else 0):
                key = _value(stream, GGUFValueType.STRING)
                value = _value(stream, *_unpack(stream, "I"))
                if key.endswith(b".block_count") and key.count(b".") == 1:
                    return int(value)
        except (struct.error, IndexError, OverflowError, MemoryError) as error:
            raise ValueError("The GGUF's metadata is damaged.") from error
    raise ValueError("The file gives no layer count.")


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
