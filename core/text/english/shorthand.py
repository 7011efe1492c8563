"""Clinical shorthand in plain words."""

import re

import assets

_ASSET = assets.toml("english", "shorthand.toml")
_WORDS: dict[str, str] = _ASSET["words"]
_FORMS = [(re.compile(form["find"], re.IGNORECASE), form["say"]) for form in _ASSET["forms"]]
_SHORT = re.compile(
    r"(?<![\w/'’-])(?:[a-z]/[a-z]?(?![a-z/])|[a-z]+(?![\w'’]))|(?<= )[+&](?= )", re.I
)
# Capitals, digits run into letters, slashes and symbols, which a client may not know.
_STILL_SHORT = re.compile(r"\b(?!GP\b|TV\b|OK\b)[A-Z]{2,}|\b[a-z]/|\d/\d|[<>=~↑↓→@#]|\b[a-z]+\d")


def spelled_out(text: str) -> str:
    for form, words in _FORMS:
        text = form.sub(words, text)
    return _SHORT.sub(lambda m: _WORDS.get(m[0]) or _WORDS.get(m[0].lower(), m[0]), text)


def is_plain(text: str) -> bool:
    return _STILL_SHORT.search(text) is None
