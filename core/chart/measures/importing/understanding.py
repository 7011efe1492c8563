"""How a file of scores is understood, for the user to check before anything is saved."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from core.chart.clients import Details, Identity
from core.chart.measures.importing.columns import DATE, NAME, NUMBER, meanings_among, meanings_of
from core.chart.measures.importing.headings import Names
from core.chart.measures.importing.people import (
    NOBODY,
    Person,
    Whose,
    columns_naming,
    judged,
    people_in,
    person_above,
)
from core.chart.measures.importing.sittings import (
    Cell,
    answers_in,
    cells_by_row,
    has_score,
    one_a_day,
    sittings_from,
)
from core.chart.measures.importing.tables import Table, as_it_stands, tables_in
from core.domain.errors import Refusal
from core.domain.ids import key_of
from core.domain.instruments import INSTRUMENTS, Instruments, Sitting
from core.text.names import comparable
from core.text.sheets import sheets_in
from core.text.written_dates import Order, order_of

_YEAR = re.compile(r"\b20\d\d\b")


@dataclass(frozen=True)
class ScoreFile:
    """A file's tables, and the meaning that each one's headings seem to have."""

    tables: list[Table]
    guessed: list[dict[str, str]]
    instruments: Instruments = field(default_factory=lambda: INSTRUMENTS)

    @classmethod
    def read(cls, file: Path, instruments: Instruments = INSTRUMENTS) -> "ScoreFile":
        sheets, names = sheets_in(file), Names(instruments)
        tables = [table for sheet in sheets for table in tables_in(sheet, names)]
        tables = tables or [table for sheet in sheets[:1] for table in as_it_stands(sheet, names)]
        return cls(tables, [meanings_of(table) for table in tables], instruments)

    @cached_property
    def possible_meanings(self) -> dict[str, str]:
        return meanings_among(self.instruments)

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for table in self.tables for heading in table.headings))

    @property
    def layout(self) -> str:
        """A key that files with the same headings share."""
        return key_of(sorted(map(comparable, self.headings)))


@dataclass(frozen=True)
class Choices:
    """Where the user overrules the guesses.

    `columns` gives a possible meaning by heading. `whose` lists each person who is this client.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    whose: Sequence[str] | None = None
    order: Order | None = None
    skipped_rows: Sequence[int] = ()


@dataclass(frozen=True)
class Line:
    """A row that has a place for scores, with whose it is."""

    table: int
    number: int
    person: Person
    cells: list[Cell]

    @property
    def has_scores(self) -> bool:
        return any(map(has_score, self.cells))


@dataclass(frozen=True)
class Understanding:
    """A file as it is understood for one client. `others` are the vault's other clients."""

    file: ScoreFile
    client: Details
    others: Sequence[Identity]
    choices: Choices

    @cached_property
    def meanings(self) -> list[dict[str, str]]:
        """For each table, the meaning of each heading."""
        chosen = {comparable(heading): meaning for heading, meaning in self.choices.columns.items()}
        if not chosen.keys() <= {*map(comparable, self.file.headings)}:
            raise Refusal("No column has the heading that was given.")
        if not {*chosen.values()} <= (possible := self.file.possible_meanings).keys():
            raise Refusal(f"A column can be {', '.join(list(possible)[:9])}, and so on.")
        found = []
        for table, guessed in zip(self.file.tables, self.file.guessed, strict=True):
            guessed = guessed | dict.fromkeys(
                columns_naming(table, guessed, self.client.name), NAME
            )
            found.append({h: chosen.get(comparable(h), meaning) for h, meaning in guessed.items()})
        return found

    @property
    def columns(self) -> dict[str, str]:
        """The meaning of each heading, in the first table that has it."""
        return {h: next(m[h] for m in self.meanings if h in m) for h in self.file.headings}

    @cached_property
    def lines(self) -> list[Line]:
        known = [Identity("", self.client.name, ""), *self.others]
        lines = []
        for index, (table, meanings) in enumerate(
            zip(self.file.tables, self.meanings, strict=True)
        ):
            people, above = people_in(table, meanings), person_above(table, known)
            if not {NAME, NUMBER} & {*meanings.values()}:
                people = [above if person == NOBODY else person for person in people]
            rows = zip(table.rows, people, cells_by_row(table, meanings), strict=True)
            lines += [Line(index, row.number, person, cells) for row, person, cells in rows]
        return self._by_sheet(lines)

    @cached_property
    def people(self) -> dict[Person, Whose]:
        """Everyone who has a score in the file, and whether they are this client."""
        people = list(dict.fromkeys(line.person for line in self.lines if line.has_scores))
        if (whose := self.choices.whose) is not None:
            chosen = {*map(comparable, whose)}
            return {
                person: Whose.OURS
                if chosen & {*map(comparable, (person.label, *person.names, *person.numbers))}
                else Whose.ANOTHER
                for person in people
            }
        if people == [NOBODY]:
            return {NOBODY: Whose.OURS}
        return judged(people, self.client, self.others)

    def is_taken(self, line: Line) -> bool:
        is_ours = self.people.get(line.person) is Whose.OURS
        return is_ours and line.has_scores and line.number not in self.choices.skipped_rows

    @property
    def rows_for_others(self) -> int:
        others = (line for line in self.lines if self.people.get(line.person) is Whose.ANOTHER)
        return len({(line.table, line.number) for line in others if line.has_scores})

    @property
    def rows_left_out(self) -> list[int]:
        """The numbers of the rows that give no score, though they are nobody else's."""
        taken = {(line.table, line.number) for line in self.lines if self.is_taken(line)}
        rest = (line for line in self.lines if self.people.get(line.person) is not Whose.ANOTHER)
        return sorted({line.number for line in rest if (line.table, line.number) not in taken})

    def sittings(self) -> list[Sitting]:
        """This client's scores. It is all or nothing: any doubt or bad cell refuses the file."""
        self._require_settled()
        days = [cell.day for line in self.lines if line.has_scores for cell in line.cells]
        order = order_of(list(dict.fromkeys(days)), self.choices.order)
        taken: dict[int, list[Line]] = {}
        for line in filter(self.is_taken, self.lines):
            taken.setdefault(line.table, []).append(line)
        placed: dict[int, set[str]] = {index: set() for index in taken}
        for line in self.lines:
            placed.get(line.table, set()).update(cell.meaning for cell in line.cells)
        scored = [
            pair
            for index, lines in taken.items()
            for pair in sittings_from(
                answers_in(
                    [(each.number, each.cells) for each in lines],
                    order,
                    _year_of(self.file.tables[index]),
                ),
                placed[index],
                self.file.instruments,
            )
        ]
        if not scored:
            raise Refusal("No score is left for this client.")
        return one_a_day(scored, is_named=NOBODY not in self.people)

    def _require_settled(self) -> None:
        verdicts = Counter(self.people.values())
        if not verdicts or not any(DATE in meanings.values() for meanings in self.meanings):
            raise Refusal(
                "No scores were found; the file needs a “Date” column, and columns that name "
                "their questionnaire, such as PHQ-9 or GAD-7."
            )
        if verdicts[Whose.UNSURE]:
            doubted = (line for line in self.lines if self.people.get(line.person) is Whose.UNSURE)
            row = next(line.number for line in doubted if line.has_scores)
            raise WhoseRows(f"Row {row} may or may not be this client's; say whose rows to take.")
        if not verdicts[Whose.OURS]:
            raise WhoseRows(
                "No row has this client's name or record number; say whose rows to take."
            )

    def _by_sheet(self, lines: list[Line]) -> list[Line]:
        """Takes sheets that name nobody, and hold the same scores, to be one for each person."""
        sheets = [table.sheet for table in self.file.tables]
        held = {(sheets[line.table], cell.meaning) for line in lines for cell in line.cells}
        are_years = all(_YEAR.fullmatch(sheet) for sheet in sheets)
        if are_years or max(Counter(meaning for _, meaning in held).values(), default=0) < 2:
            return lines

        def by_its_sheet(line: Line) -> Line:
            sheet = sheets[line.table]
            is_a_number = re.search(r"\d", sheet) is not None
            return replace(line, person=Person((), (sheet,)) if is_a_number else Person((sheet,)))

        return [by_its_sheet(line) if line.person == NOBODY else line for line in lines]


class WhoseRows(Refusal):
    pass


def _year_of(table: Table) -> int | None:
    """The one year that a table's title or sheet gives, for dates that lack their own."""
    titles = [
        table.sheet,
        *(row[0] for row in table.captions if len(row) == 1 and ":" not in row[0]),
    ]
    years = {*_YEAR.findall(" ".join(titles))}
    return int(years.pop()) if len(years) == 1 else None
