"""What a heading, or the label of a row, says about a score."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from core.chart.measures.importing.cells import WORDS, plain, says
from core.domain.instruments import INSTRUMENTS, OTHER_SCALES, WITH_ITEMS, Instrument, Instruments

_NAMES = {key: re.compile(rf"\b(?:{key[:3]}|{WORDS[key]['spelled']})\b") for key in WITH_ITEMS}
_OTHERS = re.compile(
    rf"\b(?:{'|'.join(each.spelling for each in INSTRUMENTS.values() if not each.items)}"
    rf"|core|{OTHER_SCALES.removesuffix('|mood')})\b"
)
_RANGE = re.compile(
    r"\b0 (?:to )?\d+\b|\bout of \d+|\b(?:2|two) weeks|\b\d item\b(?! (?:\d|nine))|\b(?:27|21)$"
)
_ITEM = re.compile(r"\b(?:item|question|qn?)(?: \d+)*? 0?(\d+)\b(?! \d)")
_SHORT_NAME_WORDS = 3


@dataclass(frozen=True)
class Named:
    """A score as a heading names it. With no item it is a total.

    The instrument is None if the heading leaves that to its surroundings. A `loose` item, such as
    "Trouble sleeping" or "PHQ2", is one only among the other items.
    """

    instrument: str | None
    item: int | None = None
    loose: bool = False


class Names:
    """Reads the names of a vault's instruments, of which some may be the clinician's own."""

    def __init__(self, instruments: Instruments) -> None:
        self.instruments = instruments
        # The clinician's own come last in a catalogue, and their names outrank a spelling of ours.
        kept_as_totals = (each for each in reversed([*instruments.values()]) if not each.items)
        self._totals = {each.key: _heading_of_total(each) for each in kept_as_totals}
        self.total = lru_cache(4096)(self._total)

    def score(self, text: str) -> Named | None:
        return Named(key) if (key := self.total(text)) else score_named(text)

    def _total(self, text: str) -> str | None:
        """The key of the instrument with no items whose total the text names."""
        words = f"{plain(text)} "
        return next((key for key, total in self._totals.items() if total.fullmatch(words)), None)


def _heading_of_total(instrument: Instrument) -> re.Pattern[str]:
    spelled, about = WORDS["totals_only"].get(
        instrument.key, (instrument.spelling, plain(instrument.about))
    )
    name = f"(?:{instrument.spelling}|{spelled})"
    in_range = rf"(?:\d+ (?:to )?|out of )?{instrument.highest}"
    beside = f"{WORDS['totals']}|{WORDS['with_a_total']}|{about}"
    return re.compile(f"(?:(?:{beside}) )*{name} (?:(?:{name}|{beside}|{in_range}) )*+", re.I)


BUILT_IN = Names(INSTRUMENTS)


def numbered_items(texts: Iterable[str]) -> set[str]:
    """The texts that go on counting from another: beside "PCL4", "PCL5" is an item."""
    words = {text: plain(text) for text in texts}
    counts = {text: re.fullmatch(r"(.+ )(\d{1,2})", each) for text, each in words.items()}
    known = {*words.values()}
    return {text for text, n in counts.items() if n and f"{n[1]}{int(n[2]) - 1}" in known}


def instruments_in(text: str) -> list[str]:
    return [key for key, name in _NAMES.items() if name.search(plain(text))]


def names_another_scale(text: str) -> bool:
    return _OTHERS.search(plain(text)) is not None


@lru_cache(4096)
def score_named(text: str) -> Named | None:
    words, keys = " ".join(_RANGE.sub("", plain(text)).split()), instruments_in(text)
    if len(words.split()) > _SHORT_NAME_WORDS + 2 and len(keys) > 1:
        keys = [key for key in keys if re.search(rf"\b{key[:3]} {key[3]}\b", words)]
    if worded := _item_worded(words, 0, keys):
        return None if says("not_scores", " ".join(words.split()[-1:])) else worded
    if says("not_scores", text) or keys[1:] or (not keys and names_another_scale(text)):
        return None
    key = keys[0] if keys else None
    if numbered := _ITEM.search(words):
        return Named(key, int(numbered[1]))
    if key:
        return _beside_its_name(key, words)
    if words.isdigit():
        return Named(None, int(words), loose=True)
    if len(words.split()) <= _SHORT_NAME_WORDS and (short := _item_worded(words, 1, [])):
        return short
    is_total = says("totals", text) and not re.sub(rf"{WORDS['totals']}|overall|raw|\s", "", words)
    return Named(None) if is_total else None


def _beside_its_name(key: str, words: str) -> Named | None:
    rest = " ".join(_NAMES[key].sub("", words).split())
    numbers = [int(number) for number in re.findall(r"\d+", rest)]
    is_in_full = numbers[:1] == [int(key[3])]
    if is_in_full and numbers[1:] and not says("totals", words):
        return Named(key, numbers[-1])
    if numbers and not is_in_full:
        return None if says("totals", words) else Named(key, numbers[0], loose=True)
    if re.search(r"\b(?:date|time|timestamp)\b", rest):
        return None
    short = (
        None if re.search(r"\bdepression|anxiety|low mood", rest) else _item_worded(rest, 1, [key])
    )
    return Named(key, short.item) if short else Named(key)


def hints_at(text: str, key: str, item: int) -> bool:
    """Whether the text has any word of this item's."""
    return re.search(rf"\b(?:{'|'.join(WORDS[key]['items'][item - 1])})", plain(text)) is not None


def _item_worded(words: str, form: int, keys: list[str]) -> Named | None:
    """The item that these words give: in its own wording if `form` is 0, by a short name if 1."""
    found = (
        Named(
            key,
            number,
            loose=bool(form) or not (key in keys or number == WITH_ITEMS[key].risk_item),
        )
        for key in (keys if form and keys else WITH_ITEMS)
        for number, patterns in enumerate(WORDS[key]["items"], start=1)
        if re.search(rf"\b(?:{patterns[form]})", words)
    )
    return next(found, None)
