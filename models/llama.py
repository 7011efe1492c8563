"""Words text with llama.cpp. Imported only in the wording process."""

import time
from itertools import islice
from pathlib import Path

import llama_cpp
import psutil

from models.chat_template import lay_out, without_thinking
from models.errors import ModelError
from models.values import Prompt, Speed

CONTEXT_TOKENS = 2048


class LlamaWriter:
    def __init__(self, gguf: Path) -> None:
        threads = psutil.cpu_count(logical=False)
        try:
            self._llama = llama_cpp.Llama(
                str(gguf),
                n_ctx=CONTEXT_TOKENS,
                n_threads=threads,
                n_threads_batch=threads,
                verbose=False,
            )
        except ValueError:
            raise ModelError(
                "The wording model could not be loaded; its file is damaged, incomplete or of a "
                "kind that this version cannot run."
            ) from None
        self._vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)

    def write(self, prompt: Prompt) -> str | None:
        tokens = self.tokens(prompt)
        if len(tokens) + prompt.max_tokens > CONTEXT_TOKENS:
            return None
        written = b""
        for token in islice(self._llama.generate(tokens, temp=0), prompt.max_tokens):
            ended = llama_cpp.llama_vocab_is_eog(self._vocabulary, token)
            if not ended:
                written += self._llama.detokenize([token], special=True)
            answer = without_thinking(written.decode(errors="ignore")).lstrip()
            if ended or "\n" in answer:
                return answer.partition("\n")[0].strip() or None
        return None

    def tokens(self, prompt: Prompt) -> list[int]:
        bos, eos = self._llama.token_bos(), self._llama.token_eos()
        template = self._llama.metadata.get("tokenizer.chat_template")
        return [
            token
            for piece in lay_out(prompt, template, self._spelling(bos), self._spelling(eos))
            for token in self._llama.tokenize(
                piece.text.encode(errors="replace"), add_bos=False, special=piece.is_markup
            )
        ]

    def speed(self) -> Speed:
        tokens = self._llama.tokenize(b"The kettle boiled while the rain kept on. " * 40)[:256]
        self._llama.reset()
        stream = self._llama.generate(tokens, temp=0)
        started = time.perf_counter()
        next(stream)
        read = time.perf_counter()
        written = len(list(islice(stream, 16)))
        return Speed(len(tokens) / (read - started), written / (time.perf_counter() - read))

    def _spelling(self, token: int) -> str:
        return self._llama.detokenize([token], special=True).decode() if token >= 0 else ""
