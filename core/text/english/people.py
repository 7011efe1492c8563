"""The relatives and other people whom a text mentions."""

import assets
from core.text.english.words import words_of

_PEOPLE = {key: {key, *more.split()} for key, more in assets.toml("english", "people.toml").items()}


def people_in(text: str) -> set[str]:
    words = {word.removesuffix("s") for word in words_of(text)}
    return {person for person, spellings in _PEOPLE.items() if words & spellings}
