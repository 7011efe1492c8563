"""Finds the GPU that this build of llama.cpp can use. Imported only in the wording process."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

import gguf
import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library

# ggml's kinds of device: a graphics card, and graphics built into the processor.
_GPU_KINDS = (1, 2)
# For the context, the working buffers and whatever else is on the screen.
_RESERVE_BYTES, _GROWTH = 600 * 2**20, 1.15


@dataclass(frozen=True)
class Gpu:
    name: str
    free_bytes: int


def best_gpu() -> Gpu | None:
    folder = Path(llama_cpp.__file__).with_name("lib")
    registry, base = (load_shared_library(name, folder) for name in ("ggml", "ggml-base"))
    registry.ggml_backend_dev_count.restype = ctypes.c_size_t
    registry.ggml_backend_dev_get.restype = ctypes.c_void_p
    base.ggml_backend_dev_description.restype = ctypes.c_char_p
    found = []
    for index in range(registry.ggml_backend_dev_count()):
        device = ctypes.c_void_p(registry.ggml_backend_dev_get(ctypes.c_size_t(index)))
        if base.ggml_backend_dev_type(device) in _GPU_KINDS:
            free, total = ctypes.c_size_t(), ctypes.c_size_t()
            base.ggml_backend_dev_memory(device, ctypes.byref(free), ctypes.byref(total))
            found.append(Gpu(base.ggml_backend_dev_description(device).decode(), free.value))
    return max(found, key=lambda gpu: gpu.free_bytes, default=None)


def layers_that_fit(file: Path, gpu: Gpu) -> tuple[int, int]:
    """How many of the model's layers fit in the GPU's free memory, and how many it has.

    llama.cpp counts the output as one more layer.
    """
    fields = gguf.GGUFReader(file).fields
    layers = int(fields[f"{fields['general.architecture'].contents()}.block_count"].contents()) + 1
    each = _GROWTH * file.stat().st_size / layers
    return min(max(int((gpu.free_bytes - _RESERVE_BYTES) / each), 0), layers), layers
