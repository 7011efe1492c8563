"""Whose a note is. A note under the wrong client is the worst fault, so any conflict is a doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import filterfalse, pairwise

from core.chart.measures.importing.cells import plain, says
from core.chart.measures.importing.columns import is_a_full_name
from core.text.english.words import is_ordinary
from core.text.names import given_name_first
from core.text.written_dates import Order, as_a_cell, birth_date_in, dates_among
from core.workflows.moving_in.notes.entries import LONGEST_HEADING, TITLE_LINES, Entry
from core.workflows.moving_in.notes.folder import NoteFile
from core.workflows.moving_in.roster import Roster
from core.workflows.moving_in.words import WORDS, looks_like_a_name, reads_as

_BREAK = re.compile(r" [-–—]+ |[()\[\]|:#*\t]|\d+")
_FILING = re.compile(rf"(?<![\w-])(?:{WORDS['filing']})\b", re.IGNORECASE)
_CODE = re.compile(r"(?<![^\W_])(?:[^\W\d_]{1,4}[-/]?)?\d+(?:-\d+)*[^\W\d_]?(?![^\W_])")
# Such a number may as well be a session's or a version's.
_COUNT = re.compile(r"[sv]?0*\d\d?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
_OPENING_WORDS = 8


@dataclass(frozen=True)
class Clue:
    """The clients whom some words may name. With none, the words name someone else."""

    where: str
    words: str
    clients: tuple[str, ...]
    is_sure: bool = False


@dataclass(frozen=True)
class Match:
    client_id: str | None
    why: str
    is_sure: bool = False


class Matcher:
    def __init__(self, roster: Roster, folder_name: str) -> None:
        self._roster, self._folder_name = roster, folder_name
        # A folder's name is asked about for each of its files.
        self._in_label = cache(self._clues_in)

    def match(self, file: NoteFile, entry: Entry) -> Match:
        clues = [clue for clue in self._in_label("the folder", self._folder_name) if clue.is_sure]
        folders = _without_dates(str(file.path.parent)).split("/")
        clues += (clue for name in folders for clue in self._in_label("the folder", name))
        # The folders above a client's may be called anything, such as the therapist's name.
        del clues[: next((place for place, clue in enumerate(clues) if clue.is_sure), 0)]
        clues += self._in_label("the file's name", file.path.stem)
        own = [*self._in_text(entry.text)]
        opening = [] if entry is file.whole else self._in_text(file.pieces[0].text)
        return self._verdict([*clues, *own, *opening], entry.text)

    def _verdict(self, clues: Sequence[Clue], text: str) -> Match:
        naming = sorted((clue for clue in clues if clue.clients), key=lambda c: not c.is_sure)
        if not naming:
            stranger = f"“{clues[0].words}” is not a client" if clues else "No client is named"
            return Match(None, stranger)
        best, fitting = naming[0], list(naming[0].clients)
        for clue in naming:
            if not (fitting := [key for key in fitting if key in clue.clients]):
                return Match(None, f"{_says(best)}, but {_says(clue)}")
        births = _births_in(text)
        born = {key: self._roster.clients[key].birth_date for key in fitting}
        fitting = [key for key in fitting if born[key] in births] or fitting
        if fitting[1:]:
            return Match(None, f"{_says(best)}, which fits {len(fitting)} clients")
        (key,) = fitting
        if births and born[key] and born[key] not in births:
            return Match(key, f"{_says(best)}, but the text has another birth date")
        if other := next((clue for clue in clues if not clue.clients), None):
            return Match(key, f"{_says(best)}, but {_says(other)}")
        if not best.is_sure:
            return Match(key, f"{_says(best)}, which may be this client")
        places = dict.fromkeys(clue.where for clue in naming if clue.is_sure)
        return Match(key, f"named in {' and '.join(places)}", is_sure=True)

    def _clues_in(self, where: str, label: str) -> list[Clue]:
        label = _without_dates(label)
        # In a name with no spaces, hyphens stand for them.
        words = re.sub(r"['’]s\b|_" if " " in label else r"['’]s\b|[_-]", " ", label)
        words = re.sub(" +|(?<=[a-z])(?=Note|Session|Progress)", " ", words)
        return [*self._numbers_in(where, label), *self._names_in(where, words)]

    def _numbers_in(self, where: str, label: str) -> Iterator[Clue]:
        for code in filterfalse(_YEAR.fullmatch, _CODE.findall(label)):
            is_a_count = _COUNT.fullmatch(code) is not None
            if (keys := self._roster.numbered(code)) and (code == label or not is_a_count):
                # Bare figures further on may be a time of day, or a scanner's count.
                is_placed = label.startswith(code) or not code.isdecimal()
                yield Clue(where, code, tuple(keys), is_placed and not is_a_count)

    def _names_in(self, where: str, label: str) -> list[Clue]:
        # A word of filing may be a name too, so the longest stretches are tried first.
        clues: list[Clue] = []
        for stretch in filter(plain, [label] if self._named(label) else _BREAK.split(label)):
            pieces = [stretch] if self._named(stretch) else _FILING.split(stretch)
            names = (piece.strip(" -.,|") for piece in pieces if plain(piece))
            clues += filter(None, (self._clue(where, name) for name in names))
        return clues

    def _named(self, words: str) -> list[str]:
        return self._roster.named(words) or self._roster.named(plain(words))

    def _clue(self, where: str, words: str) -> Clue | None:
        if keys := self._named(words):
            return Clue(where, words, tuple(keys), is_sure=True)
        if dates_among(f"1 {words}") and " " not in words:
            return None  # A month, though a client may be called May or June.
        is_a_word = words.islower() and is_ordinary(words)
        if keys := self._roster.near(words) or (
            [] if is_a_word else self._roster.shortened_to(words)
        ):
            return Clue(where, words, tuple(keys))
        return Clue(where, words, ()) if looks_like_a_name(words) else None

    def _in_text(self, text: str) -> Iterator[Clue]:
        """What the text's titles say, and any later line that is headed by a client's name."""
        lines = (line.strip("#*_ \t") for line in text.splitlines())
        for number, line in enumerate(filter(None, lines)):
            label, colon, value = (
                part.strip("*_ \t") for part in line[:LONGEST_HEADING].partition(":")
            )
            if number < TITLE_LINES and not says("staff", label):
                yield from self._mentioned(line)
            if colon and reads_as("whose", label):
                yield from self._labelled(value)
            elif colon and reads_as("which_record", label):
                if keys := self._roster.numbered(value):
                    yield Clue("the text", value, tuple(keys), is_sure=True)
            elif number < TITLE_LINES and _is_a_title(line) and not says("staff", label):
                # A title may be any words, so only a whole name in it counts.
                found = self._clues_in("the text", label if colon else line)
                yield from (
                    c for c in found if c.is_sure or (number == 0 and is_a_full_name(c.words))
                )
            elif keys := self._roster.named(_BREAK.split(label)[0]):
                yield Clue("the text", _BREAK.split(label)[0].strip(), tuple(keys), number == 0)

    def _mentioned(self, line: str) -> Iterator[Clue]:
        """A client's name among a line's first words, as in "Ann Lee came on time"."""
        words = re.findall(r"[\w'’-]+", line[:LONGEST_HEADING])[:_OPENING_WORDS]
        for name in map(" ".join, pairwise(words)):
            if keys := self._roster.named(name):
                yield Clue("the text", name, tuple(keys))

    def _labelled(self, value: str) -> Iterator[Clue]:
        """The name after "Client:", where that is not the start of something the client said."""
        name = re.split(r"\s{2,}|\t|\||,? (?:DOB|Date|MRN)\b", value)[0]
        clues = self._clues_in("the text", name) if _is_a_title(name) else []
        stranger = [Clue("the text", name, ())] if is_a_full_name(given_name_first(name)) else []
        yield from [clue for clue in clues if clue.clients] or stranger


def _without_dates(label: str) -> str:
    for found in reversed(dates_among(label)):
        label = f"{label[: found.start()]}|{label[found.end() :]}"
    return label


def _is_a_title(line: str) -> bool:
    return len(line) < LONGEST_HEADING and not re.search(r"\w{3}[.?!](?:\s|$)", line)


def _births_in(text: str) -> set[date | None]:
    """Each way to read the birth date that a note's head gives."""
    found = re.search(r"(?i)\b(?:d\.?o\.?b\.?|date of birth)[:*\s]*(.{6,20})", text[:500])
    written = [as_a_cell(each[0]) for each in dates_among(found[1])[:1]] if found else []
    return {birth_date_in(each, order) for each in written for order in Order} - {None}


def _says(clue: Clue) -> str:
    return f"{clue.where} says “{clue.words}”"
