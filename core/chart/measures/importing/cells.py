"""What one cell or heading says."""

import re
from functools import lru_cache

import assets
from core.text.written_dates import moment_in

WORDS = assets.toml("score_sheets.toml")
_NUMBER = re.compile(
    r"'?\+?(\d{1,3})(?:[.,]0+)?(?: ?(?:/|out of) ?(?:27|21|3))?(?: ?[-–:=(.]? ?([a-z].*))?", re.I
)
_MAY_BE_A_DATE = re.compile(r"\d[/. -]\w|\w[/. -]\d|^\d{8}$")


@lru_cache(4096)
def plain(text: str) -> str:
    """The text's words in lower case, however they were run together or punctuated."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " ", text)
    return " ".join(re.findall(r"[^\W_]+", apart.casefold()))


def says(what: str, text: str) -> bool:
    """Whether the text matches the pattern of this name in assets/score_sheets.toml."""
    return re.search(WORDS[what], plain(text)) is not None


@lru_cache(4096)
def number_in(cell: str) -> int | None:
    """A score or an answer, in figures or in words. The words decide, since forms count from 1."""
    figures = _NUMBER.fullmatch(cell)
    words = plain(figures[2] or "" if figures else cell)
    worded = next((n for n, answer in enumerate(WORDS["answers"]) if re.match(answer, words)), None)
    if worded is not None or figures is None:
        return worded
    return None if is_date(cell) or re.search(r"\d", words) else int(figures[1])


@lru_cache(4096)
def is_date(cell: str) -> bool:
    """Whether the cell holds a day, even one that lacks its year."""
    is_likely = _MAY_BE_A_DATE.search(cell) and not re.fullmatch(r"\d+[.,/-]\d+", cell)
    return bool(is_likely) and moment_in(cell, year=2000) is not None
