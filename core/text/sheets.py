"""Rows of cells from a CSV file or a workbook, and the dates in them."""

import csv
import re
from collections.abc import Sequence
from datetime import date, datetime
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path

import openpyxl
from dateutil import parser

from core.domain.errors import Refusal, refusing
from core.text import files

MAX_ROWS = 10_000
_MAX_COLUMNS = 200
_NUMERIC_DATE = re.compile(r"(?<!\d)(\d{1,2})[/.-](\d{1,2})[/.-](?:\d{4}|\d\d)\b")

Rows = list[list[str]]


class AmbiguousDates(Refusal):
    pass


def sheets_in(file: Path) -> list[Rows]:
    data = files.read_bytes(file)
    if data.startswith(files.ZIP_SIGNATURE):
        with refusing("The file is not an .xlsx workbook, or it is damaged."):
            workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            cells = (s.iter_rows(max_col=_MAX_COLUMNS, values_only=True) for s in workbook)
            sheets = [list(islice(rows, MAX_ROWS + 1)) for rows in cells]
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("The file is an old or password-protected workbook; save it as .xlsx or CSV.")
    else:
        text = files.decode(data)
        with refusing("The CSV file is damaged."):
            readings = (list(csv.reader(StringIO(text, ""), delimiter=d)) for d in ",;\t|")
            sheets = [max(readings, key=lambda rows: sum(map(len, rows)))]
    if any(len(rows) > MAX_ROWS for rows in sheets):
        raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} rows.")
    return [[[_text(cell) for cell in row] for row in rows] for rows in sheets]


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).split())


def days_come_first(cells: Sequence[str], told: bool | None) -> bool:
    """Whether 01/02/2026 is in February. The column must settle it, or else the user."""
    pairs = [(int(m[1]), int(m[2]), m[0]) for cell in cells if (m := _NUMERIC_DATE.search(cell))]
    shown = {first > 12 for first, second, _ in pairs if max(first, second) > 12}
    if len(shown) == 2:
        raise Refusal("Some dates put the day first and some the month; write them as 2026-02-01.")
    unclear = next((text for first, second, text in pairs if first != second), None)
    if shown or told is not None or unclear is None:
        return shown.pop() if shown else bool(told)
    raise AmbiguousDates(f"The date {unclear} could have the day or the month first; say which.")


def parse_date(cell: str, day_first: bool) -> date | None:
    day_first = day_first and not re.match(r"\d{4}", cell)
    # Parsed against two defaults, a date that lacks its day, month or year comes out two ways.
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 2))
    try:
        days = {
            parser.parse(cell, default=d, ignoretz=True, dayfirst=day_first).date()
            for d in defaults
        }
    except (ValueError, OverflowError):
        return None
    return days.pop() if len(days) == 1 else None
