"""Clinical shorthand in plain words."""

import re

import assets
from core.text.english.tick_boxes import boxes_in_words

_ASSET = assets.toml("english", "shorthand.toml")
_OF_RISK = assets.toml("english", "risk_shorthand.toml")
_WORDS: dict[str, str] = _ASSET["words"]
_FORMS = [(re.compile(form["find"], re.IGNORECASE), form["say"]) for form in _ASSET["forms"]]
_RISK_FORMS = [(re.compile(find, re.IGNORECASE), say) for find, say in _OF_RISK["forms"]]
_MASK = r"[*#@!$\d]"
_MASKED = re.compile(rf"\b[a-z]+(?:{_MASK}+[a-z]+)+\**|\b[a-z]+\*{{2,}}", re.IGNORECASE)
_SHORT = re.compile(
    r"(?<![\w/'’-])(?:[a-z]/[a-z]?(?![a-z/])|[a-z]+(?![\w'’]))|(?<= )[+&](?= )", re.I
)
# Capitals, digits run into letters, slashes and symbols, which a client may not know.
_STILL_SHORT = re.compile(r"\b(?!GP\b|TV\b|OK\b)[A-Z]{2,}|\b[a-z]/|\d/\d|[<>=~↑↓→@#]|\b[a-z]+\d")


def spelled_out(text: str) -> str:
    for form, words in _FORMS:
        text = form.sub(words, text)
    return _SHORT.sub(lambda m: _WORDS.get(m[0]) or _WORDS.get(m[0].lower(), m[0]), text)


def risk_spelled_out(sentence: str) -> str:
    """The sentence with its tick boxes, screen results and masked words put in plain words too."""
    text = _MASKED.sub(_unmasked, boxes_in_words(" ".join(sentence.split())))
    for form, words in _RISK_FORMS:
        text = form.sub(words, text)
    return " ".join(spelled_out(text).split()).strip("; ") or sentence


def _unmasked(word: re.Match[str]) -> str:
    shape = re.compile(re.sub(_MASK, ".", word[0]), re.IGNORECASE)
    meant = () if word[0].lower() in _OF_RISK["curses"] else _OF_RISK["masked"].split()
    return next(filter(shape.fullmatch, meant), word[0])


def is_plain(text: str) -> bool:
    return _STILL_SHORT.search(text) is None
