"""Reads the JSON of a speech recogniser, by finding the list that holds the speech."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from core.domain.errors import Refusal, refusing
from core.text.english.words import words_of
from core.text.transcripts.layout import Layout, Speech
from core.text.transcripts.speakers import WORDS

_IS_JSON = re.compile(r'\A\s*(?:\[\s*)?\{\s*["}]|"\w+"\s*:\s*\[\s*[{\]]')
_SPEAKER_KEYS, _SPEECH_KEYS = WORDS["speaker_fields"].split(), WORDS["speech_fields"].split()
_MOST_VALUES = 3_000_000
_DAMAGED = "The JSON is damaged, or holds no list of what was said."


def read_segments(text: str) -> Layout | None:
    if not _IS_JSON.search(text):
        return None
    if text.count(",") > _MOST_VALUES:
        raise Refusal(f"The JSON has more than the limit of {_MOST_VALUES:,} values.")
    with refusing(_DAMAGED):
        one_a_line = re.sub(r"}[ \t\r]*\n\s*\{", "},{", text)
        tree = json.loads(f"[{one_a_line}]")
        lists = _lists(tree if tree[1:] else tree[0])
        readings = [[s for item in items for s in _speeches(item)] for items in lists]
        speeches = max(readings, key=_merit)
        said = {word for speech in speeches for word in words_of(f"{speech.speaker} {speech.text}")}
        phrases = (each for each in _strings(tree) if " " in each.strip())
        return Layout(speeches, [each for each in phrases if not {*words_of(each)} <= said])


def _lists(node: Any) -> Iterator[list[dict[str, Any]]]:
    """Each list of objects, from the outside in. One of several objects is not entered."""
    if isinstance(node, list) and node and all(isinstance(item, dict) for item in node):
        yield node
        if len(node) > 1:
            return
    for child in _children(node):
        yield from _lists(child)


def _merit(speeches: list[Speech]) -> tuple[bool, int, int]:
    """A reading is better if it names speakers, then if it holds more, then if it is in turns."""
    letters = sum(character.isalnum() for speech in speeches for character in speech.text)
    is_by_word = all(" " not in speech.text for speech in speeches)
    return any(speech.speaker for speech in speeches), letters, 0 if is_by_word else len(speeches)


def _speeches(segment: dict[str, Any]) -> list[Speech]:
    """The segment's speech, cut wherever its words give another speaker than it does."""
    speaker, text = _speaker(segment), _field(segment, _SPEECH_KEYS, str)
    parts: list[Any] = next((value for value in segment.values() if _is_list_of_speech(value)), [])
    words = [speech for part in parts for speech in _speeches(part)]
    if text is None and not words:
        return []
    last = next((word.speaker for word in words if word.speaker), speaker)
    for word in words:
        # A recogniser gives no speaker to a word that it could not place in time.
        word.speaker = last = word.speaker or last
    if text is not None and {word.speaker for word in words} <= {speaker}:
        return [Speech(speaker, [text])]
    if text is not None and words_of(text) != words_of(_joined(words)):
        return [Speech("", [text])]
    runs = groupby(words, key=lambda word: word.speaker)
    return [Speech(name, [_joined([*run])]) for name, run in runs]


def _joined(words: list[Speech]) -> str:
    return re.sub(r"\s+(?=[.,?!])", "", " ".join(word.text for word in words))


def _is_list_of_speech(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value) and bool(value)


def _speaker(segment: dict[str, Any]) -> str:
    found = _field(segment, _SPEAKER_KEYS, str | int | dict)
    return _speaker(found) if isinstance(found, dict) else "" if found is None else str(found)


def _field(segment: dict[str, Any], keys: list[str], kind: Any) -> Any:
    own = {key.replace("_", "").casefold(): value for key, value in segment.items()}
    return next((own[key] for key in keys if isinstance(own.get(key), kind)), None)


def _strings(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    for child in _children(node):
        yield from _strings(child)


def _children(node: Any) -> list[Any]:
    return [*node.values()] if isinstance(node, dict) else node if isinstance(node, list) else []
