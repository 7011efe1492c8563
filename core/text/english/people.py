"""The relatives and other people whom a text mentions."""

import re

import assets
from core.text.english.pronouns import THIRD_PERSONS
from core.text.english.words import names, words_of

_PEOPLE = {key: {key, *more.split()} for key, more in assets.toml("english", "people.toml").items()}
_ANYONE = {"someone", "somebody", "ex", *(form for each in THIRD_PERSONS for form in each)}


def people_in(text: str) -> set[str]:
    words = {word.removesuffix("s") for word in words_of(text)}
    return {person for person, spellings in _PEOPLE.items() if words & spellings}


def speaks_of_others(text: str) -> bool:
    return bool({*words_of(text)} & _ANYONE or people_in(text) or names(text))


def name_of(person: str, text: str) -> str:
    """What the text calls this relative, as in “my husband, Alex” or “a little boy named Max”."""
    spellings = "|".join(_PEOPLE.get(person, [person]))
    found = re.search(rf"\b(?:{spellings})(?:,| is)?(?: named| called)? ([A-Z][a-z]+)", text)
    return found[1] if found else ""
