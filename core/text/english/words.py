"""The words of a statement, and which of them carry its meaning."""

import re
from collections.abc import Sequence
from functools import cache

import assets
from core.text.english.numbers import NUMBER_WORDS
from core.text.english.pronouns import OTHER_PEOPLE, SELF


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


NEGATIONS = _listed("not no never nobody nothing none nowhere neither nor without hardly barely")
# Lose one of these and a wish, a fear or someone else's remark reads as a fact.
FRAMES = _listed("""if unless whether might may could would should will used wish want wanted hope
    try tried trying think thought believe believed feel felt worry worried afraid scared pretend
    imagine maybe probably almost nearly said say says told tell tells goes asked ago anymore until
    stopped quit""")
GRAMMAR = _listed("""a an the and or but so that this these those it its of to in on at for with as
    by from about am is are was were be been being have has had do does did can there here then than
    just really very quite actually basically literally like kind sort well yeah yes okay ok oh um
    uh know mean guess thing things stuff something what which who when where how why because
    also too all some any get got go going up out one lot bit little much more even still""")
_BACKCHANNEL = re.compile(
    r"(?:\W*+(?:[mh]{2,}|u[hm]+|huh|a+h+a?|oh|ok(?:ay)?|ye(?:s|p|ah)|right|sure|i see|go on"
    r"|take your time|nods)\b){1,4}\W*"
)
_CONTRACTIONS = (
    (r"\bcan(?:'t|not)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"'m\b", " am"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r"'d\b", " would"),
    (r"\b(it|that|there|he|she|what|who)'s\b", r"\1 is"),
    (r"'s\b", ""),
)
_VERDICT = re.compile(r"\W*(?:(?:oh|well|um|look|honestly)\W+)*(yes|yeah|no|nope)\b", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """The text's words in lower case, with contractions spelled out."""
    text = text.casefold().replace("’", "'")
    for contraction, spelled_out in _CONTRACTIONS:
        text = re.sub(contraction, spelled_out, text)
    return re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d_]+", text)


def keywords(text: str) -> tuple[str, ...]:
    plain = GRAMMAR | NEGATIONS | FRAMES | OTHER_PEOPLE | SELF
    return tuple(dict.fromkeys(word for word in words_of(text) if word not in plain))


def is_backchannel(text: str) -> bool:
    """Whether the words only show that someone is listening, as "Mm-hm" does."""
    return _BACKCHANNEL.fullmatch(text.casefold()) is not None


def names(text: str) -> set[str]:
    """Capitalised words that do not open a sentence."""
    found = re.findall(r"(?<![.?!:“\"‘] )(?<![“\"‘])(?<!^)\b[^\W\d_]{2,}", text)
    return {word.casefold() for word in found if word[0].isupper()} - GRAMMAR - SELF


def is_ordinary(word: str) -> bool:
    """Whether it is an everyday word, and so no name just because it opens a sentence."""
    return word.casefold() in _ordinary_words()


@cache
def _ordinary_words() -> frozenset[str]:
    return _listed(assets.path("english", "ordinary_words.txt").read_text("utf-8"))


def numbers(text: str) -> set[str]:
    return {word for word in words_of(text) if word[0].isdigit() or word in NUMBER_WORDS}


def repeated_triples(words: Sequence[str]) -> int:
    triples = list(zip(words, words[1:], words[2:], strict=False))
    return len(triples) - len({*triples})


def verdict_of(answer: str) -> str | None:
    """The "yes" or "no" with which an answer opens, if it has one."""
    match = _VERDICT.match(answer)
    return match and ("no" if match[1].lower().startswith("n") else "yes")
