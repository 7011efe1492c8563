"""What some words say, mostly by the patterns in assets/moving_in.toml."""

import re

import assets
from core.chart.measures.importing.cells import plain
from core.chart.measures.importing.columns import is_a_full_name
from core.text.english.words import is_ordinary

WORDS = assets.toml("moving_in.toml")


def reads_as(what: str, text: str) -> bool:
    return re.search(WORDS[what], plain(text)) is not None


def looks_like_a_name(text: str) -> bool:
    """Whether it is two or three words, not all of which are everyday ones as in "Sleep Diary"."""
    return is_a_full_name(text.title()) and not all(map(is_ordinary, plain(text).split()))


def first_to_match(table: str, words: str) -> str | None:
    """The key of the first pattern in this table that the plain words match."""
    return next((key for key, pattern in WORDS[table].items() if re.search(pattern, words)), None)
