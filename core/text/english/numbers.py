"""Whole numbers, in digits or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * tens for tens, word in enumerate(_TENS, start=2)}
    | {"nought": 0, "nil": 0, "hundred": 100}
)
NUMBER = (
    r"(?<!\d)(?<!\d\.)\d{1,3}(?!\.?\d)|\b(?:(?:one |a )?hundred"
    rf"|(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)}|nought|nil)\b"
)
_NUMBER = re.compile(NUMBER, re.IGNORECASE)


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    value: int


def numbers_in(text: str) -> Iterator[Number]:
    return (Number(*found.span(), number_from(found[0])) for found in _NUMBER.finditer(text))


def number_from(words: str) -> int:
    """`words` is a match of NUMBER."""
    if words.isdecimal():
        return int(words)
    return min(sum(_VALUES.get(word, 0) for word in re.split("[ -]", words.casefold())), 100)
