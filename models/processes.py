"""The app's handles on the two model processes."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np

from models.errors import Cancelled, ContextFull, ModelError
from models.values import Listener, Passage, Prompt, Scores, Speed, Vectors
from models.worker import Worker

# Calls are kept short, so that an urgent one from another thread soon gets its turn.
_TEXTS_A_CALL = 128
_PAUSE_SECONDS = 0.05
# llama.cpp starts every GPU that it can see, even to give it no layers.
_HIDDEN_GPUS = {"GGML_METAL_DEVICES": "0", "GGML_DISABLE_VULKAN": "1", "CUDA_VISIBLE_DEVICES": "-1"}


class EncoderProcess(Worker):
    def __init__(self) -> None:
        super().__init__("reading model", "models.encoders:Encoders")

    def in_parts(self, method: str, texts: Sequence[Any], *paths: Path) -> Iterator[Any]:
        stops = self.stops
        for start in range(0, len(texts), _TEXTS_A_CALL):
            yield from self.call(method, texts[start : start + _TEXTS_A_CALL], *paths, since=stops)


@dataclass(frozen=True)
class RemoteClassifier:
    process: EncoderProcess
    encoder: Path
    weights: Path

    def classify(self, passages: Sequence[Passage]) -> list[Scores]:
        # Passages of like length go together, so that little time is spent on padding.
        distinct = sorted(dict.fromkeys(passages), key=lambda p: len(p.context) + len(p.text))
        answers = self.process.in_parts("classify", distinct, self.encoder, self.weights)
        scores = dict(zip(distinct, answers, strict=True))
        return [scores[passage] for passage in passages]


@dataclass(frozen=True)
class RemoteEmbedder:
    process: EncoderProcess
    encoder: Path

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array(list(self.process.in_parts("embed", texts, self.encoder)), np.float32)


class _GaveWay(Cancelled):
    pass


class WriterProcess(Worker):
    """The handle on the process that runs the wording model.

    It tries the GPU first, unless THOUGHTLINE_GPU is “off”. After a failure it starts again on the
    processor, and stays there.
    """

    heeds_requests = True

    def __init__(self, gguf: Path, factory: str = "models.llama:LlamaWriter") -> None:
        super().__init__("wording model", factory, gguf, True)
        self.gguf, self._may_use_gpu = gguf, True
        self._live: list[Prompt] = []
        if os.environ.get("THOUGHTLINE_GPU", "").lower() == "off":
            self._leave_the_gpu()

    def write(self, prompt: Prompt, listener: Listener = str) -> str | None:
        return cast(str | None, self._in_turn("write", listener, prompt))

    def choose(
        self, prompt: Prompt, options: Sequence[str], listener: Listener = str
    ) -> dict[str, float]:
        return cast(dict[str, float], self._in_turn("choose", listener, prompt, options))

    def hidden_state(self, prompt: Prompt, listener: Listener = str) -> Vectors:
        return cast(Vectors, self._in_turn("hidden_state", listener, prompt))

    def speed(self) -> Speed:
        return cast(Speed, self._call("speed"))

    def device(self) -> str:
        """The device that the model runs on, in words."""
        return cast(str, self._call("device"))

    def _in_turn(self, method: str, listener: Listener, prompt: Prompt, *more: object) -> Any:
        """Answers a live prompt at once. One in the background breaks off for it, and resumes."""

        def heed(so_far: str | None) -> None:
            listener(so_far or "")
            if prompt.background and self._live:
                raise _GaveWay

        stops = self.stops
        if not prompt.background:
            self._live.append(prompt)
            try:
                return self._call(method, prompt, *more, listener=heed)
            finally:
                self._live.pop()
        while self.stops == stops:
            if self._live:
                listener("")
                time.sleep(_PAUSE_SECONDS)
                continue
            with suppress(_GaveWay):
                return self._call(method, prompt, *more, listener=heed)
        raise Cancelled

    def _call(self, method: str, *arguments: object, **options: Any) -> Any:
        stops = self.stops
        try:
            return self.call(method, *arguments, **options)
        except (Cancelled, ContextFull):
            raise
        except ModelError:
            if not self._may_use_gpu:
                raise
        self._leave_the_gpu()
        return self.call(method, *arguments, since=stops, **options)

    def _leave_the_gpu(self) -> None:
        self._may_use_gpu, self.environment = False, _HIDDEN_GPUS
        self.restart_with(self.gguf, False)
