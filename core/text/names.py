"""Compares people's names, however they were typed."""

import re
import unicodedata
from difflib import SequenceMatcher

_AS_ON_A_KEYBOARD = str.maketrans("’‘ʼ`´‐‑–—", "'''''----")
_TITLES = frozenset("mr mrs ms mx miss dr prof".split())
_LEAST_ALIKE = 0.8


def comparable(name: str) -> str:
    """The name without what differs between keyboards: case, spacing, and kinds of apostrophe."""
    typed = " ".join(name.translate(_AS_ON_A_KEYBOARD).split())
    return unicodedata.normalize("NFKC", typed).casefold()


def parts_of(name: str) -> list[str]:
    """The name's words, without titles, Latin accents or punctuation."""
    plain = re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFD", comparable(name)))
    words = re.split(r"[\s,.;:()_/*<>&-]+", plain)
    return [word for word in words if word and word not in _TITLES]


def is_same(one: str, other: str) -> bool:
    """Whether two names differ at most in order, accents, punctuation and titles."""
    ours, theirs = parts_of(one), parts_of(other)
    return bool(ours) and (sorted(ours) == sorted(theirs) or "".join(ours) == "".join(theirs))


def is_like(one: str, other: str) -> bool:
    """Whether two names are the same but for one word that is slightly misspelled."""
    ours, theirs = {*parts_of(one)}, {*parts_of(other)}
    if len(ours - theirs) != 1 or len(theirs - ours) != 1:
        return is_same(one, other)
    (word,), (its_match,) = ours - theirs, theirs - ours
    is_close = SequenceMatcher(None, word, its_match).ratio() >= _LEAST_ALIKE
    return (is_close and (word + its_match).isalpha()) or is_same(one, other)
