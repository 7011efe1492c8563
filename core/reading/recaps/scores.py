"""Today's questionnaire scores. The classifier says which numbers they are, and patterns whose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.domain.facts import Found, Score
from core.domain.instruments import (
    HIGHEST_ANSWER,
    INSTRUMENTS,
    OTHER_SCALES,
    Instrument,
    Instruments,
)
from core.domain.recap import Mark, Sentence
from core.reading.recaps.marks import Marked
from core.text.english.numbers import NUMBER, number_from
from core.text.english.pronouns import THIRD_PERSONS, any_of

_ITEM_NINE = r"\b(?:item|itm|question|qn?|i|#) ?#?(?:9|nine)\b"
_ASSIGNED = rf"(?: score| total| today)*(?: *[:=]| +[-–]| is| was| of)? *(?P<number>{NUMBER})"
_NOT_COMPARED = r"(?!\)? ?(?:\([^()]*\) ?)?(?:-+>|[→>]|to\b|last\b|at\b|/ ?\d\b))"
# The clinician's name for a scale may be an everyday word, as in "sleep 5 hours".
_A_UNIT = re.compile(r"[.,:-]\d| ?(?:%|(?!(?:today|now|and|points?|out of|up|down)\b)[a-z])", re.I)
_EARLIER = re.compile(
    r"\b(?:last|prev\w*|baseline|intake|ago|target|aim\w*|goal)\b(?:(?!today|now)[^;()])*$", re.I
)
_ON_THE = re.compile(
    rf"(?:/\d+| out of (?:{NUMBER}))?(?: points)? on "
    rf"(?:(?:the|today['’]s|{any_of(THIRD_PERSONS, 'possessive')}) )?$",
    re.I,
)
_LISTED = re.compile(r" ?(?:[/,&+]|,? and) ?", re.IGNORECASE)


@dataclass(frozen=True)
class _Mention:
    instrument: str
    start: int
    end: int


def _any_name(instruments: Instruments) -> str:
    """A pattern for any scale's name. That of one of these matches the group "_" and its key."""
    # The clinician's own come first, longest first, so that "PHQ-9 teen" is not the PHQ-9.
    in_order = sorted(instruments.values(), key=lambda i: (i.key in INSTRUMENTS, -len(i.name)))
    names = "|".join(f"(?P<_{each.key}>{each.spelling})" for each in in_order)
    return rf"(?<![a-z])(?:{names}|{OTHER_SCALES})(?![a-z])"


def plain_marks(text: str, start: int, end: int) -> list[Marked]:
    return [
        Marked("item9" if found["item"] else "total", *found.span("number"))
        for found in _plainly_written(text, start, end, INSTRUMENTS)
        if found["item"] or any(found[f"_{key}"] for key in INSTRUMENTS)
    ]


def _plainly_written(
    text: str, start: int, end: int, instruments: Instruments
) -> list[re.Match[str]]:
    """The numbers that follow their name and are not compared with another.

    With no model, only these are taken.
    """
    plain = rf"(?:(?P<item>{_ITEM_NINE})|(?>{_any_name(instruments)})){_ASSIGNED}{_NOT_COMPARED}"
    return [
        found
        for found in re.compile(plain, re.IGNORECASE).finditer(text, start, end)
        if not _EARLIER.search(text, max(start, found.start() - 60), found.start())
        and not _is_in_a_list(text, found.start())
    ]


def _is_in_a_list(text: str, start: int) -> bool:
    return start > 1 and text[start - 1] == "/" and not text[start - 2].isspace()


def scores_in(sentences: Sequence[Sentence], instruments: Instruments = INSTRUMENTS) -> list[Found]:
    """Today's score on each instrument that the recap gives one for.

    Of two totals that are both taken for today's, the surer stands.
    """
    found: dict[str, tuple[Mark, Sentence]] = {}
    answers: list[Mark] = []
    earlier: list[_Mention] = []
    for sentence in sentences:
        mentions = _mentions(sentence, instruments)
        for key, mark in _totals(_with_own_totals(sentence, instruments), mentions, earlier[-1:]):
            on = instruments.get(key)
            fits = on and not on.retired and number_from(mark.text) <= on.highest
            if fits and (key not in found or mark.odds >= found[key][0].odds):
                found[key] = mark, sentence
        answers += sentence.marked("item9")
        earlier = mentions
    return [
        Found(
            Score(key, number_from(mark.text), _item_nine(instruments[key], sentence, answers)),
            sentence.span,
        )
        for key, (mark, sentence) in found.items()
    ]


def _with_own_totals(sentence: Sentence, instruments: Instruments) -> Sentence:
    """The sentence, with each plainly written total on a scale of the clinician's own marked.

    A recap is sorted without the vault, and so without the names of these.
    """
    own, span = instruments.keys() - INSTRUMENTS.keys(), sentence.span
    marks = {(mark.name, mark.span.start): mark for mark in sentence.marks}
    for found in _plainly_written(span.quote, 0, len(span.quote), instruments) if own else ():
        if any(found[f"_{key}"] for key in own) and not _A_UNIT.match(span.quote, found.end()):
            start, end = (span.start + place for place in found.span("number"))
            number = replace(span, start=start, end=end, quote=found["number"])
            marks["total", start] = Mark("total", number, found["number"])
    return replace(sentence, marks=tuple(sorted(marks.values(), key=lambda m: m.span.start)))


def _item_nine(instrument: Instrument, total_in: Sentence, answers: Sequence[Mark]) -> int | None:
    """The answer to item 9 that goes with today's total, if the instrument has a risk item.

    An answer in a sentence before today's total belongs to an earlier total.
    """
    own = (number_from(mark.text) for mark in answers if mark.span.start >= total_in.span.start)
    fitting = (answer for answer in own if answer <= HIGHEST_ANSWER and instrument.risk_item)
    return next(fitting, None)


def _mentions(sentence: Sentence, instruments: Instruments) -> list[_Mention]:
    offset = sentence.span.start
    return [
        _Mention((found.lastgroup or "")[1:], offset + found.start(), offset + found.end())
        for found in re.finditer(_any_name(instruments), sentence.span.quote, re.IGNORECASE)
    ]


def _totals(
    sentence: Sentence, mentions: Sequence[_Mention], earlier: Sequence[_Mention]
) -> Iterator[tuple[str, Mark]]:
    def between(start: int, end: int) -> str:
        return sentence.span.quote[start - sentence.span.start : end - sentence.span.start]

    def owner(mark: Mark) -> _Mention | None:
        before = [mention for mention in mentions if mention.end <= mark.span.start]
        after = next((mention for mention in mentions if mention.start >= mark.span.end), None)
        if after and (not before or _ON_THE.match(between(mark.span.end, after.start))):
            return after
        # In "PHQ-9/GAD-7: 14/9" the totals come in the order of the names.
        listed = before[-1:]
        for mention in reversed(before[:-1]):
            if not _LISTED.fullmatch(between(mention.end, listed[0].start)):
                break
            listed.insert(0, mention)
        waiting = (mention for mention in listed if mention not in taken)
        return next(waiting, None) or next(iter(listed[-1:] or earlier), None)

    taken: set[_Mention] = set()
    for mark in sentence.marked("total"):
        in_a_name = any(mention.start <= mark.span.start < mention.end for mention in mentions)
        if not in_a_name and (mention := owner(mark)):
            taken.add(mention)
            yield mention.instrument, mark
