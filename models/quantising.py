"""Quantises weights with llama.cpp's own kernels, in the mixtures that `llama-quantize` uses.

`llama_model_quantize` would need a whole unquantised GGUF first, and cannot resume.
"""

from ctypes import c_int, c_int64, c_size_t, c_void_p

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray

from models import ggml
from models.catalog import Quantisation

_USUAL = {"Q8_0": Kind.Q8_0, "Q4_0": Kind.Q4_0, "Q4_K_M": Kind.Q4_K}
_quantize_chunk = ggml.function(
    "ggml_quantize_chunk", c_size_t, c_int, c_void_p, c_void_p, c_int64, c_int64, c_int64, c_void_p
)


def kind_for(name: str, shape: tuple[int, ...], quantisation: Quantisation, layers: int) -> Kind:
    """How to store the GGUF tensor of this name, in a model whose embeddings are its output too."""
    if len(shape) == 1:
        return Kind.F32
    kind = _USUAL[quantisation]
    if quantisation != "Q8_0" and name == "token_embd.weight":
        kind = Kind.Q6_K
    if quantisation == "Q4_K_M" and name.endswith(("attn_v.weight", "ffn_down.weight")):
        layer, eighth = int(name.split(".")[1]), layers // 8
        if not eighth <= layer < 7 * layers // 8 or (layer - eighth) % 3 == 2:
            kind = Kind.Q6_K
    block, _ = gguf.GGML_QUANT_SIZES[kind]
    return Kind.Q8_0 if shape[-1] % block else kind


def quantised(values: NDArray[np.float32], kind: Kind) -> NDArray[np.uint8]:
    rows = np.ascontiguousarray(np.atleast_2d(values), np.float32)
    packed = np.empty(gguf.quant_shape_to_byte_shape(rows.shape, kind), np.uint8)
    _quantize_chunk(kind, rows.ctypes.data, packed.ctypes.data, 0, *rows.shape, None)
    return packed
