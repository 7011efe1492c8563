"""Reduces words to their stems, with the Snowball stemmer for English."""

from collections.abc import Iterable

from Stemmer import Stemmer


def stems(words: Iterable[str]) -> list[str]:
    # A stemmer is not safe to share between threads, and its cache would keep a client's words.
    found: list[str] = Stemmer("english", 0).stemWords(list(words))
    return found
