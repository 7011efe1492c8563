"""Finds the tables on a sheet, and lays each out with one date to a row."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from openpyxl.utils import get_column_letter

from core.chart.measures.importing.cells import WORDS, is_date, number_in, plain, says
from core.chart.measures.importing.headings import BUILT_IN, Names
from core.text.sheets import Rows, Sheet


@dataclass(frozen=True)
class Row:
    """A row's cells by their headings, and its number on the sheet."""

    number: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    """Rows under headings, no two of which are alike. `captions` are the lines above them."""

    sheet: str
    captions: list[list[str]]
    headings: list[str]
    rows: list[Row]
    names: Names = BUILT_IN

    def column(self, heading: str) -> list[str]:
        """The cells under a heading that are not blank."""
        return [cell for row in self.rows if not says("blanks", cell := row.cells[heading])]


def tables_in(sheet: Sheet, names: Names = BUILT_IN) -> list[Table]:
    return _upright(sheet, names) or _with_dates_across(sheet, names)


def as_it_stands(sheet: Sheet, names: Names = BUILT_IN) -> list[Table]:
    """The sheet as one table under its first full row, for the user to say what each column is."""
    widest = max(map(len, sheet.rows.values()), default=0)
    top = next((number for number, row in sheet.rows.items() if len(row) == widest), 0)
    body = {number: row for number, row in sheet.rows.items() if number > top}
    return [_table(sheet.name, [], sheet.rows[top], body, names)] if body else []


def _upright(sheet: Sheet, names: Names) -> list[Table]:
    numbers, rows = list(sheet.rows), list(sheet.rows.values())
    spans: list[range] = []
    for index in range(len(rows) - 1):
        if not (spans and index in spans[-1]) and (
            span := _heading_rows(rows, index, spans, names)
        ):
            spans.append(span)
    # The lines above a table's headings are its captions, back to the last row of scores.
    starts = [_first_caption(rows, span.start) if place else 0 for place, span in enumerate(spans)]
    return [
        _table(
            sheet.name,
            rows[start : span.start],
            _stacked(rows[span.start : span.stop]),
            dict(zip(numbers[span.stop : end], rows[span.stop : end], strict=True)),
            names,
        )
        for span, (start, end) in zip(spans, pairwise([*starts, len(rows)]), strict=True)
    ]


def _heading_rows(
    rows: list[list[str]], index: int, earlier: list[range], names: Names
) -> range | None:
    """The row of headings that is here, if any, with the row that groups or divides them."""
    row, below = rows[index], rows[index + 1]
    if sum(map(bool, row)) < 2 or _has_values(row) or any(cell.endswith(":") for cell in row[:1]):
        return None
    if not (
        any(map(_heads_dates, row)) or (_names_scores(row, names) and any(map(is_date, below)))
    ):
        return None
    is_divided = (
        not _has_values(below)
        and any(map(names.score, below))
        and (not below[0] or len(below) >= len(row))
    )
    is_divided = is_divided and (
        not below[0] or not any(_names_a_total(cell, names) for cell in row)
    )
    above = rows[index - 1] if index and not (earlier and index - 1 in earlier[-1]) else []
    is_grouped = len(above) > 1 and not _has_values(above) and any(map(names.score, above[1:]))
    span = range(index - (is_grouped and not is_divided), index + 1 + is_divided)
    return span if any(map(names.score, _stacked(rows[span.start : span.stop]))) else None


def _names_scores(row: list[str], names: Names) -> bool:
    named = [each for cell in row if (each := names.score(cell))]
    return len(named) > 2 or not all(each.loose for each in named)


def _names_a_total(cell: str, names: Names) -> bool:
    return (named := names.score(cell)) is not None and named.item is None


def _has_values(row: list[str]) -> bool:
    numbers = [number for cell in row if (number := number_in(cell)) is not None and len(cell) < 30]
    are_item_numbers = numbers[:7] == [*range(1, 8)]
    return (bool(numbers) and not are_item_numbers) or any(map(is_date, row))


def _heads_dates(cell: str) -> bool:
    return not says("birth", cell) and len(plain(cell).split()) < 8 and date_rank(cell) is not None


def date_rank(heading: str) -> int | None:
    """How likely a heading is to be the date of the scores; 0 is likeliest."""
    return next(
        (n for n, words in enumerate(WORDS["dates"]) if re.search(words, plain(heading))), None
    )


def _first_caption(rows: list[list[str]], top: int) -> int:
    while not _is_of_scores(rows[top - 1]):
        top -= 1
        if not top:
            break
    return top


def _is_of_scores(row: list[str]) -> bool:
    is_labelled = row[0].endswith(":") or says("birth", row[0])
    return not is_labelled and (_has_values(row) or sum(map(bool, row)) > 2)


def _stacked(rows: list[list[str]]) -> list[str]:
    """Two rows of headings as one. A heading that spans several columns goes with each."""
    if len(rows) == 1:
        return rows[0]
    headings, group = [], ""
    for upper, lower in zip_longest(*rows, fillvalue=""):
        group = upper or (group if lower else "")
        is_a_code = re.fullmatch(r"Q\d+(?:_\d+)?", group) or plain(group) == plain(lower)
        headings.append(lower if is_a_code and lower else f"{group} {lower}".strip())
    return headings


def _with_dates_across(sheet: Sheet, names: Names) -> list[Table]:
    """A sheet with a column for each date, as tables with a row for each cell."""
    tops = [
        number
        for number, row in sheet.rows.items()
        if any(map(is_date, row[1:])) and not (says("birth", row[0]) or says("not_dates", row[0]))
    ]
    tables = []
    for last, (top, end) in zip(
        [0, *tops], pairwise([*tops, max(sheet.rows, default=0) + 1]), strict=False
    ):
        dates = {place: cell for place, cell in enumerate(sheet.rows[top]) if is_date(cell)}
        labels = sheet.rows[top][: min(dates)]
        headings = _distinct([*(f"{label or 'First'} column" for label in labels), "Date", "Score"])
        rows = [
            Row(
                number,
                dict(zip(headings, [*padded[: len(labels)], day, padded[place]], strict=True)),
            )
            for place, day in dates.items()
            for number in range(top + 1, end)
            if (padded := sheet.rows.get(number)) and (padded := padded + [""] * (place + 1))
        ]
        above = [
            row
            for n, row in sheet.rows.items()
            if last < n < top and (not last or not _has_values(row))
        ]
        tables.append(Table(sheet.name, [*above, labels], headings, rows, names))
    return [table for table in tables if table.rows]


def _table(
    sheet: str, captions: list[list[str]], headings: list[str], body: Rows, names: Names = BUILT_IN
) -> Table:
    width = max(map(len, [headings, *body.values()]))
    named = _distinct(headings + [""] * (width - len(headings)))
    rows = [Row(n, dict(zip_longest(named, row, fillvalue=""))) for n, row in body.items()]
    return Table(sheet, captions, named, rows, names)


def _distinct(headings: list[str]) -> list[str]:
    counts = Counter(headings)
    letters = (get_column_letter(place) for place in range(1, len(headings) + 1))
    return [
        heading if heading and counts[heading] == 1 else f"{heading} [{letter}]".strip()
        for heading, letter in zip(headings, letters, strict=True)
    ]


def table_under(sheet: Sheet, tops: list[int]) -> Table:
    """The rows under the one or two rows of headings with these numbers; with none, every row."""
    headings = [[" ".join(cell.split()) for cell in sheet.rows[top]] for top in tops]
    body = {number: row for number, row in sheet.rows.items() if number > max(tops, default=0)}
    return _table(sheet.name, [], _stacked(headings or [[]]), body)


def as_typed(heading: str) -> str:
    """The heading without the column's letter that tells it from its twin."""
    return re.sub(r" ?\[[A-Z]{1,2}]$", "", heading)
