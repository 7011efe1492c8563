"""Finds the GPU that this build of llama.cpp can use. Imported only in the wording process."""

from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path

from models import ggml
from models.gguf_shape import shape_of

# ggml's kinds of device: a graphics card, and graphics built into the processor.
_CARD, _INTEGRATED = 1, 2
# For the working buffers and whatever else is on the screen.
_RESERVE_BYTES, _GROWTH = 600 * 2**20, 1.15


@dataclass(frozen=True)
class Gpu:
    name: str
    free_bytes: int
    is_card: bool = True


def best_gpu() -> Gpu | None:
    """llama.cpp ignores integrated graphics beside a card, however much memory they report."""
    return max(_gpus(), key=lambda gpu: (gpu.is_card, gpu.free_bytes), default=None)


def layers_that_fit(file: Path, gpu: Gpu, context: int) -> tuple[int, int]:
    """How many of the model's layers fit in the GPU's free memory, and how many it has.

    Each takes its share of a context of that many tokens. llama.cpp counts the output as one more.
    """
    shape = shape_of(file)
    layers = shape.blocks + 1
    each = _GROWTH * file.stat().st_size / layers + context * shape.cache_bytes_per_token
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
