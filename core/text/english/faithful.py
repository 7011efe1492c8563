"""Decides whether a shorter line still says what its source said."""

from collections import Counter

from core.text.english.trim import trim
from core.text.english.words import (
    FRAMES,
    GRAMMAR,
    NEGATIONS,
    OTHER_PEOPLE,
    SELF,
    keywords,
    names,
    numbers,
    words_of,
)

_MAY_BE_ADDED = {"a", "an", "the", "and", "that", "client", "report"}
_SELF_IN_A_NOTE = {"they", "them", "their", "themselves"}
_PRESENT = {"am": "is", "are": "is", "has": "have", "does": "do", "were": "was"}
_PAST = {"was", "had", "did"}
_LEAST_SHARE_KEPT = 0.4


def is_faithful(source: str, line: str) -> bool:
    """The line may only leave words out, and none that decide who, whether, when or how much."""
    spoken = trim(source)
    said = [_base(word) for word in words_of(spoken)]
    free = _MAY_BE_ADDED | (_SELF_IN_A_NOTE if not _SELF_IN_A_NOTE & {*said} else set())
    written = [base for word in words_of(line) if (base := _base(word)) not in free]
    remaining = iter(said)
    if not written or not all(word in remaining for word in written):
        return False
    needed = {_base(w) for w in FRAMES | OTHER_PEOPLE | _PAST | names(spoken) | numbers(spoken)}
    kept = {*written}
    content = {_base(word) for word in keywords(spoken)}
    return (
        needed & {*said} <= kept
        and _negated(said) == _negated(written)
        and len(content & kept) >= _LEAST_SHARE_KEPT * len(content)
        and _keeps_its_subject(said, written)
    )


def _base(word: str) -> str:
    """The same for "I go" and "goes", but not for "went"."""
    word = _PRESENT.get(word, word)
    return word if len(word) < 4 else word.removesuffix("s").removesuffix("e")


def _negated(words: list[str]) -> Counter[tuple[str, str]]:
    """Each negation with the word that it bears on."""
    negations = {_base(word) for word in NEGATIONS}
    slight = {_base(word) for word in GRAMMAR | SELF}
    return Counter(
        (word, next((later for later in words[index + 1 :] if later not in slight), ""))
        for index, word in enumerate(words)
        if word in negations
    )


def _keeps_its_subject(said: list[str], written: list[str]) -> bool:
    """A note with no subject is read as about the client, so "My boss drinks" must keep "boss"."""
    owned = [said[index + 1] for index, word in enumerate(said[:-1]) if word == "my"]
    return all(word in written for word in owned)
