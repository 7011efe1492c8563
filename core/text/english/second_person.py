"""Turns a short statement round, so that it can be said back to the one who made it."""

import re

from core.text.english.pronouns import WE, YOU, any_of, turned
from core.text.english.third_person import may_be_turned
from core.text.english.trim import trim
from core.text.english.words import keywords, words_of

_FEWEST_WORDS, _MOST_WORDS = 4, 16
# With any of these the pronouns may be someone else's, or the words a judgement and not a fact.
_UNSAFE = re.compile(
    rf"[\"“”?:]|--|{any_of((YOU, WE), 'subject', 'object', 'possessive')}"
    r"|\b(?:said|say|says|told|think|thought|thinking|suppose|guess"
    r"|should|must|always|never|nobody|everyone|yes|no|sorry|ready)\b",
    re.IGNORECASE,
)


def said_back(statement: str) -> str:
    """Its first sentence as a clause about "you", or nothing if that might change the meaning."""
    first = re.split(r"(?<=[.?!]) ", trim(statement))[0].rstrip(".!")
    fits = _FEWEST_WORDS <= len(first.split()) <= _MOST_WORDS and len(keywords(first)) >= 2
    if not fits or _UNSAFE.search(first) or not re.match(r"(?:I|My)\b", first):
        return ""
    return turned(first, YOU).replace("'", "’")


def addressed(sentence: str) -> str:
    """A first-person sentence said to its speaker, or nothing if that could mislead."""
    is_plain = may_be_turned(sentence) and {*YOU, *WE}.isdisjoint(words_of(sentence))
    return turned(sentence, YOU) if is_plain else ""
