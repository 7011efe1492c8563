"""Cuts a running record at its date headings, and reads each piece as a session's text."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from core.chart.measures.importing.cells import plain, says
from core.chart.sessions.record import fingerprint
from core.domain.turns import Turn
from core.text.transcripts.layout import Page
from core.text.transcripts.reading import read_page
from core.text.written_dates import as_a_cell, dates_among, moment_in
from core.workflows.moving_in.words import WORDS, first_to_match, looks_like_a_name, reads_as

_BULLET = re.compile(r"\s*[-•*] ")
_YEARLESS = re.compile(r"[#*_\s]*(?:[a-z]{3,9}day,? )?(\d\d?/\d\d?)[*_:\s]*", re.IGNORECASE)
_SEPARATOR = re.compile(r"[*_\s]*(?:$|[-–—:|(\t]|,? ?(?:at )?\d\d?[:.]\d\d)")
# As in "Client: Ann Lee    Date: ".
_LATER_FIELD = re.compile(r":.*(?:  |\t|\|)([\w *]*date[\w *]*:[\s*]*)$", re.IGNORECASE)
LONGEST_HEADING, TITLE_LINES = 100, 3
_LINES_IN_A_HEAD, _MOST_WORDS_IF_MISSED = 8, 40


@dataclass(frozen=True)
class Entry:
    """A note, with the date that heads it as it was written, and a key of ENTRY_KINDS.

    If people of unknown roles seem to speak in it, it is kept as the clinician's own note.
    """

    text: str
    written_date: str
    turns: tuple[Turn, ...]
    fingerprint: str
    kind: str
    has_unknown_speakers: bool


@dataclass(frozen=True)
class _Heading:
    line: int
    written_date: str
    rest: str
    is_set_apart: bool = True


def entries_in(page: Page) -> tuple[Entry, list[Entry]]:
    """The text as one note and, if it has several dates as headings, as a note for each."""
    lines = page.text.splitlines()
    headings = _headings(lines)
    first = next((h for h in headings if _is_in_the_head(lines, h)), None)
    whole = _entry(page, first)
    if not headings[1:]:
        return whole, []
    starts = [_start(lines, heading.line, before.line) for before, heading in pairwise(headings)]
    pieces = (Page("\n".join(lines[a:b])) for a, b in pairwise([0, *starts, len(lines)]))
    # What the file holds beside its text, such as its footer, is kept once.
    pages = [replace(next(pieces), left_out=page.left_out), *pieces]
    return whole, [_entry(*pair) for pair in zip(pages, headings, strict=True)]


def _entry(page: Page, heading: _Heading | None) -> Entry:
    reading = read_page(page)
    if has_unknown_speakers := any(turn.role is None for turn in reading.turns):
        reading = read_page(page, as_note=True)
    written = heading.written_date if heading else ""
    turns, kind = tuple(reading.whole), _kind(page.text, heading)
    return Entry(page.text.strip(), written, turns, fingerprint(turns), kind, has_unknown_speakers)


def _kind(text: str, heading: _Heading | None) -> str:
    kind = first_to_match("kinds", plain(((heading and heading.rest) or text)[:LONGEST_HEADING]))
    # "Cancelled her holiday…" may open the note of a whole session.
    return "" if len(text.split()) > _MOST_WORDS_IF_MISSED and kind == "missed" else kind or ""


def _headings(lines: list[str]) -> list[_Heading]:
    """The lines that open with a session's date, less any that repeat the one before."""
    found: list[_Heading] = []
    before, is_in_a_list = "", False
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        heading = _heading(number, line)
        # Dates under "Scores:" or "History:" are a list within one note.
        is_in_a_list = bool(heading and heading.rest) and (is_in_a_list or _opens_a_list(before))
        is_wrapped = lines[number - 1] == before and _breaks_off(before) and not _is_marked_up(line)
        is_new = heading and not (found and found[-1].written_date == heading.written_date)
        if heading and is_new and not (is_in_a_list or is_wrapped or _labels_another(before)):
            after = next((each for each in lines[number + 1 : number + 4] if each.strip()), "")
            found.append(replace(heading, rest=heading.rest or after))
        before = line
    return found


def _heading(number: int, line: str) -> _Heading | None:
    if yearless := _YEARLESS.fullmatch(line):
        return _Heading(number, yearless[1], "")
    for found in () if _BULLET.match(line) else dates_among(line[:LONGEST_HEADING]):
        lead, rest, written = line[: found.start()], line[found.end() :], as_a_cell(found[0])
        is_apart = _SEPARATOR.match(rest)
        runs_on = not is_apart and (reads_as("mid_sentence", rest[:30]) or not moment_in(written))
        if _leads_to_a_date(lead) and not runs_on and moment_in(written, year=2000):
            return _Heading(number, written, rest.strip("*_ \t-–—:|"), bool(is_apart))
    return None


def _leads_to_a_date(lead: str) -> bool:
    """Whether the start of a line is a label, such as "Session 3 –" or "Ann Lee –", or nothing."""
    if field := _LATER_FIELD.search(lead):
        lead = field[1]
    name, *rest = re.split(r" [-–—|] ", lead, maxsplit=1)
    if rest and looks_like_a_name(name.strip("#*_ ")) and not says("staff", name):
        lead = rest[0]
    return re.fullmatch(WORDS["before_a_date"], f"{plain(lead)} ".lstrip()) is not None


def _opens_a_list(line: str) -> bool:
    return line.rstrip("*_ ").endswith(":") and not (dates_among(line) or _is_of_a_head(line))


def _labels_another(line: str) -> bool:
    """Whether the line says that the date under it is no session's, as "Date of birth:" does."""
    return line.rstrip("*_ ").endswith(":") and (says("birth", line) or says("not_dates", line))


def _breaks_off(line: str) -> bool:
    return reads_as("before_prose_dates", line[-30:]) and line.rstrip()[-1].isalpha()


def _is_marked_up(line: str) -> bool:
    return not line.lstrip()[0].isalnum()


def _start(lines: list[str], heading: int, earlier: int) -> int:
    """Where a note begins: lines such as "Session 4" or "Client: …" may stand above its date."""
    start = heading
    for number in range(heading - 1, earlier, -1):
        if _is_of_a_head(lines[number]):
            start = number
        elif lines[number].strip():
            return start
    return heading


def _is_of_a_head(line: str) -> bool:
    label, _, value = line.partition(":")
    is_a_title = not value.strip() and reads_as("titles", label)
    is_a_field = reads_as("fields", label) and 0 < len(value.split()) < 5
    return len(line) < LONGEST_HEADING and (
        is_a_title or (is_a_field and line.strip()[-1] not in ".?!")
    )


def _is_in_the_head(lines: list[str], heading: _Heading) -> bool:
    """Whether the date is the whole note's. Further down, one that opens a sentence is not."""
    above = [line for line in lines[: heading.line] if line.strip()]
    if not heading.is_set_apart:
        return len(above) < TITLE_LINES
    return len(above) < _LINES_IN_A_HEAD or all(len(line) < LONGEST_HEADING for line in above)
