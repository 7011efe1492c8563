"""The ways in which one line may name a speaker. The whole file says which of them does."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from core.text.transcripts.speakers import is_direction

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,:]\d{1,3}|-\d(?=#))?(?:\s?[ap]\.?m\b\.?|z\b)?"
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    rf"\d{{1,4}}[/.-]\d\d?(?:[/.-]\d{{1,4}})?|(?:\d\d? {_MONTH}|{_MONTH} \d\d?)(?:,? \d{{4}})?"
    r"|(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day"
)
_SPELLED = rf"(?:\d+ (?:hour|minute)s? )+\d+ seconds?(?:{_CLOCK})?"
_MOMENT = rf"(?:(?:{_DAY})(?:t|,? +(?:at )?))?{_CLOCK}|{_SPELLED}"
_SECONDS = r"\d+\.\d+s?"
_TO = r" ?(?:-+>?|–|→|to) ?"
_TIMES = rf"(?:{_MOMENT})(?:{_TO}(?:{_MOMENT}))?|{_SECONDS}{_TO}{_SECONDS}"
_ENCLOSED = rf"[\[(#<](?:{_TIMES}|{_SECONDS})[\])#>]"
# Atomic, so that no end of a time is given back to pass for a label. It may be a link.
_STAMP = rf"(?>{_ENCLOSED}(?:\(https?://[^\s)]+\))?|@?(?:{_TIMES}))"
_GAP = r"[ \t]*+(?:[-–—|·•,][ \t]*+)?"
_NUMBER = rf"\(?\d{{1,4}}[.)]?[ \t]+(?=\D|{_CLOCK})(?!{_MONTH} |(?:hour|minute)s? )"
_LEAD = (
    rf"(?:[-*•>#~]{{1,4}} ?|{_NUMBER})?[*_]{{0,2}}"
    rf"(?:(?P<before>{_STAMP})[*_]{{0,2}}:?{_GAP})?+(?:~ ?)?[*_]{{0,2}}"
)
_LABEL = (
    r"(?P<label>(?:[+\w]|\(\d+\))[^:：\[\]<>*\"“”?!;\t]{0,59}?(?:\[[^\W\d][\w ,]{0,30}])?)[*_]{0,2}"
)
_WITHIN_BRACKETS = r"[+\w][^\[\]()<>]{0,59}(?:\([^()]{1,30}\))?"
_AFTER = rf"(?:{_GAP}[*_]?(?<!\d)(?P<after>{_STAMP})[*_]{{0,2}})?"
# Not that of a web address, of a time, or of "[Speaker:1]".
_COLON = r"(?:：|:(?!//| ?\w+[\])>])(?!(?<=\d:)\d))"
_WORDS = rf"[*_]{{0,2}}[ \t]*(?:{_ENCLOSED}[ \t]*)?(?P<words>.*)"
_ONLY_A_STAMP = re.compile(rf"[*_#\s]*+(?:tc\s+)?{_STAMP}[*_:\s]*", re.IGNORECASE)
_LEADING_STAMP = re.compile(rf"{_STAMP}{_GAP}", re.IGNORECASE)
_STAMP_IN_SPEECH = re.compile(rf"[\[#]\d\d?:\d\d(?::\d\d)?(?:[.,-]\d+)?[\]#]|^{_ENCLOSED}", re.I)
_NO_LABEL = re.compile(r"[\d .]{1,4}$|\d+[:.]\d")
_ADDRESSED = re.compile(r"from +(.+?)(?: +to +.+)?", re.IGNORECASE)
_WITH_DIRECTION = re.compile(r"(.+?) ?[(\[]([^()]+)[)\]]")


class Shape(Enum):
    """In order of how surely each marks a speaker."""

    COLON = auto()
    TIMED_HEADER = auto()
    BRACKETS = auto()
    GAP = auto()
    DASH = auto()
    HEADER = auto()


@cache
def _patterns() -> dict[Shape, re.Pattern[str]]:
    """They are slow to compile, and most commands read no transcript."""
    return {
        shape: re.compile(_LEAD + pattern, re.IGNORECASE)
        for shape, pattern in {
            Shape.COLON: rf"[\[<]?{_LABEL}[\]>]?{_AFTER} *{_COLON}{_WORDS}",
            Shape.BRACKETS: rf"[\[(<](?P<label>{_WITHIN_BRACKETS})[\])>]{_AFTER}:?{_WORDS}",
            Shape.HEADER: rf"{_LABEL}(?<![.,…]){_AFTER}(?P<words>)$",
            Shape.GAP: rf"{_LABEL}{_AFTER}(?:\t| {{2}}){_WORDS}",
            Shape.DASH: rf"{_LABEL}{_AFTER}(?: [-–—>=|]+ |[;–—-] |—|(?(after) |(?!))){_WORDS}",
        }.items()
    }


@dataclass(frozen=True)
class Cut:
    """A line as a label and the words after it."""

    label: str
    words: str
    is_timed: bool

    @property
    def key(self) -> str:
        return self.label.casefold()


def cuts_of(line: str) -> dict[Shape, Cut]:
    cuts = {}
    for shape, pattern in _patterns().items() if line and not is_stamp(line) else ():
        if (match := pattern.match(line)) is None:
            continue
        label, words = " ".join(match["label"].replace(":", " ").split()), match["words"].strip()
        if (shape is Shape.BRACKETS and is_direction(label)) or _NO_LABEL.match(match["label"]):
            continue
        if addressed := _ADDRESSED.fullmatch(label):
            label = addressed[1]
        if (directed := _WITH_DIRECTION.fullmatch(label)) and is_direction(directed[2]):
            label, words = directed[1], f"({directed[2]}) {words}".strip()
        is_timed = bool(match["before"] or match["after"])
        is_timed_header = shape is Shape.HEADER and is_timed
        cuts[Shape.TIMED_HEADER if is_timed_header else shape] = Cut(label, words, is_timed)
    return cuts


def is_stamp(line: str) -> bool:
    return _ONLY_A_STAMP.fullmatch(line) is not None


def after_stamp(line: str) -> str | None:
    """The rest of a line that opens with a time, or None."""
    return line[stamp.end() :] if (stamp := _LEADING_STAMP.match(line)) else None


def without_stamps(words: str) -> str:
    return _STAMP_IN_SPEECH.sub("", words)
