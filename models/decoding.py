"""Feeds tokens to llama.cpp, and reads none twice. Imported only in the wording process."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from operator import eq

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from models.errors import Cancelled, ModelError
from models.worker import is_asked_to_stop

Logits = NDArray[np.float32]
_SEQUENCE = 0
_ABORTED = 2
_STOP_IF_ASKED = llama_cpp.ggml_abort_callback(lambda _: is_asked_to_stop())
_NEVER_STOP = llama_cpp.ggml_abort_callback()
_KINDS_KEPT = 4
_LONGEST_GUESS, _SHORTEST_GUESS = 7, 3


class Decoder:
    def __init__(self, llama: llama_cpp.Llama) -> None:
        self._llama = llama
        self._memory = llama_cpp.llama_get_memory(llama.ctx)
        self._batch = llama_cpp.llama_batch_init(llama.n_batch, 0, 1)
        self._tokens: list[int] = []
        self._kind = ""
        model = llama.model
        # These cannot forget just the end of what they have read, as a wrong guess needs.
        self._may_guess = not (
            llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model)
        )
        self._set_aside: dict[str, tuple[list[int], ctypes.Array[ctypes.c_uint8]]] = {}

    def read(self, tokens: Sequence[int], kind: str) -> Logits:
        """Feeds in the part of a prompt not yet read, and returns the next token's logits.

        Each kind of prompt keeps its own opening, so two kinds can take turns.
        """
        self._switch_to(kind)
        same = takewhile(bool, map(eq, self._tokens, tokens[:-1]))
        self._keep(sum(same))
        llama_cpp.llama_set_abort_callback(self._llama.ctx, _STOP_IF_ASKED, None)
        try:
            while len(tokens) - len(self._tokens) > self._llama.n_batch:
                self._feed(tokens[len(self._tokens) :][: self._llama.n_batch], 0)
            return self._feed(tokens[len(self._tokens) :], 1)[0]
        finally:
            llama_cpp.llama_set_abort_callback(self._llama.ctx, _NEVER_STOP, None)

    def hidden_state(self, tokens: Sequence[int], kind: str) -> NDArray[np.float32]:
        context = self._llama.ctx
        self.read(tokens[:-1], kind)
        # While this is on, every token is an output, so it is on for the last alone.
        llama_cpp.llama_set_embeddings(context, True)
        try:
            self._feed(tokens[-1:], 1)
            state = llama_cpp.llama_get_embeddings_ith(context, -1)
            return np.ctypeslib.as_array(state, (self._llama.n_embd(),)).copy()
        finally:
            llama_cpp.llama_set_embeddings(context, False)

    def write(
        self, logits: Logits, choose: Callable[[Logits], int], source: Sequence[int] = ()
    ) -> Iterator[int]:
        """Yields the answer's tokens, each picked by `choose`, until the context is full.

        Answers mostly repeat their source, so the next tokens are guessed from it and checked in
        one pass. The result is the same as without guessing.
        """
        token = choose(logits)
        yield token
        while (room := self._llama.n_ctx() - len(self._tokens) - 1) >= 0:
            guess = _continuation([*self._tokens[-2:], token], source if self._may_guess else ())[
                :room
            ]
            known = len(self._tokens)
            rows = self._feed([token, *guess], 1 + len(guess))
            for place, row in enumerate(rows):
                token = choose(row)
                yield token
                if guess[place : place + 1] != [token]:
                    self._keep(known + 1 + place)
                    break

    def _feed(self, tokens: Sequence[int], outputs: int) -> list[Logits]:
        batch = self._batch
        batch.n_tokens = len(tokens)
        for index, token in enumerate(tokens):
            batch.token[index], batch.pos[index] = token, len(self._tokens) + index
            batch.n_seq_id[index], batch.seq_id[index][0] = 1, _SEQUENCE
            batch.logits[index] = index >= len(tokens) - outputs
        if (status := llama_cpp.llama_decode(self._llama.ctx, batch)) == _ABORTED:
            self._keep(len(self._tokens))
            raise Cancelled
        if status:
            self._keep(0)
            raise ModelError("The wording model ran out of memory.")
        self._tokens += tokens
        return [
            np.ctypeslib.as_array(
                llama_cpp.llama_get_logits_ith(self._llama.ctx, index), (self._llama.n_vocab(),)
            )
            for index in range(len(tokens) - outputs, len(tokens))
        ]

    def _keep(self, count: int) -> None:
        # A recurrent model cannot forget just the end, so it reads its part again.
        kept = self._tokens[:count]
        if llama_cpp.llama_memory_seq_rm(self._memory, _SEQUENCE, count, -1):
            self._tokens = kept
        else:
            llama_cpp.llama_memory_clear(self._memory, False)
            self._tokens = []
            for start in range(0, count, self._llama.n_batch):
                self._feed(kept[start : start + self._llama.n_batch], 1)

    def _switch_to(self, kind: str) -> None:
        if kind == self._kind:
            return
        context = self._llama.ctx
        if self._tokens:
            state = (ctypes.c_uint8 * llama_cpp.llama_state_seq_get_size(context, _SEQUENCE))()
            llama_cpp.llama_state_seq_get_data(context, state, len(state), _SEQUENCE)
            self._set_aside[self._kind] = (self._tokens, state)
            self._set_aside = dict(list(self._set_aside.items())[-_KINDS_KEPT:])
        self._keep(0)
        self._kind = kind
        if kind in self._set_aside:
            tokens, state = self._set_aside.pop(kind)
            if llama_cpp.llama_state_seq_set_data(context, state, len(state), _SEQUENCE):
                self._tokens = tokens


def _continuation(latest: Sequence[int], source: Sequence[int]) -> list[int]:
    """The tokens that follow the source's longest match for the latest ones.

    A longer match earns a longer guess.
    """
    for size in range(len(latest), 0, -1):
        for end in range(len(source) - 1, size - 1, -1):
            if source[end - size : end] == latest[-size:]:
                return list(source[end : end + (_LONGEST_GUESS if size > 1 else _SHORTEST_GUESS)])
    return []
