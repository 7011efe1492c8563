"""Finds the list of clients on a sheet, and what each of its columns holds."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.chart.measures.importing.cells import is_date, plain
from core.chart.measures.importing.columns import LEFT_OUT
from core.chart.measures.importing.tables import Table, as_it_stands, as_typed, table_under
from core.domain.errors import Refusal
from core.text.sheets import Sheet, sheets_in
from core.workflows.moving_in.clients.scores import SCORE_MEANINGS, score_columns
from core.workflows.moving_in.words import WORDS, first_to_match, reads_as

# What a column may hold, by the word that the command line takes for it.
MEANINGS = {
    LEFT_OUT: "Left out",
    "name": "Full name",
    "first_name": "First name",
    "middle_name": "Middle name",
    "last_name": "Last name",
    "birth_date": "Birth date",
    "record_number": "Record number",
    "pronouns": "Pronouns",
    "phone": "Phone",
    "address": "Address",
    "diagnoses": "Diagnoses",
    "medication": "Medication",
    "doctor": "Doctor",
    "emergency_contact": "Emergency contact",
    "goals": "Goals",
    "next_appointment": "Next appointment",
    "next_time": "Next appointment's time",
    "suggestions": "Agreed to suggestions",
    "sharing": "Agreed to supervision",
    "status": "Current or discharged",
} | SCORE_MEANINGS
NAMES = ("name", "first_name", "middle_name", "last_name")
# Several columns of any other meaning are joined.
_ONE_COLUMN = (*NAMES, "birth_date", "record_number", "next_appointment", "next_time", "status")
_MOST_TITLE_ROWS, _LONGEST_HEADING = 30, 120


@dataclass(frozen=True)
class ClientFile:
    """A file's lists of clients, the meaning that each heading seems to have, and other sheets."""

    tables: list[Table]
    guessed: dict[str, str]
    sheets_left_out: list[str]

    @classmethod
    def read(cls, file: Path) -> "ClientFile":
        sheets = [sheet for sheet in sheets_in(file, whole=True) if sheet.rows]
        tables = [table for sheet in sheets if (table := _list_on(sheet)) and table.rows]
        tables = tables or [table for sheet in sheets[:1] for table in _unrecognised(sheet)]
        if not tables:
            raise Refusal("The file has no rows of clients.")
        guessed: dict[str, str] = {}
        for table in tables:
            guessed |= {
                h: m for h, m in _meanings(table).items() if m != LEFT_OUT or h not in guessed
            }
        used = {table.sheet for table in tables}
        return cls(tables, guessed, [sheet.name for sheet in sheets if sheet.name not in used])


def _list_on(sheet: Sheet) -> Table | None:
    """The table under the row with the most known headings, if one of them is a name's."""
    known = {
        number: {*map(_meaning_of, row)} - {LEFT_OUT}
        for number, row in islice(sheet.rows.items(), _MOST_TITLE_ROWS)
    }
    headed = [number for number, meanings in known.items() if meanings.intersection(NAMES)]
    if (top := max(headed, key=lambda number: len(known[number]), default=None)) is None:
        return None
    above = sheet.rows.get(top - 1, [])
    is_grouped = any(re.search(WORDS["groups"], _bare(cell)) for cell in above[1:])
    return table_under(sheet, [top - 1, top] if is_grouped else [top])


def _unrecognised(sheet: Sheet) -> list[Table]:
    """The sheet for the user to explain. A first row with a date in it is a client's."""
    has_no_headings = any(map(is_date, next(iter(sheet.rows.values()))))
    is_one_column = max(map(len, sheet.rows.values())) == 1
    return [table_under(sheet, [])] if has_no_headings or is_one_column else as_it_stands(sheet)


def _meanings(table: Table) -> dict[str, str]:
    filled = [h for h in table.headings if any(row.cells[h] for row in table.rows)]
    scores, found = score_columns(table), dict.fromkeys(filled, LEFT_OUT)
    # Beside "Contact name", "Contact phone" is that person's.
    has_a_contact = "contact name" in map(plain, filled)
    for heading in (h for h in filled if not (has_a_contact and plain(h).startswith("contact"))):
        meaning = scores.get(heading) or _meaning_of(as_typed(heading))
        is_taken = meaning in _ONE_COLUMN and meaning in found.values()
        if not (is_taken or (meaning == "record_number" and _counts_rows(table, heading))):
            found[heading] = meaning
    for heading in filled:
        if (spare := first_to_match("second_best", _bare(heading))) and spare not in found.values():
            found[heading] = spare
    return found


def _meaning_of(heading: str) -> str:
    if not plain(heading[:_LONGEST_HEADING]) or len(heading) > _LONGEST_HEADING:
        return LEFT_OUT
    words = _bare(heading)
    meaning = first_to_match("headings", words) or LEFT_OUT
    if not words:
        # All of it was padding, which only "Client" and its like may be.
        return meaning if reads_as("clients", heading) else LEFT_OUT
    if meaning in ("suggestions", "sharing"):
        return meaning
    is_anothers = meaning not in ("emergency_contact", "doctor") and reads_as(
        "not_the_client", heading
    )
    return LEFT_OUT if is_anothers or reads_as("permissions", heading) else meaning


def _bare(heading: str) -> str:
    words = plain(heading.replace("#", " number "))
    return " ".join(re.sub(WORDS["padding"], "", words).split())


def _counts_rows(table: Table, heading: str) -> bool:
    """Whether a column only numbers the rows, and so is nobody's record number."""
    cells = [cell for row in table.rows if (cell := row.cells[heading]).isdecimal()]
    is_in_order = bool(cells) and cells == [str(n) for n in range(1, len(cells) + 1)]
    return is_in_order and plain(heading) in ("no", "number")
