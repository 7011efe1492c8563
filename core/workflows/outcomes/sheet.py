"""The rows as plain fields, and as a CSV file in which text stays text."""

import csv
import re
from io import StringIO

from core.workflows.outcomes.overview import OutcomeRow, Outcomes

_SCORE_FIELDS = (
    *("questionnaire", "scores", "first_date", "first", "last_date", "last", "best"),
    *("change", "slipped_from_best", "recovered", "reliably_recovered"),
)
_FIELDS = (
    *("client", "name", "record_number", *_SCORE_FIELDS),
    *("attended", "missed", "cancelled", "therapy"),
)
# A spreadsheet leaves a short whole number as it is, and words that are no date or truth value.
_LEFT_ALONE = re.compile(
    r"(?:[1-9][0-9]{0,10})?\Z"
    r"|(?!(?:true|false)\s*\Z|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)"
    r"[^\W\d_]",
    re.IGNORECASE,
)
# Where the list separator is not a comma, a spreadsheet may begin a cell in the middle of ours.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')


def fields_of(shown: Outcomes, *, named: bool) -> list[dict[str, object]]:
    """Each row by field. Clients are numbered as they were added, which tells nothing of a name."""
    ids = sorted({row.client_id for row in shown.rows})
    numbers = {client_id: number for number, client_id in enumerate(ids, start=1)}
    rows = sorted(
        shown.rows, key=lambda r: (r.client_id, r.scores.instrument.name if r.scores else "")
    )
    return [
        {
            "client": numbers[row.client_id],
            **({"name": row.name} if named else {}),
            "record_number": row.record_number,
            **dict(zip(_SCORE_FIELDS, _score_values(row), strict=True)),
            "attended": row.attendance.attended,
            "missed": row.attendance.missed,
            "cancelled": row.attendance.cancelled,
            "therapy": row.state,
        }
        for row in rows
    ]


def outcomes_csv(shown: Outcomes, *, named: bool) -> bytes:
    out = StringIO()
    writer = csv.DictWriter(out, [field for field in _FIELDS if named or field != "name"])
    writer.writeheader()
    for fields in fields_of(shown, named=named):
        writer.writerow({field: _cell(value) for field, value in fields.items()})
    # Without the byte-order mark, Excel misreads every accent.
    return out.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it, or make it a number or date."""
    return ("" if _LEFT_ALONE.match(text) else "'") + _INNER_FORMULA.sub("'", text)


def _score_values(row: OutcomeRow) -> tuple[object, ...]:
    if (scores := row.scores) is None:
        return (None,) * len(_SCORE_FIELDS)
    return (
        *(scores.instrument.name, scores.count),
        *(row.first_on, scores.first, row.last_on, scores.last, scores.best),
        *(scores.change, scores.slipped if scores.change else None),
        *(scores.recovered, scores.reliably_recovered),
    )


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return as_text(value) if isinstance(value, str) else value
