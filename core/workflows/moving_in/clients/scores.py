"""Scores that stand beside a client's details, such as "PHQ-9 at intake" and "Intake date"."""

import re
from collections.abc import Mapping

from core.chart.measures.importing import columns
from core.chart.measures.importing.cells import is_date, number_in, plain, says
from core.chart.measures.importing.headings import instruments_in, score_named
from core.chart.measures.importing.sittings import (
    Cell,
    answers_in,
    has_score,
    one_a_day,
    sittings_from,
)
from core.chart.measures.importing.tables import Row, Table, as_typed
from core.domain.instruments import INSTRUMENTS, Sitting
from core.text.written_dates import Order
from core.workflows.moving_in.words import WORDS, first_to_match

SCORE_DATE = "score_date"
_SCORES = {key: name for key, name in columns.MEANINGS.items() if key.split(".")[0] in INSTRUMENTS}
SCORE_MEANINGS = {SCORE_DATE: "Date of a score"} | _SCORES


def score_columns(table: Table) -> dict[str, str]:
    """The meanings of the columns of scores, and of the dates that go with them."""
    scores, dates = {}, []
    for heading in table.headings:
        cells = table.column(heading)
        if 2 * sum(map(is_date, cells)) > len(cells) or "date" in plain(heading).split():
            dates += [] if says("birth", heading) else [heading]
        elif (meaning := _score_in(heading)) and any(number_in(c) is not None for c in cells):
            scores[heading] = meaning
    paired = (_own_date(heading, dates, table.headings) for heading in scores)
    return scores | dict.fromkeys(filter(None, paired), SCORE_DATE)


def dates_of_scores(meanings: Mapping[str, str]) -> dict[str, str | None]:
    """The heading of each score's date. One that is no score's own was chosen by the user."""
    headings = list(meanings)
    dates = [heading for heading in headings if meanings[heading] == SCORE_DATE]
    own = {h: _own_date(h, dates, headings) for h in headings if meanings[h] in _SCORES}
    spare = [heading for heading in dates if heading not in own.values()]
    return {h: found or _nearest(h, spare, headings) for h, found in own.items()}


def sittings_in(
    row: Row, meanings: Mapping[str, str], dates: Mapping[str, str | None], order: Order
) -> list[Sitting]:
    cells = [Cell(meanings[h], row.cells[h], row.cells[day]) for h, day in dates.items() if day]
    answers = answers_in([(row.number, [*filter(has_score, cells)])], order, None)
    return one_a_day([*sittings_from(answers, {cell.meaning for cell in cells})], is_named=True)


def _score_in(heading: str) -> str | None:
    words = plain(as_typed(heading))
    for pattern in WORDS["occasions"].values():
        words = re.sub(pattern, "", words)
    if (named := score_named(words)) and named.instrument and not named.loose:
        return columns.meaning_of(named)
    bare = " ".join(re.sub(WORDS["about_a_score"], "", words).split())
    return next((key for key, each in INSTRUMENTS.items() if bare == plain(each.name)), None)


def _own_date(score: str, dates: list[str], headings: list[str]) -> str | None:
    """The date whose heading gives the score's occasion, and no other questionnaire."""
    fitting = [
        heading
        for heading in dates
        if _occasion(heading) == _occasion(score)
        if instruments_in(heading) in ([], instruments_in(score))
    ]
    return _nearest(score, [h for h in fitting if instruments_in(h)] or fitting, headings)


def _occasion(heading: str) -> str:
    words = plain(as_typed(heading))
    for instrument in INSTRUMENTS.values():
        words = re.sub(rf"\b{plain(instrument.name)}\b", "", words)
    rest = re.sub(WORDS["about_a_score"], "", words)
    # All of it must be the occasion: "Last seen" is not when the last score was taken.
    occasions = {first_to_match("occasions", word) or word for word in rest.split()}
    return " ".join(sorted(occasions))


def _nearest(score: str, dates: list[str], headings: list[str]) -> str | None:
    place = headings.index(score)
    return min(dates, key=lambda heading: abs(headings.index(heading) - place), default=None)
