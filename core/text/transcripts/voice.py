"""Tells speech from a clinician's note by its grammar, with no model."""

import re
from collections.abc import Iterable

from core.text.transcripts.speakers import WORDS

_VOICE = WORDS["voice"]
_QUOTED = re.compile(r"[\"“][^\"“”\n]{0,400}[\"”]|(?<!\w)['‘][^'‘’\n]{0,400}['’](?!\w)")
_SPOKEN = re.compile(
    rf"[?？؟]\W{{0,9}}$|\? |\b(?:{_VOICE['personal']})\b"
    rf"|^\W{{0,9}}(?:{_VOICE['opening']})(?:[,.!-]|$)",
    re.I,
)
_REPORT = re.compile(rf"\W*(?:(?:also|still|now) )?(?:{_VOICE['reporting']})\b", re.I)
_CLINICAL = re.compile(rf"\b(?:{_VOICE['clinical']})\b", re.I)
_TERSE = re.compile(r"\W*(?:\w+ )?\w+ed\b", re.I)
_THIRD_PERSON = re.compile(r"\b(?:s?he|her|his|him)\b", re.I)
_PERSONAL = re.compile(rf"\b(?:{_VOICE['personal']})\b", re.I)
_QUESTION = re.compile(r"(?:^|(?<=[.?!] ))[^.?!\n]{1,300}\?", re.MULTILINE)
_YOU = re.compile(r"\byou(?:rs?)?\b", re.I)


def is_spoken(text: str) -> bool:
    return not _REPORT.match(text) and _SPOKEN.search(_unquoted(text)) is not None


def is_reported(text: str) -> bool:
    is_terse = _TERSE.match(text) or _CLINICAL.search(text)
    return bool(_REPORT.match(text) or (is_terse and not is_spoken(text)))


def reads_as_a_note(texts: Iterable[str]) -> bool:
    return sum(is_reported(text) - is_spoken(text) for text in texts) > 0


def is_a_conversation(text: str) -> bool:
    """Whether text with no labels or times has one person putting questions to another."""
    own, lines = _unquoted(text), [line for line in text.splitlines() if line]
    if all(line.startswith(('"', "“")) for line in lines):
        own = text
    questions = _QUESTION.findall(own)
    is_asking = len(questions) > 1 and any(map(_YOU.search, questions))
    is_in_turns = (
        bool(questions and _YOU.search(own)) and 2 * sum(map(is_spoken, lines)) > len(lines) > 3
    )
    about_others = len(_THIRD_PERSON.findall(own)) + 3 * len(_CLINICAL.findall(own))
    return (is_asking or is_in_turns) and len(_PERSONAL.findall(own)) > about_others


def ends_a_sentence(text: str) -> bool:
    return text.rstrip("\"”’')] ").endswith((*".?!。？！",))


def _unquoted(text: str) -> str:
    return _QUOTED.sub("", text)
