"""The models that the app can fetch, each from its own publisher."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import psutil

import assets
from models.errors import ModelError

GB = 10**9
ADAPTER_FILE = "adapter.safetensors"
Quantisation = Literal["Q8_0", "Q4_0", "Q4_K_M"]
_FILES = assets.toml("model_files.toml")
# A computer sold with 8 GB reports less, since its firmware and graphics keep some.
_MEMORY_FOR_STANDARD = 7 * GB


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    purpose: str
    form: Literal["encoder", "speech", "safetensors", "gguf"]
    repository: str
    revision: str
    # Each file's name, and its SHA-256.
    files: Mapping[str, str] = field(hash=False)
    download_bytes: int
    memory_bytes: int
    licence: str = "Apache-2.0"
    # What a safetensors checkpoint is converted to, and the room that this takes.
    quantisation: Quantisation = "Q8_0"
    converted_bytes: int = 0
    # Ships with the app, and is folded into the weights as they are installed.
    adapter: Path | None = None

    @property
    def is_writer(self) -> bool:
        return self.form in ("safetensors", "gguf")

    @cached_property
    def recipe(self) -> str:
        """A digest of all that the installed model is made from."""
        parts = " ".join([*self.files.values(), self.quantisation]).encode()
        adapter = self.adapter.read_bytes() if self.adapter else b""
        return hashlib.sha256(parts + adapter).hexdigest()[:16]


ENCODER = Entry(
    id="encoder",
    title="all-mpnet-base-v2",
    purpose="Reads sessions for suggestions and risk, and sorts recaps.",
    form="encoder",
    repository="sentence-transformers/all-mpnet-base-v2",
    revision="e8c3b32edf5434bc2275fc9bab85f82640a19130",
    files=_FILES["encoder"],
    download_bytes=438_439_658,
    memory_bytes=int(1.2 * GB),
)
SMALL_ENCODER = Entry(
    id="small-encoder",
    title="all-MiniLM-L12-v2",
    purpose="Sorts statements for the paperwork, and searches by meaning.",
    form="encoder",
    repository="sentence-transformers/all-MiniLM-L12-v2",
    revision="a50ef00143b4d5391434df20ae11632588ac25be",
    files=_FILES["small-encoder"],
    download_bytes=133_934_222,
    memory_bytes=int(0.4 * GB),
)
CHECKER = Entry(
    id="checker",
    title="nli-deberta-v3-small",
    purpose="Checks that a written line is supported by the session.",
    form="encoder",
    repository="cross-encoder/nli-deberta-v3-small",
    revision="fa2804872c3b4bd748f38c0185cc85775361e735",
    files=_FILES["checker"],
    download_bytes=576_265_169,
    memory_bytes=int(0.8 * GB),
)
SPEECH = Entry(
    id="speech",
    title="Whisper small.en",
    purpose="Takes dictation, and transcribes recorded sessions.",
    form="speech",
    repository="openai/whisper-small.en",
    revision="e8727524f962ee844a7319d92be39ac1bd25655a",
    files=_FILES["speech"],
    download_bytes=970_930_930,
    memory_bytes=int(1.5 * GB),
    converted_bytes=int(0.3 * GB),
)
STARTER = Entry(
    id="starter",
    title="SmolLM2-360M-Instruct",
    purpose="A small wording model that runs anywhere, tuned for this app.",
    form="safetensors",
    repository="HuggingFaceTB/SmolLM2-360M-Instruct",
    revision="a10cc1512eabd3dde888204e902eca88bddb4951",
    files=_FILES["starter"],
    download_bytes=725_784_078,
    memory_bytes=int(0.7 * GB),
    converted_bytes=int(0.4 * GB),
    adapter=assets.path("weights", "wording", ADAPTER_FILE),
)
STANDARD = Entry(
    id="standard",
    title="SmolLM3-3B",
    purpose="The standard wording model, which writes notes from a transcript.",
    form="safetensors",
    repository="HuggingFaceTB/SmolLM3-3B",
    revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    files=_FILES["standard"],
    download_bytes=6_167_528_600,
    memory_bytes=4 * GB,
    quantisation="Q4_K_M",
    converted_bytes=2 * GB,
)
QWEN_4B = Entry(
    id="qwen3-4b",
    title="Qwen3-4B",
    purpose="A wording model for most laptops. Not measured by us.",
    form="gguf",
    repository="Qwen/Qwen3-4B-GGUF",
    revision="bc640142c66e1fdd12af0bd68f40445458f3869b",
    files=_FILES["qwen3-4b"],
    download_bytes=int(2.5 * GB),
    memory_bytes=4 * GB,
)
QWEN_14B = Entry(
    id="qwen3-14b",
    title="Qwen3-14B",
    purpose="A wording model for larger computers. Not measured by us.",
    form="gguf",
    repository="Qwen/Qwen3-14B-GGUF",
    revision="530227a7d994db8eca5ab5ced2fb692b614357fd",
    files=_FILES["qwen3-14b"],
    download_bytes=9 * GB,
    memory_bytes=11 * GB,
)
ENCODERS = (ENCODER, SMALL_ENCODER)
CATALOG = (*ENCODERS, CHECKER, SPEECH, STARTER, STANDARD, QWEN_4B, QWEN_14B)


def find(model_id: str) -> Entry:
    for entry in CATALOG:
        if entry.id == model_id:
            return entry
    known = ", ".join(entry.id for entry in CATALOG)
    raise ModelError(f"The catalog has no model “{model_id}”; choose from {known}.")


def recommended(total_memory_bytes: int | None = None) -> Entry:
    """The best measured wording model for this much memory; by default, this computer's."""
    memory = total_memory_bytes or psutil.virtual_memory().total
    return STANDARD if memory >= _MEMORY_FOR_STANDARD else STARTER


def download_size(entries: Iterable[Entry]) -> str:
    return f"{sum(entry.download_bytes for entry in entries) / GB:.1f} GB"
