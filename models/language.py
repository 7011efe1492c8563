"""Tells whether a passage is English, the one language that the encoder reads."""

import re
from collections.abc import Container

import py3langid

_WORD = re.compile(r"[^\W\d_]+")
# Log-likelihood by which another language must lead English.
_POSSIBLY_FOREIGN, _CLEARLY_FOREIGN = 6, 25


class EnglishCheck:
    """Tells whether a text is English.

    Language identification alone misjudges slang and short answers, so known words count too.
    """

    def __init__(self, vocabulary: Container[str]) -> None:
        self._vocabulary = vocabulary

    def __call__(self, text: str) -> bool:
        words = _WORD.findall(text.lower())
        if not words:
            return True
        known = sum(word.isascii() and word in self._vocabulary for word in words) / len(words)
        if known >= 0.9:
            return True
        likelihoods = dict(py3langid.rank(" ".join(words)))
        lead: float = max(likelihoods.values()) - likelihoods["en"]
        return lead < (_POSSIBLY_FOREIGN if known < 0.65 else _CLEARLY_FOREIGN)
