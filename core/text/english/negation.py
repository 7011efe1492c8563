"""What each negation in a statement bears on."""

from collections.abc import Sequence
from typing import NamedTuple

from core.text.english.pronouns import SELF
from core.text.english.words import GRAMMAR, NEGATIONS

_REACH = 3
_SLIGHT = GRAMMAR | SELF


class Denial(NamedTuple):
    """A negation, the first weighty word after it if any, and the positions that it covers."""

    negation: str
    head: str
    scope: range


def denials(words: Sequence[str]) -> list[Denial]:
    """Each negation among the words, in order."""
    return [
        Denial(
            word,
            next((later for later in words[place + 1 :] if later not in _SLIGHT), ""),
            range(place + 1, place + 1 + _REACH),
        )
        for place, word in enumerate(words)
        if word in NEGATIONS
    ]
