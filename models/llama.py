"""Words text with llama.cpp. Imported only in the wording process."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import llama_cpp
import numpy as np
import psutil

from models import devices
from models.chat_template import TUNED_TASKS_KEY, Piece, bare, lay_out, without_thinking
from models.decoding import Decoder, Logits
from models.errors import ModelError
from models.values import Prompt, Speed

CONTEXT_TOKENS = 2048
_LIKELIEST = 40
_OPENING_WORDS = 3


class LlamaWriter:
    def __init__(self, gguf: Path, may_use_gpu: bool) -> None:
        threads = psutil.cpu_count(logical=False)
        gpu = devices.best_gpu() if may_use_gpu else None
        try:
            offloaded, layers = devices.layers_that_fit(gguf, gpu) if gpu else (0, 0)
            self._llama = llama_cpp.Llama(
                str(gguf),
                n_ctx=CONTEXT_TOKENS,
                n_threads=threads,
                n_threads_batch=threads,
                n_gpu_layers=offloaded,
                # Otherwise a GPU that has failed would still be handed the long prompts.
                op_offload=bool(offloaded),
                offload_kqv=bool(offloaded),
                flash_attn=True,
                verbose=False,
            )
        except ValueError:
            raise ModelError(
                "The wording model could not be loaded; its file is damaged, incomplete or of a "
                "kind that this version cannot run."
            ) from None
        self._device = (
            f"{gpu.name}, with {offloaded} of {layers} layers"
            if gpu and offloaded
            else f"the processor, with {threads} threads"
        )
        self._vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        self._decoder = Decoder(self._llama)
        self._tuned_for = self._llama.metadata.get(TUNED_TASKS_KEY, "").split()

    def write(self, prompt: Prompt) -> str | None:
        tokens = self.tokens(prompt)
        if len(tokens) + prompt.max_tokens > CONTEXT_TOKENS:
            return None
        logits = self._decoder.read(tokens, prompt.instruction)
        source = self._tokenize(Piece(prompt.text, is_markup=False))
        written = b""
        ending = prompt.ending if prompt.task in self._tuned_for else ""
        opening = " ".join(ending.split()[:_OPENING_WORDS])
        for token in islice(
            self._decoder.write(logits, _chooser(prompt), source), prompt.max_tokens
        ):
            ended = llama_cpp.llama_vocab_is_eog(self._vocabulary, token)
            if not ended:
                written += self._llama.detokenize([token], special=True)
            answer = without_thinking(written.decode(errors="ignore")).lstrip()
            if ended or "\n" in answer:
                return answer.partition("\n")[0].strip() or None
            if ending and answer.endswith(f". {opening}"):
                return answer.removesuffix(opening) + ending
        return None

    def device(self) -> str:
        return self._device

    def tokens(self, prompt: Prompt) -> list[int]:
        if prompt.task in self._tuned_for:
            return self._tokenize(Piece(bare(prompt.text), is_markup=False))
        bos, eos = self._llama.token_bos(), self._llama.token_eos()
        template = self._llama.metadata.get("tokenizer.chat_template")
        pieces = lay_out(prompt, template, self._spelling(bos), self._spelling(eos))
        return [token for piece in pieces for token in self._tokenize(piece)]

    def speed(self, reading: int = 256, writing: int = 16) -> Speed:
        tokens = self._llama.tokenize(b"The kettle boiled while the rain kept on. " * reading)
        self._decoder.read(tokens[1:2], "speed")
        started = time.perf_counter()
        self._decoder.read(tokens[:reading], "speed")
        read = time.perf_counter() - started
        stream = self._decoder.write(self._decoder.read(tokens[1:2], "speed"), _likeliest)
        started = time.perf_counter()
        written = len(list(islice(stream, writing + 1))) - 1
        return Speed(reading / read, written / (time.perf_counter() - started))

    def _tokenize(self, piece: Piece) -> list[int]:
        text = piece.text.encode(errors="replace")
        return self._llama.tokenize(text, add_bos=False, special=piece.is_markup)

    def _spelling(self, token: int) -> str:
        return self._llama.detokenize([token], special=True).decode() if token >= 0 else ""


def _likeliest(logits: Logits) -> int:
    return int(logits.argmax())


def _chooser(prompt: Prompt) -> Callable[[Logits], int]:
    rng = np.random.default_rng(prompt.seed)

    def sample(logits: Logits) -> int:
        best = np.argsort(logits)[-_LIKELIEST:]
        return int(best[(logits[best] / prompt.temperature + rng.gumbel(size=len(best))).argmax()])

    return sample if prompt.temperature else _likeliest
