"""Words text with llama.cpp. Imported only in the wording process."""

import os
import sys
import time
from collections.abc import Generator, Sequence
from itertools import islice
from pathlib import Path

import llama_cpp
import numpy as np
import psutil

from models import devices
from models.chat_template import TUNED_TASKS_KEY, ChatTemplate, bare, without_thinking
from models.decoding import Decoder
from models.errors import ContextFull, ModelError
from models.sampling import likeliest, picker_for
from models.values import Prompt, Speed, Vectors

# A context takes memory, so it starts small and grows with the prompts, as far as the model allows.
_FIRST_CONTEXT, _LARGEST_CONTEXT = 2048, 32768
# On a processor larger batches are no faster, and an interrupted one is read again.
_BATCH_ON_A_PROCESSOR, _BATCH_ON_A_GPU = 128, 512
_OPENING_WORDS = 3
_CONTROL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED
_TRIAL = Prompt("Answer briefly.", (("Hello.", "Hello."),), "Is it raining?")


class LlamaWriter:
    def __init__(self, gguf: Path, may_use_gpu: bool) -> None:
        self._gguf, self._gpu = gguf, devices.best_gpu() if may_use_gpu else None
        self._load(_FIRST_CONTEXT)
        llama = self._llama
        self._longest = min(llama_cpp.llama_model_n_ctx_train(llama.model), _LARGEST_CONTEXT)
        self._tuned_for = llama.metadata.get(TUNED_TASKS_KEY, "").split()
        marked = (t for t in range(llama.n_vocab()) if self._attributes(t) & _CONTROL)
        self._template = ChatTemplate(
            llama.metadata.get("tokenizer.chat_template"),
            self._spelling(llama.token_bos()),
            self._spelling(llama.token_eos()),
            tuple(each for each in map(self._spelling, marked) if each[1:] and each[0] in "<["),
        )

    def write(self, prompt: Prompt) -> Generator[str, None, str | None]:
        """Yields the answer so far after each token, and returns it if it came to an end."""
        logits = self._decoder_for(tokens := self.tokens(prompt), prompt).read(
            tokens, prompt.instruction
        )
        is_tuned = prompt.task in self._tuned_for
        # Only a tuned model repeats enough of its input for guessing ahead to pay.
        source = self._tokenize(prompt.text) if is_tuned else []
        ending, written = prompt.ending if is_tuned else "", b""
        opening = " ".join(ending.split()[:_OPENING_WORDS])
        with picker_for(prompt, self._vocabulary) as pick:
            for token in islice(self._decoder.write(logits, pick, source), prompt.max_tokens):
                ended = llama_cpp.llama_vocab_is_eog(self._vocabulary, token)
                written += b"" if ended else self._llama.detokenize([token], special=True)
                answer = without_thinking(written.decode(errors="ignore")).lstrip()
                if ended or answer.count("\n") >= prompt.lines:
                    return "\n".join(answer.split("\n")[: prompt.lines]).strip() or None
                if ending and answer.endswith(f". {opening}"):
                    return answer.removesuffix(opening) + ending
                yield answer
        return None

    def choose(self, prompt: Prompt, options: Sequence[str]) -> dict[str, float]:
        tokens = self.tokens(prompt)
        self._decoder_for(tokens, prompt)
        end = [self._llama.token_eos()]
        spelled = {option: self._tokenize(option) + end for option in options}
        return self._shares(tokens, spelled, prompt.instruction)

    def hidden_state(self, prompt: Prompt) -> Vectors:
        tokens = self.tokens(prompt)
        state = self._decoder_for(tokens, prompt).hidden_state(tokens, prompt.instruction)
        return state / np.float32(np.linalg.norm(state))

    def device(self) -> str:
        return self._device

    def tokens(self, prompt: Prompt) -> list[int]:
        if prompt.task in self._tuned_for:
            return self._tokenize(bare(prompt.text))
        return self._tokenize(self._template.lay_out(prompt), special=True)

    def speed(self, reading: int = 256, writing: int = 16) -> Speed:
        """Times the model. It is also the trial of a new file, so it uses the template too."""
        self.tokens(_TRIAL)
        tokens = self._llama.tokenize(b"The kettle boiled while the rain kept on. " * reading)
        self._decoder.read(tokens[1:2], "speed")
        started = time.perf_counter()
        self._decoder.read(tokens[:reading], "speed")
        read = time.perf_counter() - started
        stream = self._decoder.write(self._decoder.read(tokens[1:2], "speed"), likeliest)
        started = time.perf_counter()
        written = len(list(islice(stream, writing + 1))) - 1
        return Speed(reading / read, written / (time.perf_counter() - started))

    def _shares(
        self, tokens: list[int], options: dict[str, list[int]], kind: str
    ) -> dict[str, float]:
        """Divides one among the options at each token where they part."""
        if len(options) == 1:
            return dict.fromkeys(options, 1.0)
        firsts = list(dict.fromkeys(rest[0] for rest in options.values()))
        logits = self._decoder.read(tokens, kind)[firsts] if firsts[1:] else np.zeros(1)
        shares = np.exp(logits - np.logaddexp.reduce(logits))
        found: dict[str, float] = {}
        for first, share in zip(firsts, shares.tolist(), strict=True):
            branch = {option: rest[1:] for option, rest in options.items() if rest[0] == first}
            found |= {o: share * p for o, p in self._shares([*tokens, first], branch, kind).items()}
        return found

    def _decoder_for(self, tokens: Sequence[int], prompt: Prompt) -> Decoder:
        """The decoder, with a context that has room for the prompt and its answer."""
        if (needed := len(tokens) + prompt.max_tokens) > self._longest:
            raise ContextFull(f"That is too long for the wording model's {self._longest:,} tokens.")
        if needed > self._llama.n_ctx():
            self._llama.close()
            self._load(min(needed + needed // 4, self._longest))
        return self._decoder

    def _load(self, context: int) -> None:
        gpu, threads = self._gpu, _usable_cores()
        try:
            offloaded, layers = devices.layers_that_fit(self._gguf, gpu, context) if gpu else (0, 0)
            self._llama = llama_cpp.Llama(
                str(self._gguf),
                n_ctx=context,
                n_batch=_BATCH_ON_A_GPU if offloaded else _BATCH_ON_A_PROCESSOR,
                n_threads=threads,
                n_threads_batch=threads,
                n_gpu_layers=offloaded,
                # Otherwise a GPU that has failed would still be handed the long prompts.
                op_offload=bool(offloaded),
                offload_kqv=bool(offloaded),
                flash_attn=True,
                # Weights are repacked for the processor, and a mapped file would be a second copy.
                use_mmap=bool(offloaded),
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

    def _tokenize(self, text: str, *, special: bool = False) -> list[int]:
        return self._llama.tokenize(text.encode(errors="replace"), add_bos=False, special=special)

    def _attributes(self, token: int) -> int:
        return int(llama_cpp.llama_vocab_get_attr(self._vocabulary, token))

    def _spelling(self, token: int) -> str:
        spelled = self._llama.detokenize([token], special=True) if token >= 0 else b""
        return spelled.decode(errors="ignore")


def _usable_cores() -> int:
    """llama.cpp's threads spin while they wait, so one too many slows them all."""
    cores: int = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if sys.platform == "linux" else cores
