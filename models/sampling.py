"""Picks each token of an answer. Imported only in the wording process."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from models.decoding import Logits
from models.errors import ModelError
from models.values import Prompt

Picker = Callable[[Logits], int]
_LIKELIEST = 40
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


def likeliest(logits: Logits) -> int:
    return int(logits.argmax())


@contextmanager
def picker_for(prompt: Prompt, vocabulary: Any) -> Iterator[Picker]:
    pick = _sampler(prompt) if prompt.temperature else likeliest
    if not prompt.grammar:
        yield pick
        return
    grammar = llama_cpp.llama_sampler_init_grammar(vocabulary, prompt.grammar.encode(), b"root")
    if not grammar:
        raise ModelError("The grammar for the wording model's answer is faulty.")

    def within_the_grammar(logits: Logits) -> int:
        token = pick(logits)
        # Trying every token takes longer than the model does, and the first mostly fits.
        if not _allowed(grammar, np.array([token])).all():
            token = pick(np.where(_allowed(grammar, np.arange(len(logits))), logits, -np.inf))
        llama_cpp.llama_sampler_accept(grammar, token)
        return token

    try:
        yield within_the_grammar
    finally:
        llama_cpp.llama_sampler_free(grammar)


def _sampler(prompt: Prompt) -> Picker:
    rng = np.random.default_rng(prompt.seed)

    def sample(logits: Logits) -> int:
        best = np.argsort(logits)[-_LIKELIEST:]
        return int(best[(logits[best] / prompt.temperature + rng.gumbel(size=len(best))).argmax()])

    return sample


def _allowed(grammar: Any, tokens: NDArray[Any]) -> NDArray[np.bool_]:
    candidates = np.zeros(len(tokens), _CANDIDATE)
    candidates["id"] = tokens
    data = candidates.ctypes.data_as(llama_cpp.llama_token_data_p)
    listed = llama_cpp.llama_token_data_array(data, len(tokens), -1, False)
    llama_cpp.llama_sampler_apply(grammar, ctypes.byref(listed))
    return candidates["logit"] > -np.inf
