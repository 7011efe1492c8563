"""Rows of cells from a CSV file or a workbook."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path

import openpyxl

from core.domain.errors import Refusal, refusing
from core.text import files

MAX_ROWS = 10_000
# Blank rows and cells count too, since a small workbook can hold billions.
_MAX_CELLS = 3_000_000
_MAX_COLUMNS = 500
_LONGEST_CELL = 500
_ROWS_SAMPLED = 200

# By their numbers from 1, without those that are blank.
Rows = dict[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Rows


def sheets_in(file: Path, *, whole: bool = False) -> list[Sheet]:
    """The file's sheets. Unless `whole`, each cell is made one line and a long one is cut short."""
    as_text = _whole_text if whole else _text
    data, budget = files.read_bytes(file), _Budget()
    if data.startswith(files.OLD_OFFICE_SIGNATURE):
        raise Refusal("The file is an old or password-protected workbook; save it as .xlsx or CSV.")
    if data.startswith(files.ZIP_SIGNATURE):
        with refusing("The file is not an .xlsx workbook, or it is damaged."):
            return [Sheet(name, budget.take(rows, as_text)) for name, rows in _worksheets(data)]
    text = files.decode(data)
    budget.spend(sum(map(text.count, ",;\t|\n")))
    with refusing("The CSV file is damaged."):
        delimiter = max(",;\t|", key=lambda each: _regularity(text, each))
        rows = csv.reader(StringIO(text, ""), delimiter=delimiter)
        return [Sheet("", _Budget().take(rows, as_text))]


def _worksheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    for sheet in openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True):
        sheet.reset_dimensions()  # What a sheet says of its own size may be far too much or little.
        yield sheet.title, sheet.iter_rows(values_only=True)


def _regularity(text: str, delimiter: str) -> int:
    """How many cells this delimiter gives, in the rows that it cuts to their usual width."""
    rows = islice(filter(None, csv.reader(StringIO(text, ""), delimiter=delimiter)), _ROWS_SAMPLED)
    widths = Counter(len(row) for row in rows if row[1:])
    return max((width * count * count for width, count in widths.items()), default=0)


class _Budget:
    def __init__(self) -> None:
        self._cells = self._rows = 0

    def spend(self, cells: int) -> None:
        self._cells += cells
        if self._cells > _MAX_CELLS:
            raise Refusal(f"The file has more than the limit of {_MAX_CELLS:,} cells.")

    def take(self, rows: Iterable[Sequence[object]], as_text: Callable[[object], str]) -> Rows:
        taken = {}
        for number, row in enumerate(rows, start=1):
            self.spend(len(row) or 1)
            if not row or not any(cells := [*map(as_text, row)]):
                continue
            while not cells[-1]:
                cells.pop()
            if len(cells) > _MAX_COLUMNS:
                raise Refusal(f"The file has more than the limit of {_MAX_COLUMNS} columns.")
            taken[number], self._rows = cells, self._rows + 1
            if self._rows > MAX_ROWS:
                raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} rows.")
        return taken


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell)[:_LONGEST_CELL].split())


def _whole_text(cell: object) -> str:
    lines = [] if cell is None else str(cell).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
