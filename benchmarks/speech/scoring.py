"""Compares what was heard with what was said."""

import re
from difflib import SequenceMatcher

import numpy as np
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer


class Words:
    """Whisper's own normaliser, with "PHQ9" as "PHQ-9" and "milligrams" as "mg"."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self._normalised = EnglishTextNormalizer(spellings)

    def __call__(self, text: str) -> list[str]:
        text = re.sub(r"(?<=[A-Za-z])(?=\d)|(?<=\d)(?=mg)", " ", text.replace("’", "'"))
        return [re.sub("^milligram(me)?s?$", "mg", word) for word in self._normalised(text).split()]


def errors(said: list[str], heard: list[str]) -> int:
    """The fewest words to change, add or drop."""
    row = steps = np.arange(len(heard) + 1)
    for word in said:
        kept = row[:-1] + (np.array(heard, dtype=object) != word)
        row = np.concatenate([[row[0] + 1], np.minimum(kept, row[1:] + 1)])
        row = np.minimum.accumulate(row - steps) + steps
    return int(row[-1])


def kept_facts(said: list[str], heard: list[str], facts: list[list[str]]) -> list[bool]:
    """Whether every word of each fact was heard, in its place and with none between."""
    blocks = SequenceMatcher(None, said, heard, autojunk=False).get_matching_blocks()
    kept, taken = [], set()
    for fact in facts:
        places = [n for n in range(len(said)) if said[n : n + len(fact)] == fact]
        place = next((n for n in places if (n, *fact) not in taken), None)
        taken.add((place, *fact))
        is_there = place is not None
        kept.append(is_there and any(a <= place <= a + size - len(fact) for a, _, size in blocks))
    return kept


def seconds_by_speaker(said: list[dict], phrases: list, turns: list) -> tuple[float, float]:
    """The seconds of heard words given to the right speaker, under the best naming, and in all."""
    shares: dict[tuple[str, str], float] = {}
    for word in (word for phrase in phrases for word in phrase.words):
        middle = (word.start + word.end) / 2
        given = min(turns, key=lambda turn: max(turn.start - middle, middle - turn.end))
        truth = min(said, key=lambda turn: max(turn["start"] - middle, middle - turn["end"]))
        pair = (given.speaker, truth["speaker"])
        shares[pair] = shares.get(pair, 0) + word.end - word.start
    namings = ((a, b) for a, _ in shares for b, _ in shares if a != b)
    rights = (shares.get((a, "client"), 0) + shares.get((b, "therapist"), 0) for a, b in namings)
    return max(rights, default=max(shares.values())), sum(shares.values())
