"""What each row says about a client."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from core.chart.clients import Details, checked
from core.chart.measures.importing.cells import is_date, plain, says
from core.chart.measures.importing.people import person_named
from core.chart.measures.importing.tables import Row, Table, as_typed
from core.domain.dates import require_possible
from core.domain.errors import Refusal
from core.domain.instruments import Sitting
from core.text.names import given_name_first
from core.text.transcripts.reading import clean
from core.text.written_dates import Order, birth_date_in, moment_in
from core.workflows.moving_in.clients.columns import MEANINGS
from core.workflows.moving_in.clients.scores import dates_of_scores, sittings_in
from core.workflows.moving_in.words import reads_as

_TICKS = ("✓", "✔", "☑")
_KEPT_AS_TEXT = re.compile(r"^'(?=[+\d])|^=\"|(?<=\d)\"$|(?<=\d)\.0$")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)
_BRITISH_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b")
_OLDEST_YEAR = 1900


@dataclass
class Listing:
    """A row as a client. `suggestions` is None if the row does not say.

    `bad_cells` could not be read, and `remarks` say what else was changed or left out.
    """

    place: str
    details: Details
    suggestions: bool | None = None
    has_ended: bool = False
    sittings: list[Sitting] = field(default_factory=list)
    bad_cells: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class TableReader:
    def __init__(self, table: Table, meanings: Mapping[str, str], order: Order) -> None:
        self._table, self._order = table, order
        self._meanings = {h: meanings[h] for h in table.headings if h in meanings}
        self._score_dates = dates_of_scores(self._meanings)
        self._headings: dict[str, list[str]] = {}
        for heading, meaning in self._meanings.items():
            self._headings.setdefault(meaning, []).append(heading)
        self._phones_start_with_zero = any(
            self._text(row, "phone").startswith("0")
            or _BRITISH_POSTCODE.search(self._text(row, "address"))
            for row in table.rows
        )

    def listings(self, prefix: str) -> Iterator[Listing]:
        """Each row, with the prefix before its number. One that is no client's has no name."""
        has_ended = reads_as("ended", self._table.sheet)
        for row in self._table.rows:
            listing = Listing(f"{prefix}{row.number}", Details("", False), has_ended=has_ended)
            cells = [cell for cell in row.cells.values() if cell]
            is_a_section = not cells[1:] and _is_a_status(cells[0])
            has_ended = reads_as("ended", cells[0]) if is_a_section else has_ended
            if is_a_section or self._is_furniture(row, cells):
                listing.remarks.append(f"Not a client: {' '.join(cells)[:60]}")
            else:
                self._read(row, listing)
            yield listing

    def _is_furniture(self, row: Row, cells: list[str]) -> bool:
        """Whether the row is a total, a footer, a remark, or the headings again."""
        are_headings = all(cell in (as_typed(h), "") for h, cell in row.cells.items())
        is_a_remark = not cells[1:] and (
            ":" in cells[0] or not 0 < len(plain(cells[0]).split()) < 7
        )
        return are_headings or is_a_remark or reads_as("footers", cells[0])

    def _read(self, row: Row, listing: Listing) -> None:
        parts = [self._text(row, each) for each in ("first_name", "middle_name", "last_name")]
        whole = given_name_first(self._text(row, "name"))
        if whole and not parts[0] and plain(parts[2]) not in plain(whole):
            parts[0] = whole  # "Name" beside "Surname" is the first name.
        is_in_parts = parts[0] and parts[2]
        person = person_named([" ".join(parts) if is_in_parts or not whole else whole])
        number = _as_typed_in(self._text(row, "record_number")) or "".join(person.numbers[:1])
        if _ROUNDED.fullmatch(number):
            listing.bad_cells.append("The spreadsheet has rounded the record number")
            number = ""
        if not (person.names or number):
            listing.remarks.append(f"No name: {' '.join(filter(None, row.cells.values()))[:60]}")
            return
        goals = re.split(r"[\n;•]", "\n".join(self._cells(row, "goals")))
        details = Details(
            # A caseload that is kept by number alone has no other name for its clients.
            name=person.names[0] if person.names else number,
            suggestions=False,
            birth_date=self._birth_date(row, listing),
            record_number="" if says("blanks", number) else number,
            pronouns=self._text(row, "pronouns"),
            phone=self._phone(row, listing),
            address=self._address(row),
            diagnoses=self._text(row, "diagnoses"),
            medication=self._text(row, "medication"),
            doctor=self._text(row, "doctor"),
            emergency_contact=self._text(row, "emergency_contact"),
            goals=tuple(re.sub(r"^\s*(?:[-*]|\d\d?[.)]) ", "", goal) for goal in goals),
            next_appointment=self._next_appointment(row, listing),
            sharing=bool(self._agreement(row, "sharing", listing)),
        )
        listing.suggestions = self._agreement(row, "suggestions", listing)
        listing.has_ended = self._has_ended(row, listing.has_ended)
        try:
            listing.details = checked(replace(details, suggestions=bool(listing.suggestions)))
            sittings = sittings_in(row, self._meanings, self._score_dates, self._order)
            for sitting in sittings:
                require_possible(sitting.day, "A score", details.birth_date)
            listing.sittings = sittings
        except Refusal as refusal:
            cause = re.sub(r"^Row \d+: ", "", str(refusal)).rstrip(".")
            listing.bad_cells.append(f"Scores: {cause}" if listing.details.name else cause)

    def _cells(self, row: Row, meaning: str) -> list[str]:
        cells = (row.cells[heading] for heading in self._headings.get(meaning, ()))
        return [cell for cell in dict.fromkeys(cells) if cell.strip("-–—?")]

    def _text(self, row: Row, meaning: str) -> str:
        return _one_line(self._cells(row, meaning))

    def _birth_date(self, row: Row, listing: Listing) -> date | None:
        cell = self._text(row, "birth_date")
        if says("blanks", cell) or says("nobody", cell):
            return None
        born = birth_date_in(cell, self._order)
        if born and born.year >= _OLDEST_YEAR and born <= date.today():
            return born
        listing.bad_cells.append(f"“{cell[:30]}” is not a birth date")
        return None

    def _phone(self, row: Row, listing: Listing) -> str:
        numbers = []
        for number in map(_as_typed_in, self._cells(row, "phone")):
            if _ROUNDED.fullmatch(number):
                listing.bad_cells.append("The spreadsheet has rounded the phone number")
            elif self._phones_start_with_zero and re.fullmatch(r"[1-9]\d{8,9}", number):
                listing.remarks.append("The phone's first 0 was put back")
                numbers.append(f"0{number}")
            elif not says("blanks", number):
                numbers.append(number)
        return _one_line(numbers)

    def _address(self, row: Row) -> str:
        lines = []
        for heading in self._headings.get("address", ()):
            line = _as_typed_in(row.cells[heading])
            has_lost_zeros = "zip" in plain(heading) and re.fullmatch(r"\d{3,4}", line)
            lines.append(line.zfill(5) if has_lost_zeros else line)
        return _one_line([line for line in lines if not says("blanks", line)])

    def _next_appointment(self, row: Row, listing: Listing) -> datetime | None:
        if says("blanks", cell := self._text(row, "next_appointment")):
            return None
        at = self._text(row, "next_time").replace(".", ":")
        moment = moment_in(cell, self._order)
        if moment and at:
            moment = moment_in(f"{moment.date()} {at}") or moment
        if moment and moment.date() >= date.today():
            return moment
        cause = "has passed" if moment else "is not a whole date"
        listing.remarks.append(f"Not booked, since “{cell[:30].removesuffix(' 00:00:00')}” {cause}")
        return None

    def _agreement(self, row: Row, meaning: str, listing: Listing) -> bool | None:
        """Only a plain yes is agreement."""
        if not (cell := self._text(row, meaning)):
            return None
        is_yes = cell in _TICKS or ("?" not in cell and reads_as("agrees", cell))
        if not (is_yes or reads_as("declines", cell)):
            listing.remarks.append(f"{MEANINGS[meaning]}: “{cell[:30]}” is taken as No")
        return is_yes

    def _has_ended(self, row: Row, otherwise: bool) -> bool:
        for heading in self._headings.get("status", ()):
            cell, asks_if_ended = (
                row.cells[heading],
                reads_as("ended", plain(heading).removeprefix("is ")),
            )
            if cell in _TICKS or reads_as("agrees", cell) or is_date(cell):
                return asks_if_ended
            if reads_as("ended", cell) or reads_as("current", cell):
                return reads_as("ended", cell)
            if reads_as("declines", cell):
                return "active" in plain(heading).split()
        return otherwise


def _is_a_status(cell: str) -> bool:
    word = re.sub(r" (?:clients?|patients?|cases?)\b.*| \d+$", "", plain(cell))
    return word == "waiting list" or (
        " " not in word and (reads_as("ended", word) or reads_as("current", word))
    )


def _as_typed_in(cell: str) -> str:
    """A number without the marks that a spreadsheet adds, or that keep it from changing one."""
    return _KEPT_AS_TEXT.sub("", cell)


def _one_line(cells: list[str]) -> str:
    return ", ".join(clean(line).rstrip(",") for cell in cells for line in cell.splitlines())
