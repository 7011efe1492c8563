"""Dictation: the text so far, which grows and is revised as more is said."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from core.reading.speech.doubts import doubts_in
from core.reading.speech.transcriber import Transcriber
from core.text.english.dictated import as_typed
from models.speech.values import Ears, Samples, Word

# In seconds. A shorter silence is a pause for thought, and the sentence may go on after it.
_PATIENCE = 3.0


@dataclass(frozen=True)
class Dictated:
    """`doubts` gives the start and end, in the text, of each word to look at."""

    text: str
    doubts: list[tuple[int, int]]


class Dictation:
    def __init__(self, ears: Ears, hint: str) -> None:
        self._transcriber = Transcriber(ears, hint, patience=_PATIENCE, voices=False)
        self._words: list[Word] = []

    def hear(self, sound: Samples, *, is_last: bool = False) -> Dictated:
        """All that has been said. Only the words since the last long pause may yet change."""
        self._transcriber.add(sound)
        settled = self._transcriber.settle(all_of_it=is_last)
        self._words += [word for phrase in settled.phrases for word in phrase.words]
        words = [*self._words, *self._transcriber.so_far()]
        heard = [word.text.strip() for word in words]
        text = as_typed(" ".join(heard))
        return Dictated(text, [*_places(text, heard, doubts_in(words))])


def _places(text: str, heard: list[str], wanted: Collection[int]) -> Iterator[tuple[int, int]]:
    """Where the wanted words stand in the text, or whatever was typed for them."""
    typed = [*re.finditer(r"\S+", text)]
    matcher = SequenceMatcher(None, heard, [word[0] for word in typed], autojunk=False)
    for change, first, after, start, end in matcher.get_opcodes():
        if change == "equal":
            yield from (typed[start + n - first].span() for n in range(first, after) if n in wanted)
        elif change == "replace" and any(n in wanted for n in range(first, after)):
            yield typed[start].start(), typed[end - 1].end()
