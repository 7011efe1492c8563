"""What each negation in a statement bears on."""

from collections.abc import Sequence
from typing import NamedTuple

from core.text.english.pronouns import SELF
from core.text.english.words import GRAMMAR, NEGATIONS

_LEAST_REACH = 3
_SLIGHT = GRAMMAR | SELF


class Denial(NamedTuple):
    """A negation, the first weighty word after it if any, and the positions that it covers."""

    negation: str
    head: str
    scope: range


def denials(words: Sequence[str]) -> list[Denial]:
    """A denial for each negation, whose scope runs to its head and for at least three words."""
    found = []
    for place, word in enumerate(words):
        if word in NEGATIONS:
            head = next((n for n in range(place + 1, len(words)) if words[n] not in _SLIGHT), None)
            # In "I don't know why I'm scared", a new subject ends the negation.
            reached = head if head and SELF.isdisjoint(words[place:head]) else 0
            last = max(reached, place + _LEAST_REACH)
            scope = range(place + 1, last + 1)
            found.append(Denial(word, words[head] if head else "", scope))
    return found
