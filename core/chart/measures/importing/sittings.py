"""Reads the sittings out of one client's rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.chart.measures.importing.cells import is_date, number_in, says
from core.chart.measures.importing.columns import (
    DATE,
    MEASURE,
    SCORE,
    among_the_rest,
    instrument_above,
    meaning_of,
    own_dates,
)
from core.chart.measures.importing.headings import (
    Named,
    names_another_scale,
    numbered_items,
    score_named,
)
from core.chart.measures.importing.tables import Row, Table
from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS, Instruments, Sitting, score
from core.text.written_dates import Order, moment_in


@dataclass
class Answers:
    """What some rows give for one sitting: by item, with the total under None."""

    instrument: str
    moment: datetime
    rows: list[int]
    values: dict[int | None, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Cell:
    """A score's place in a row. `meaning` is an instrument's key, with or without an item."""

    meaning: str
    text: str
    day: str


def cells_by_row(table: Table, meanings: dict[str, str]) -> list[list[Cell]]:
    """Each row's scores, each with its own date, or the nearest to its left, or the first."""
    dates = [heading for heading in meanings if meanings[heading] == DATE]
    measure = next((heading for heading in meanings if meanings[heading] == MEASURE), None)
    labels = (
        _labelled(table, measure) if measure else [instrument_above(table) or ""] * len(table.rows)
    )
    found, last_day, own = [], "", own_dates(table.headings, table.names)
    for row, label in zip(table.rows, labels, strict=True):
        # In a list of measures, a date that is written once stands for the rows under it.
        day = last_day = next((row.cells[h] for h in dates), "") or (last_day if measure else "")
        cells = []
        for heading, meaning in meanings.items():
            if meaning == DATE and dates[1:]:
                day = row.cells[heading]
            meaning = label if meaning == SCORE else meaning
            is_its_own = not measure or meaning.partition(".")[0] == label.partition(".")[0]
            if is_its_own and (on := table.names.instruments.get(meaning.partition(".")[0])):
                text = re.sub(rf"(?<=\d) ?(?:/|out of) ?{on.highest}\b", "", row.cells[heading])
                cells.append(Cell(meaning, text, row.cells.get(own.get(heading, ""), day)))
        is_a_remark = not is_date(day) and all(number_in(cell.text) is None for cell in cells)
        found.append([] if is_a_remark or _is_a_summary(row, dates) else _without_empty_sums(cells))
    return found


def _labelled(table: Table, measure: str) -> list[str]:
    """What each row's label names. An item or a total belongs to the questionnaire above it."""
    latest, named = instrument_above(table), {}
    numbered = next((h for h in table.headings if h != measure and says("item_numbers", h)), None)
    name, items = "", numbered_items(table.column(measure))
    for index, row in enumerate(table.rows):
        text, item = row.cells[measure], row.cells[numbered] if numbered else ""
        if item and not (score_named(text) or Named(None)).item:
            name = text or name
            text = f"{name} item {item}" if item.isdecimal() else f"{name} {item}"
        label = score_named(text) if text in items else table.names.score(text)
        if label is None or (label.loose and names_another_scale(text)):
            latest = None if names_another_scale(text) else latest
        elif latest := label.instrument or latest:
            named[str(index)] = replace(label, instrument=latest)
    named = among_the_rest(named)
    return [meaning_of(named.get(str(index), Named(None))) for index in range(len(table.rows))]


def _without_empty_sums(cells: list[Cell]) -> list[Cell]:
    """Without a total of 0 that a formula has made of no answers."""

    def is_one(total: Cell) -> bool:
        items = [cell for cell in cells if cell.meaning.startswith(f"{total.meaning}.")]
        return len(items) > 1 and number_in(total.text) == 0 and not any(map(has_score, items))

    return [cell for cell in cells if not is_one(cell)]


def _is_a_summary(row: Row, dates: list[str]) -> bool:
    is_dated = any(moment_in(row.cells[heading]) for heading in dates)
    labels = [cell for cell in row.cells.values() if len(cell) < 30 and says("summaries", cell)]
    return any(not is_dated or "preview" in label.casefold() for label in labels)


def has_score(cell: Cell) -> bool:
    """Whether the cell is more than a blank, or a remark such as "DNA"."""
    is_empty = says("blanks", cell.text) or says("remarks", cell.text)
    return number_in(cell.text) is not None or not is_empty


def answers_in(
    rows: Sequence[tuple[int, list[Cell]]], order: Order, year: int | None
) -> list[Answers]:
    """The answers in these numbered rows. Rows of single items join up by their date."""
    found: dict[tuple[object, ...], Answers] = {}
    for number, cells in rows:
        for cell in filter(has_score, cells):
            key, _, item = cell.meaning.partition(".")
            if (value := number_in(cell.text)) is None:
                raise Refusal(f"Row {number}: a score is not a whole number.")
            if (moment := moment_in(cell.day, order, year)) is None:
                raise Refusal(f"Row {number}: the date is missing or is not a whole date.")
            place = (key, moment, number if cells[1:] else None)
            answers = found.setdefault(place, Answers(key, moment, []))
            answers.rows += [number] if number not in answers.rows else []
            if answers.values.setdefault(int(item) if item else None, value) != value:
                raise _two_scores(answers.moment, answers.rows)
    return list(found.values())


def sittings_from(
    answers: Sequence[Answers], meanings: set[str], among: Instruments = INSTRUMENTS
) -> Iterator[tuple[Answers, Sitting]]:
    """Scores each set of answers. `meanings` are all that the table has a place for."""
    for each in answers:
        instrument, total = among[each.instrument], each.values.get(None)
        numbers = range(1, len(instrument.items) + 1)
        absent = [n for n in numbers if f"{each.instrument}.{n}" not in meanings]
        if absent and total is None and len(absent) < len(numbers) - 1:
            raise Refusal(f"No column was understood as {instrument.name} item {absent[0]}.")
        # A column that is missing must not pass for an item that was left blank.
        items = [
            each.values.get(n) if not absent or n == instrument.risk_item else None for n in numbers
        ]
        try:
            yield each, score(each.instrument, each.moment.date(), items, total, among)
        except Refusal as refusal:
            raise Refusal(
                f"Row {each.rows[0]}: {str(refusal)[0].lower()}{str(refusal)[1:]}"
            ) from None


def one_a_day(scored: Sequence[tuple[Answers, Sitting]], *, is_named: bool) -> list[Sitting]:
    """The sittings, with a form that a client sent twice in a day counted once."""
    kept: dict[tuple[object, ...], tuple[Answers, Sitting]] = {}
    for answers, sitting in sorted(scored, key=lambda pair: pair[0].moment):
        earlier, old = kept.get(day := (sitting.instrument, sitting.day), (answers, sitting))
        # The later form stands, unless that would lose an answer about suicide.
        is_resent = is_named and earlier.moment < answers.moment
        if old != sitting and not (
            is_resent and (old.risk_answer or 0) <= (sitting.risk_answer or 0)
        ):
            raise _two_scores(answers.moment, [*earlier.rows, *answers.rows])
        kept[day] = answers, sitting
    return [sitting for _, sitting in kept.values()]


def _two_scores(moment: datetime, rows: list[int]) -> Refusal:
    first, last = min(rows), max(rows)
    if first == last:
        return Refusal(
            f"Row {first}: two columns give different scores for one thing; leave one out."
        )
    return Refusal(
        f"Rows {first} and {last} give two different scores for {long_date(moment)}; leave one out."
    )
