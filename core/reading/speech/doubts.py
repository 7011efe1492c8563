"""The words to check by ear. A slip in some of them would change the record."""

import re
from collections.abc import Sequence

import assets
from core.text.english.numbers import NUMBER
from core.text.english.words import NEGATIONS
from models.speech.values import Word

_MEDICINES = frozenset(assets.toml("speech.toml")["medicines"].split())
_DENIAL = re.compile(rf"\b(?:{'|'.join(NEGATIONS)}|den(?:y|ie[sd])|nil|cannot)\b|n['’]t\b")
_FIGURE = re.compile(rf"\d|\b(?:{NUMBER})\b")
_A_DOSE = re.compile(r" ?\d[\d.]* ?(?:mg|mcg|milligram|microgram)")
_DOUBTFUL, _DOUBTFUL_IF_WEIGHTY = 0.3, 0.85


def doubts_in(words: Sequence[Word], medication: str = "") -> dict[int, str]:
    """What each doubtful word is, by its place."""
    taken = _MEDICINES | {*re.findall(r"[a-z]{5,}", medication.lower())}
    found = {}
    for place, word in enumerate(words):
        if word.probability < _DOUBTFUL_IF_WEIGHTY:
            after = "".join(each.text for each in words[place + 1 : place + 3])
            kind = _kind(word.text.lower(), after, taken)
            if kind or word.probability < _DOUBTFUL:
                found[place] = kind or "word"
    return found


def _kind(word: str, after: str, medicines: frozenset[str]) -> str:
    bare = word.strip(" ,.;:?!")
    if _DENIAL.search(word):
        return "negation"
    if _FIGURE.search(word):
        return "number"
    return "drug name" if bare in medicines or (len(bare) > 5 and _A_DOSE.match(after)) else ""
