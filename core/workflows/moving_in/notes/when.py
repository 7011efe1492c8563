"""The day of each note: from its file's name, its heading or its folder, never the file's age."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from core.domain.dates import long_date
from core.text.written_dates import (
    Order,
    as_a_cell,
    dates_among,
    may_open_with_its_year,
    moment_in,
    shown_order,
)
from core.workflows.moving_in.notes.entries import Entry
from core.workflows.moving_in.notes.folder import NoteFile

_LONGEST_GAP_IN_DAYS = 366


@dataclass(frozen=True)
class Dating:
    day: date | None
    why: str
    is_sure: bool = False


class Calendar:
    """Dates the notes of one folder. `told` is the user's word on what comes first in a date."""

    def __init__(self, files: Sequence[NoteFile], told: Order | None) -> None:
        labels = [cell for file in files for cell in (_in_its_name(file), _in_its_folder(file))]
        # Files are often named 26-03-14, so that they sort.
        may_be_sorted = any(map(may_open_with_its_year, labels))
        self._of_labels = told or (None if may_be_sorted else shown_order(labels))
        entries = (entry for file in files for entry in (file.whole, *file.pieces))
        self._of_headings = told or shown_order([entry.written_date for entry in entries])

    def of_whole(self, file: NoteFile) -> Dating:
        heading = file.whole.written_date
        headed = _days(heading, shown_order([heading]) or self._of_headings)
        if named := _days(_in_its_name(file), self._of_labels):
            if headed and not named & headed:
                doubt = f"the file's name and the heading, {heading}, give different dates"
                return Dating(min(named) if len(named) == 1 else None, doubt)
            return _dating(named & headed or named, _in_its_name(file), "the file's name")
        filed = _days(_in_its_folder(file), self._of_labels)
        if headed:
            return _dating(headed & filed or headed, heading, "its heading")
        if filed:
            return _dating(filed, _in_its_folder(file), "the folder")
        partial = heading or _in_its_name(file)
        return Dating(None, f"{partial} is not a whole date" if partial else "no date was found")

    def of_pieces(self, file: NoteFile) -> list[Dating]:
        order = shown_order([piece.written_date for piece in file.pieces]) or self._of_headings
        found: list[Dating] = []
        for piece in file.pieces:
            found.append(_of_piece(piece, order, found[-1].day if found else None))
        days = [each.day for each in found if each.day]
        gaps = [(later - earlier).days for earlier, later in pairwise(days)]
        if _days(_in_its_name(file), None):
            doubt = "the file is named for one day, yet has several dates as headings"
        elif gaps and (min(gaps) < 0 < max(gaps) or max(map(abs, gaps)) > _LONGEST_GAP_IN_DAYS):
            doubt = "the file's dates are out of order or far apart, so some may not be sessions"
        else:
            return found
        return [Dating(each.day, doubt) if each.is_sure else each for each in found]


def _of_piece(piece: Entry, order: Order | None, before: date | None) -> Dating:
    written = piece.written_date
    if days := _days(written, order):
        return _dating(days, written, "its heading")
    years = (before.year - 1, before.year, before.year + 1) if before else ()
    days = {day for year in years for day in _days(written, order, year)}
    if before is None or not days:
        return Dating(None, f"{written} is not a whole date")
    nearest = min(days, key=lambda day: abs(day - before))
    return Dating(nearest, f"{written} has no year, so it follows {long_date(before)}")


def _dating(days: set[date], written: str, where: str) -> Dating:
    past = {day for day in days if day <= date.today()} or days
    if len(past) > 1:
        return Dating(None, f"{written} can be read two ways; say the order of dates")
    return Dating(min(past), f"dated by {where}", is_sure=True)


def _days(written: str, order: Order | None, year: int | None = None) -> set[date]:
    """Each day that the words may mean."""
    either = [Order.DAY, Order.MONTH, *[Order.YEAR] * may_open_with_its_year(written)]
    moments = (moment_in(written, each, year) for each in ([order] if order else either))
    return {moment.date() for moment in moments if moment}


def _in_its_name(file: NoteFile) -> str:
    return _last_date(file.path.stem)


def _in_its_folder(file: NoteFile) -> str:
    return _last_date(str(file.path.parent))


def _last_date(label: str) -> str:
    return next((as_a_cell(found[0]) for found in reversed(dates_among(label))), "")
