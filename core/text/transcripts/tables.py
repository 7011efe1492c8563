"""Turns a table of speech into `Name: words` lines, and any other table into a note's lines."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import repeat, zip_longest

from core.text.transcripts import speakers, voice
from core.text.transcripts.layout import Page
from core.text.transcripts.shapes import Shape, cuts_of, is_stamp

Rows = list[list[str]]
_SPEAKER_HEADINGS, _SPEECH_HEADINGS = (
    speakers.WORDS[key].split() for key in ("speaker_fields", "speech_fields")
)
_RULE = re.compile(r"[\s|:+-]+")
_LONGEST_NAME, _MOST_COLUMNS = 40, 40
_UNKNOWN = "Unknown speaker"


def speech_table_in(text: str) -> Page | None:
    """The text with its table of speech as lines, if it is a CSV, tabbed or Markdown table."""
    lines = [line for line in text.splitlines() if line and not _RULE.fullmatch(line)]
    # A spreadsheet quotes its cells; in a table that was typed, a quotation mark is only text.
    for delimiter, is_quoted in (*zip("\t,;", repeat(True)), *zip("\t|", repeat(False))):
        if 4 * sum(delimiter in line for line in lines[:200]) <= len(lines[:200]):
            continue
        with suppress(csv.Error):
            if page := _with_table(lines, delimiter, is_quoted):
                return page
    return None


def _with_table(lines: list[str], delimiter: str, is_quoted: bool) -> Page | None:
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        strict=True,
    )
    rows = [[cell.strip(" *\n") for cell in row] for row in reader if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return None
    ((width, count),) = widths.most_common(1)
    top = next(index for index, row in enumerate(rows) if len(row) == width)
    # Commas come in prose too, so they make a table only under headings or beside times.
    is_headed = any(_rank(cell, _SPEECH_HEADINGS) is not None for cell in rows[top])
    is_regular = count > 1 and count >= 0.8 * (len(rows) - top)
    is_plain = delimiter in "\t|" and width > 2
    is_timed = all(any(map(_is_time, row)) for row in rows[top + 1 :])
    if not (is_regular and (is_headed or is_plain or is_timed)):
        return None
    if (page := speech_in(rows[top:])) is None:
        return None
    return Page(page.text, (*(" ".join(row) for row in rows[:top]), *page.left_out))


def speech_in(rows: Rows) -> Page | None:
    """The table as `Name: words` lines, or None if it is not a table of speech."""
    if not 1 < (width := max(map(len, rows), default=0)) <= _MOST_COLUMNS:
        return None
    top = next(index for index, row in enumerate(rows) if len(row) == width)
    above, rows = rows[:top], [row + [""] * (width - len(row)) for row in rows[top:]]
    said = _under_speakers(rows) or _beside_speakers(rows)
    if said is None or voice.reads_as_a_note(rows[r][c] for r, c in said):
        return None
    lines = [
        f"{name}: {' '.join(rows[r][c].split())}" if name else rows[r][c]
        for (r, c), name in said.items()
    ]
    names = {*said.values()}
    rest = (
        cell
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if (r, c) not in said and cell.removesuffix(":") not in names and not _is_time(cell)
    )
    return Page("\n".join(lines), (*(" ".join(row) for row in above), *rest))


def _under_speakers(rows: Rows) -> dict[tuple[int, int], str] | None:
    """The speaker of each cell of speech, in a table that gives each speaker a column."""
    heads = {c: cell for c, cell in enumerate(rows[0]) if speakers.role_of(cell, ())}
    if len({speakers.role_of(name, ()) for name in heads.values()}) < 2:
        return None
    return {(r, c): heads[c] for r, row in enumerate(rows) for c in heads if r and row[c]}


def _beside_speakers(rows: Rows) -> dict[tuple[int, int], str] | None:
    """The speaker of each cell of speech, in a table that has one column for all the speech."""
    columns = range(len(rows[0]))
    speech = _headed(rows[0], _SPEECH_HEADINGS)
    named = _headed(rows[0], _SPEAKER_HEADINGS, besides=speech)
    top = 0 if speech is None and named is None else 1
    body = [[row[c] for row in rows[top:] if row[c]] for c in columns]
    if speech is None:
        speech = max(
            columns, key=lambda c: sum(map(voice.is_spoken, body[c])) if c != named else -1
        )
    if named is None:
        named = next((c for c in columns if c != speech and _are_speakers(body[c])), None)
    cells = [(r, speech) for r in range(top, len(rows)) if rows[r][speech]]
    if named is not None and any(map(voice.is_spoken, body[speech])):
        return {(r, c): rows[r][named].removesuffix(":") or _UNKNOWN for r, c in cells}
    is_labelled = 2 * sum(Shape.COLON in cuts_of(cell) for cell in body[speech]) > len(cells)
    if top and is_labelled:
        return dict.fromkeys(cells, "")
    is_speech = top and 2 * sum(map(voice.is_spoken, body[speech])) > len(cells)
    return dict.fromkeys(cells, _UNKNOWN) if is_speech else None


def _headed(headings: list[str], known: list[str], besides: int | None = None) -> int | None:
    ranks = {c: _rank(cell, known) for c, cell in enumerate(headings) if c != besides}
    return min(
        (c for c in ranks if ranks[c] is not None), key=lambda c: ranks[c] or 0, default=None
    )


def _rank(heading: str, known: list[str]) -> int | None:
    words = re.findall(r"[a-z]+", heading.casefold())
    if len(words) > 4 or heading.endswith((".", "?")) or "id" in words[1:]:
        return None
    return next((place for place, word in enumerate(known) if word in words), None)


def _are_speakers(cells: list[str]) -> bool:
    names = {cell.removesuffix(":").casefold() for cell in cells}
    are_names = all(
        len(name) <= _LONGEST_NAME
        and not _is_time(name)
        and (speakers.role_of(name, names) or not speakers.is_heading(name, names))
        and speakers.could_be_a_name(name)
        for name in names
    )
    are_roles = all(speakers.role_of(re.sub(r"\d", "", name), {"t"}) for name in names)
    return are_names and len(names) > 1 and (are_roles or len(names) < len(cells))


def _is_time(cell: str) -> bool:
    return is_stamp(cell) or re.fullmatch(r"\d{1,5}(?:[.,]\d+)?s?", cell) is not None


def as_note(rows: Rows) -> str:
    """A form's rows as lines. A cell in a grid is given with the heading of its column."""
    heads = rows[0] if rows[1:] and len(rows[0]) > 2 and all(map(_is_label, rows[0])) else []
    is_grid = bool(heads) and all(len(row) == len(heads) for row in rows)
    lines = []
    for row in rows[1:] if is_grid and any(map(any, rows[1:])) else rows:
        if is_grid and row is not heads:
            lines += [f"{head}: {cell}" for head, cell in zip(heads, row, strict=True) if cell]
        else:
            pairs = zip_longest(row[::2], row[1::2], fillvalue="")
            lines += [_as_field(label, words) for label, words in pairs]
    return "\n".join(filter(None, lines))


def _as_field(label: str, words: str) -> str:
    if words and _is_label(label):
        return f"{label.removesuffix(':')}: {words}"
    return "\n".join(filter(None, [label, words]))


def _is_label(cell: str) -> bool:
    return 0 < len(cell) <= _LONGEST_NAME and "\n" not in cell and not voice.ends_a_sentence(cell)
