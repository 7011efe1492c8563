"""Reads scores from a sheet with a date column, and totals or items for either questionnaire."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from core.chart.clients import Details, comparable
from core.domain.errors import Refusal
from core.domain.instruments import ANSWERS, WITH_ITEMS, Sitting, score
from core.text.sheets import Rows, days_come_first, parse_date, sheets_in

_DATE = re.compile(r"(?!.*birth)(?:.*date.*|day|completed(?:on|at)?|timestamp)")
_CLIENT = re.compile(
    r"(?:client|patient)(?:name|id|number)?|(?:full|sur|last|first)?name|id|initials|record(?:number|no)?|mrn"
)
_INSTRUMENT = re.compile(r"instrument|measure|questionnaire|scale|test")
_SCORE = re.compile(
    r"(?:total|score)*(?P<instrument>phq9?|gad7?)??(?:(?:item|question|q)?0?(?P<item>[1-9]))??"
    r"(?:total|score|sum)*"
)
_BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "none", "null", "nan", "missing", "."}
_WORDED = {answer.casefold(): value for value, answer in enumerate(ANSWERS)}


@dataclass(frozen=True)
class _Columns:
    """Which of a sheet's columns hold the date, the client, the instrument and the scores.

    `scores` is by (instrument, item); no instrument means the row's own, no item the total.
    """

    day: int
    clients: list[int]
    instrument: int | None
    scores: dict[tuple[str | None, int | None], int]


@dataclass
class Imported:
    """The sittings that were read from a file for one client.

    The count of rows under other names shows up one that was only misspelled.
    """

    sittings: list[Sitting] = field(default_factory=list)
    rows_for_others: int = 0
    # The questionnaires found so far on sheets that name nobody.
    unnamed: set[str | None] = field(default_factory=set)


def read_scores(file: Path, client: Details, day_first: bool | None = None) -> Imported:
    """Reads this client's questionnaire scores from a file.

    It is all or nothing: one bad cell refuses the file, and the message says where it is.
    """
    imported = Imported()
    for rows in sheets_in(file):
        _read_sheet(rows, client, day_first, imported)
    days = [(sitting.instrument, sitting.day) for sitting in dict.fromkeys(imported.sittings)]
    if len(days) > len({*days}):
        raise Refusal(
            "One day has two different scores; if some are another client's, add a Name column."
        )
    if imported.rows_for_others and not imported.sittings:
        raise Refusal("No row has this client's name or record number.")
    if not imported.sittings:
        raise Refusal(
            "No scores were found; the file needs a heading row with “Date” and such columns as "
            "“PHQ-9”, “PHQ-9 item 9” or “GAD-7”."
        )
    return imported


def _read_sheet(rows: Rows, client: Details, day_first: bool | None, into: Imported) -> None:
    found = ((index, columns) for index, row in enumerate(rows) if (columns := _columns(row)))
    top, columns = next(found, (0, None))
    if columns is None:
        return
    width = len(rows[top])
    # Words alone in the first column are a remark, unless that column says whose rows follow.
    first = 0 if 0 in columns.clients else 1
    body = {
        number: row + [""] * (width - len(row))
        for number, row in enumerate(rows[top + 1 :], top + 2)
        if row != rows[top] and any(cell.casefold() not in _BLANKS for cell in row[first:])
    }
    own = _own_rows(body, columns, client)
    held = {key for key, _ in columns.scores}
    if not columns.clients and held & into.unnamed:
        raise Refusal(
            "Several sheets hold the same scores and name nobody; import just this client's."
        )
    into.unnamed |= set() if columns.clients else held - {None}
    into.rows_for_others += sum(any(body[number][1:]) for number in body.keys() - own)
    day_first = days_come_first([row[columns.day] for row in body.values()], day_first)
    for number, row in own.items():
        try:
            if any(row[width:]):
                raise Refusal("It has more cells than there are headings.")
            into.sittings += _row_sittings(row, columns, parse_date(row[columns.day], day_first))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {str(refusal)[0].lower()}{str(refusal)[1:]}") from None


def _columns(row: list[str]) -> _Columns | None:
    names = [_bare(re.sub(r"\(\s*0\s*[-–]\s*\d+\s*\)", "", cell)) for cell in row]
    for key in WITH_ITEMS:
        # After "GAD6", "GAD7" is the last item and not the total.
        if key in names and (item_before := f"{key[:3]}{int(key[3]) - 1}") in names[:-1]:
            after = names.index(item_before) + 1
            if names[after] == key:
                names[after] += key[3]
    scores: dict[tuple[str | None, int | None], int] = {}
    repeated = False
    for index, name in enumerate(names):
        if name and (key := _score_key(name)):
            repeated |= scores.setdefault(key, index) != index
    days = [index for index, name in enumerate(names) if _DATE.fullmatch(name)]
    if not days or not scores:
        return None
    if repeated or (days[1:] and names.count("date") != 1):
        raise Refusal("Two columns hold the same score, or both hold a date; remove one.")
    return _Columns(
        names.index("date") if days[1:] else days[0],
        [index for index, name in enumerate(names) if _CLIENT.fullmatch(name)],
        next((index for index, name in enumerate(names) if _INSTRUMENT.fullmatch(name)), None),
        scores,
    )


def _score_key(name: str) -> tuple[str | None, int | None] | None:
    for key, instrument in WITH_ITEMS.items():
        if name in (f"{key}{tail}" for tail in ("", "total", "score", "totalscore")):
            return key, None
        for number, wording in enumerate(instrument.items, start=1):
            if _bare(wording)[:24] in name:
                return key, number
    if (match := _SCORE.fullmatch(name)) is None or name.isdigit():
        return None
    return _instrument(match["instrument"] or ""), int(match["item"]) if match["item"] else None


def _instrument(name: str) -> str | None:
    return next((key for key in WITH_ITEMS if _bare(name) in (key, key[:3])), None)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _own_rows(
    body: dict[int, list[str]], columns: _Columns, client: Details
) -> dict[int, list[str]]:
    """This client's rows of a sheet that names people, or every row of one that names nobody."""
    if not any(row[index] for row in body.values() for index in columns.clients):
        return body
    identities = {comparable(client.name), comparable(client.record_number)} - {""}
    own, whose = {}, set[str]()
    for number, row in body.items():
        # A name that is written once stands for the rows under it.
        whose = {comparable(row[index]) for index in columns.clients} - {""} or whose
        # With a column for each, a namesake's row has the name and another number.
        by_number = (
            client.record_number and len(whose) > 1 and any(map(str.isdigit, "".join(whose)))
        )
        if comparable(client.record_number) in whose if by_number else whose & identities:
            own[number] = row
    return own


def _row_sittings(row: list[str], columns: _Columns, day: date | None) -> Iterator[Sitting]:
    values: dict[str, dict[int | None, int]] = {}
    for (key, item), index in columns.scores.items():
        if row[index].casefold() not in _BLANKS:
            key = key or _owner(row, columns, item)
            if item and item > len(WITH_ITEMS[key].items):
                raise Refusal(f"The {WITH_ITEMS[key].name} has no item {item}.")
            values.setdefault(key, {})[item] = _number(row[index])
    for key, known in values.items():
        if day is None:
            raise Refusal("The date is missing or is not a whole date.")
        items = [known.get(number) for number in range(1, len(WITH_ITEMS[key].items) + 1)]
        yield score(key, day, items, known.get(None))


def _owner(row: list[str], columns: _Columns, item: int | None) -> str:
    """The questionnaire of a column headed only "Total" or "Q3"."""
    named = {key for key, _ in columns.scores if key}
    if columns.instrument is not None:
        key = _instrument(row[columns.instrument])
    elif item == 9 and "phq9" in named:
        key = "phq9"
    else:
        key = named.pop() if len(named) == 1 else None
    if key is None:
        raise Refusal("It does not say whether the scores are PHQ-9 or GAD-7.")
    return key


def _number(cell: str) -> int:
    if cell.casefold() in _WORDED:
        return _WORDED[cell.casefold()]
    if (whole := re.fullmatch(r"'?\+?(\d{1,3})(?:[.,]0+)?(?: ?/ ?(?:27|21|3))?", cell)) is None:
        raise Refusal("A score is not a whole number.")
    return int(whole[1])
