"""Compares people's names and record numbers, however they were typed."""

import re
import unicodedata
from difflib import SequenceMatcher

_AS_ON_A_KEYBOARD = str.maketrans("’‘ʼ`´‐‑–—", "'''''----")
_TITLES = frozenset("mr mrs ms mx miss dr prof".split())
_SUFFIXES = frozenset("jr sr ii iii iv phd md".split())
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


def is_part(one: str, other: str) -> bool:
    """Whether either name is the other with more words, such as a middle name."""
    ours, theirs = {*parts_of(one)}, {*parts_of(other)}
    return len(ours & theirs) > 1 and (ours < theirs or theirs < ours)


def short_forms(name: str) -> set[str]:
    """The letters of "AL", "Ann L.", "A. Lee", "Lee A" and "Ann", for Ann Lee."""
    if not (own := parts_of(name)):
        return set()
    first, last = own[0], own[-1]
    forms = {first, last, "".join(word[0] for word in own), last + first[0]}
    return forms | {a + b for a in (first, first[0]) for b in (last, last[0])}


def given_name_first(name: str) -> str:
    """Turns "Lee, Ann" into "Ann Lee". What follows a name, such as "Jr.", stays at its end."""
    pieces = [piece.strip() for piece in name.split(",") if piece.strip()]
    names = [piece for piece in pieces if comparable(piece).strip(".") not in _SUFFIXES]
    suffixes = [piece for piece in pieces if piece not in names]
    return " ".join([*reversed(names), *suffixes]) if len(names) == 2 else name


def bare_number(record_number: str) -> str:
    """The number without what a spreadsheet adds or drops: punctuation, and zeros at its start."""
    return re.sub(r"\.0$|[\W_]", "", record_number.casefold()).lstrip("0")
