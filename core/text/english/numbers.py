"""Whole numbers, in digits or in words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * tens for tens, word in enumerate(_TENS, start=2)}
    | {"nought": 0, "nil": 0, "hundred": 100}
)
# Words that give an amount. "One" is more often a pronoun.
NUMBER_WORDS = frozenset(
    (_VALUES.keys() - {"one", "nought", "nil"}) | {"thousand", "half", "once", "twice"}
)
NUMBER = (
    r"(?<!\d)(?<!\d\.)\d{1,3}(?!\.?\d)|\b(?:(?:one |a )?hundred"
    rf"|(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)}|nought|nil)\b"
)
_NUMBER = re.compile(NUMBER, re.IGNORECASE)
_AMOUNTS = {"once": 1, "twice": 2, "half": 0.5, "thousand": 1000}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
# What a writer may fairly put as a number.
_IMPLIED = {word: value for value, word in enumerate(_ORDINALS, start=1)} | {
    **dict.fromkeys(("couple", "both", "fortnight", "fortnightly"), 2),
    **{"scale": 10, "dozen": 12, "half": 30},
}
_MULTIPLES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
OUT_OF_TEN = re.compile(r"(?:out of |/ ?)(?:10|ten)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    value: int


def numbers_in(text: str) -> Iterator[Number]:
    return (Number(*found.span(), number_from(found[0])) for found in _NUMBER.finditer(text))


def number_from(words: str) -> int:
    """The value of `words`, which is a match of NUMBER."""
    if words.isdecimal():
        return int(words)
    return min(sum(_VALUES.get(word, 0) for word in re.split("[ -]", words.casefold())), 100)


def amounts_in(text: str) -> set[float]:
    """The amounts that the text gives, but for 1, which is more often "a" or a pronoun."""
    return {
        *(float(digits.replace(",", "")) for digits in _DIGITS.findall(text)),
        *(number.value for number in numbers_in(_DIGITS.sub(" ", text))),
        *_values_of(text, _AMOUNTS),
    } - {1}


def amounts_implied(text: str) -> set[float]:
    """The text's amounts, and any other number that a writer could fairly take from it."""
    given = amounts_in(text)
    scaled = (amount * times for amount in given for times in _values_of(text, _MULTIPLES))
    return {*given, *scaled, *_values_of(text, _IMPLIED)}


def _values_of(text: str, words: Mapping[str, float]) -> list[float]:
    return [words[word] for word in re.findall("[a-z]+", text.casefold()) if word in words]


def lone_rating(text: str) -> int | None:
    """The one rating in an answer, out of 100; None if it has none, or several."""
    values = {number.value for number in numbers_in(text) if _may_be_a_rating(text, number)}
    scale = 10 if OUT_OF_TEN.search(text) else 1
    return values.pop() * scale if len(values) == 1 and max(values) * scale <= 100 else None


def _may_be_a_rating(text: str, number: Number) -> bool:
    before, after = text[: number.start].lower(), text[number.end :]
    is_the_scale = before.endswith(("of ", "of a ", "/"))
    is_in_a_word = before[-1:].isalpha() or after[:1].isalpha()
    # A small number in words is more often a count, as in "for two days" or "nil".
    typed = text[number.start : number.end].lower()
    is_a_count = not typed.isdecimal() and number.value < 20 and typed not in ("zero", "ten")
    return not (is_the_scale or is_in_a_word or is_a_count)
