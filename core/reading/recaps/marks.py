"""Turns the classifier's score for each token into marked words and numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from core.domain.recap import MARKS
from core.text.english.numbers import numbers_in
from core.text.english.sentences import Range
from models.values import Evidence

_SURE, _SURE_OF_A_NUMBER, _SURE_OF_A_COMMA = 0.5, 0.35, 0.75
_FOR_ITS_FORM = 0.33
_WIDEST_GAP = 4
_OUT_OF = r"(?:%|/100?)?"
_SHIFT = re.compile(
    rf"(?P<first>\d{{1,3}}){_OUT_OF}(?: ?(?:-+>|=>|[>→]) ?(?P<last>\d{{1,3}}){_OUT_OF})+"
)
_NUMBERS = ("total", "item9", "belief", "belief_after", "distress", "distress_after")
# Words take at most one of the marks in a group.
_GROUPS = [("task", "done", "partly", "undone"), ("thought", "balanced"), ("med", "stopped")]
_GROUPS += [(name,) for name in MARKS if not any(name in each for each in (_NUMBERS, *_GROUPS))]
_QUOTED = ("thought", "balanced")
_LISTED = ("task", "done", "onset", "goal", "next")
_BETWEEN_ITEMS = frozenset(", ; : + & .".split())
_WORD = re.compile(r"[^\W_]+(?:['’./:-][^\W_]+)*|\S")
_QUOTATION = re.compile(r'"([^"]+)"|“([^”]+)”')
_JOINING = frozenset("and & + , ; . - – — : / ( then also plus but".split())


class Marked(NamedTuple):
    name: str
    start: int
    end: int
    odds: float = 1


def marks_in(
    text: str,
    start: int,
    end: int,
    tokens: Mapping[str, Sequence[Evidence]],
    plain: Sequence[Marked],
) -> list[Marked]:
    """The marked words and numbers in one sentence, in the order typed.

    `plain` are the scores that their form alone would give.
    """
    found = _in_pairs(text, (start, end), list(_numbers(text, start, end, tokens, plain)))
    found = _of_one_scale(found)
    words = [word.span() for word in _WORD.finditer(text, start, end)]
    for group in _GROUPS:
        for first, last in _runs(text, words, [tokens[name] for name in group]):
            name = max(group, key=lambda name: _strength(tokens[name], first, last))
            if name in _QUOTED:
                first, last = _to_its_quotation_marks(text, (start, end), (first, last))
            elif name in _LISTED:
                first, last = _to_its_item(text, words, (first, last))
            first, last = _with_its_brackets(text, first, last, end)
            # Words in a bracket of the mark before, or in its quotation, are part of that one.
            if not any(each.name in group and first < each.end for each in found):
                found.append(Marked(name, first, last))
    return sorted(found, key=lambda mark: (mark.start, mark.name))


def _numbers(
    text: str,
    start: int,
    end: int,
    tokens: Mapping[str, Sequence[Evidence]],
    plain: Sequence[Marked],
) -> Iterator[Marked]:
    for number in numbers_in(text[start:end]):
        place = (start + number.start, start + number.end)
        odds = {name: _strength(tokens[name], *place) for name in _NUMBERS}
        for mark in plain:
            odds[mark.name] += _FOR_ITS_FORM if (mark.start, mark.end) == place else 0
        if sum(odds.values()) >= _SURE_OF_A_NUMBER:
            name = max(odds, key=odds.__getitem__)
            yield Marked(name, *place, round(odds[name], 2))


def _in_pairs(text: str, sentence: Range, numbers: list[Marked]) -> list[Marked]:
    """The marks, with ratings that are joined by arrows made one pair: the first and the last."""
    marks = list(numbers)
    for chain in _SHIFT.finditer(text, *sentence):
        own = [mark for mark in numbers if chain.start() <= mark.start < chain.end()]
        rated = [mark for mark in own if mark.name.startswith(("belief", "distress"))]
        if rated and len(rated) == len(own):
            name = max(rated, key=lambda mark: mark.odds).name.removesuffix("_after")
            marks = [mark for mark in marks if mark not in own]
            marks += [
                Marked(name, *chain.span("first")),
                Marked(f"{name}_after", *chain.span("last")),
            ]
    return marks


def _of_one_scale(numbers: list[Marked]) -> list[Marked]:
    """The marks, with a last rating of belief taken for distress if the rest are of distress.

    A last rating belongs with the first in its sentence.
    """
    if {mark.name for mark in numbers} != {"distress", "belief_after"}:
        return numbers
    return [mark._replace(name=mark.name.replace("belief", "distress")) for mark in numbers]


def _strength(tokens: Sequence[Evidence], start: int, end: int) -> float:
    within = [token.probability for token in tokens if token.start < end and start < token.end]
    return sum(within) / len(within) if within else 0


def _runs(
    text: str, words: Sequence[Range], group: Sequence[Sequence[Evidence]]
) -> Iterator[Range]:
    if not any(token.probability >= _SURE / len(group) for tokens in group for token in tokens):
        return
    spelled = [text[start:end].lower() for start, end in words]
    marked = [
        sum(_strength(tokens, *word) for tokens in group)
        >= (_SURE_OF_A_COMMA if spelling in ",;" else _SURE)
        for word, spelling in zip(words, spelled, strict=True)
    ]
    # A few doubtful words do not make two marks of one; a comma or an "and" does.
    for before, after in pairwise([n for n, is_marked in enumerate(marked) if is_marked]):
        if after - before <= _WIDEST_GAP and _JOINING.isdisjoint(spelled[before + 1 : after]):
            marked[before:after] = [True] * (after - before)
    for is_marked, indexes in groupby(range(len(words)), marked.__getitem__):
        run = list(indexes)
        content = [n for n in run if spelled[n] not in _JOINING and spelled[n][0].isalnum()]
        if is_marked and any(len(spelled[n]) > 1 for n in content):
            last = content[-1]
            if last < run[-1] and spelled[last + 1] == "%":
                last += 1
            yield words[content[0]][0], words[last][1]


def _to_its_quotation_marks(text: str, sentence: Range, run: Range) -> Range:
    for quotation in _QUOTATION.finditer(text, *sentence):
        first, last = quotation.span(quotation.lastindex or 0)
        if first < run[1] and run[0] < last:
            return first, first + len(text[first:last].rstrip(" .,"))
    return run


def _to_its_item(text: str, words: Sequence[Range], run: Range) -> Range:
    """The run, widened to the edge of its item in a list if it stops a word or two short."""

    def rest(beyond: Sequence[Range], most: int) -> list[Range]:
        item = list(takewhile(lambda word: text[slice(*word)] not in _BETWEEN_ITEMS, beyond))
        spelled = [text[slice(*word)].lower() for word in item]
        is_plain = all(word[0].isalnum() and word not in {*_JOINING, "to"} for word in spelled)
        return item if is_plain and len(item) <= most else []

    before = [word for word in reversed(words) if word[1] <= run[0]]
    # The words that open a sentence are more often a lead, such as "Agreed to".
    in_a_list = any(text[slice(*word)] in _BETWEEN_ITEMS for word in before)
    after = [word for word in words if word[0] >= run[1]]
    whole = [run, *rest(before, 2 if in_a_list else 0), *rest(after, 1)]
    return min(whole)[0], max(whole)[1]


def _with_its_brackets(text: str, start: int, end: int, limit: int) -> Range:
    """The range, extended to the close of any bracket or quotation that it ends inside."""
    for opening, closing in ("()", '""', "“”"):
        words = text[start:end]
        unclosed = (
            words.count('"') % 2 if opening == '"' else words.rfind(opening) > words.rfind(closing)
        )
        if unclosed and (close := text.find(closing, end, limit)) >= 0:
            end = close + 1
    return start, end
