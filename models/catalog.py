"""The models that the app can fetch, each from its own publisher."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import assets
from models.adapter import ADAPTER_FILE
from models.errors import ModelError

GB = 10**9
_ENCODER_FILES = (
    "1_Pooling/config.json",
    "config.json",
    "modules.json",
    "sentence_bert_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
)


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    purpose: str
    form: Literal["encoder", "safetensors", "gguf"]
    repository: str
    revision: str
    weights: str
    download_bytes: int
    memory_bytes: int
    sha256: str | None = None
    small_files: tuple[str, ...] = ()
    licence: str = "Apache-2.0"
    # Ships with the app, and is folded into the weights as they are installed.
    adapter: Path | None = None


ENCODER = Entry(
    id="encoder",
    title="all-mpnet-base-v2",
    purpose="Reads sessions for suggestions and risk, and sorts recaps.",
    form="encoder",
    repository="sentence-transformers/all-mpnet-base-v2",
    revision="e8c3b32edf5434bc2275fc9bab85f82640a19130",
    weights="model.safetensors",
    download_bytes=437_971_872,
    memory_bytes=int(1.2 * GB),
    sha256="78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
    small_files=_ENCODER_FILES,
)
SMALL_ENCODER = Entry(
    id="small-encoder",
    title="all-MiniLM-L12-v2",
    purpose="Sorts statements for the paperwork, and searches by meaning.",
    form="encoder",
    repository="sentence-transformers/all-MiniLM-L12-v2",
    revision="a50ef00143b4d5391434df20ae11632588ac25be",
    weights="model.safetensors",
    download_bytes=133_466_304,
    memory_bytes=int(0.4 * GB),
    sha256="d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
    small_files=_ENCODER_FILES,
)
STARTER = Entry(
    id="starter",
    title="SmolLM2-360M-Instruct",
    purpose="A small wording model that runs anywhere, tuned for this app.",
    form="safetensors",
    repository="HuggingFaceTB/SmolLM2-360M-Instruct",
    revision="a10cc1512eabd3dde888204e902eca88bddb4951",
    weights="model.safetensors",
    download_bytes=723_674_912,
    memory_bytes=int(0.7 * GB),
    sha256="e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
    small_files=("config.json", "tokenizer.json", "tokenizer_config.json"),
    adapter=assets.path("weights", "wording", ADAPTER_FILE),
)
QWEN_4B = Entry(
    id="qwen3-4b",
    title="Qwen3-4B",
    purpose="A wording model for most laptops. Not measured by us.",
    form="gguf",
    repository="Qwen/Qwen3-4B-GGUF",
    revision="main",
    weights="Qwen3-4B-Q4_K_M.gguf",
    download_bytes=int(2.5 * GB),
    memory_bytes=4 * GB,
)
QWEN_14B = Entry(
    id="qwen3-14b",
    title="Qwen3-14B",
    purpose="A wording model for larger computers. Not measured by us.",
    form="gguf",
    repository="Qwen/Qwen3-14B-GGUF",
    revision="main",
    weights="Qwen3-14B-Q4_K_M.gguf",
    download_bytes=9 * GB,
    memory_bytes=11 * GB,
)
ENCODERS = (ENCODER, SMALL_ENCODER)
CATALOG = (*ENCODERS, STARTER, QWEN_4B, QWEN_14B)


def find(model_id: str) -> Entry:
    for entry in CATALOG:
        if entry.id == model_id:
            return entry
    known = ", ".join(entry.id for entry in CATALOG)
    raise ModelError(f"The catalog has no model “{model_id}”; choose from {known}.")


def recommended(total_memory_bytes: int) -> Entry:
    """The largest wording model that leaves half the memory for everything else."""
    fitting = (e for e in (QWEN_14B, QWEN_4B) if e.memory_bytes * 2 <= total_memory_bytes)
    return next(fitting, STARTER)
