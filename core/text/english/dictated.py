"""Dictation as it would be typed: with its spoken punctuation, and without its hesitations."""

import re

import assets

_ASSET = assets.toml("speech.toml")
_MARKS: list[tuple[str, str]] = _ASSET["marks"]
_RESPELLINGS = [(re.compile(said, re.IGNORECASE), typed) for said, typed in _ASSET["respellings"]]
_SAID = re.compile("|".join(rf"\b({words})\b" for words, _ in _MARKS), re.IGNORECASE)
# The recogniser puts marks of its own around one that is spoken.
_GUESSED = " ,.;:?!"
_OPENING, _ENDING = "“(", ".?!\n"


def as_typed(heard: str) -> str:
    for said, typed in _RESPELLINGS:
        heard = said.sub(typed, heard)
    return _punctuated(heard)


def _punctuated(heard: str) -> str:
    text, place, mark = "", 0, ""
    for said in _SAID.finditer(heard):
        text = _followed_by(text, mark, heard[place : said.start()])
        mark, place = _MARKS[(said.lastindex or 1) - 1][1], said.end()
        if mark in _OPENING:
            text += mark
        elif mark.isspace() or mark == "”":
            text = text.rstrip(" ,") + mark
        else:
            text = text.rstrip(_GUESSED) + mark
    return _followed_by(text, mark, heard[place:]).strip(" ")


def _followed_by(text: str, mark: str, words: str) -> str:
    if not mark:
        return text + words
    if not (words := words.lstrip(_GUESSED)):
        return text
    words = words[0].upper() + words[1:] if mark[0] in _ENDING else words
    return text + words if mark.isspace() or mark in _OPENING else f"{text} {words}"
