"""What an import would do with each row, for the user to check before anything is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from core.chart.clients import Details
from core.chart.measures.importing.cells import plain
from core.chart.measures.importing.columns import LEFT_OUT
from core.domain.dates import counted, long_date
from core.domain.errors import Refusal
from core.domain.instruments import Sitting
from core.text.names import bare_number, comparable, is_same
from core.text.written_dates import Order, order_of
from core.workflows.moving_in.clients.columns import MEANINGS, NAMES, ClientFile
from core.workflows.moving_in.clients.rows import Listing, TableReader
from core.workflows.moving_in.clients.scores import SCORE_DATE, dates_of_scores
from core.workflows.moving_in.roster import Roster

_DATES = ("birth_date", "next_appointment", SCORE_DATE)
# An agreement is changed only in Details, and a name is matched and never filled in.
_FILLED_IN = [f.name for f in fields(Details) if f.name not in ("name", "suggestions", "sharing")]
_TELLS_WHO = ("record_number", "birth_date", "phone", "address")


class Answer(StrEnum):
    """The user's word on a row."""

    SAME = "same"
    SOMEONE_ELSE = "someone else"
    SKIP = "skip"


class Fate(StrEnum):
    ASK = "Needs an answer"
    NEW = "New"
    ADDS = "Adds to a client"
    PRESENT = "Already here"
    LEFT_OUT = "Left out"


class WhoIsThis(Refusal):
    pass


class BadCells(Refusal):
    pass


class AgreementUnknown(Refusal):
    pass


@dataclass(frozen=True)
class Present:
    """The vault's clients and their scores, by id."""

    clients: Mapping[str, Details]
    sittings: Mapping[str, Sequence[Sitting]]


@dataclass(frozen=True)
class Choices:
    """Where the user overrules the guesses, or answers a question.

    `answers` are by a row's place. `suggestions` is for the new clients whose rows do not say.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, Answer] = field(default_factory=dict)
    order: Order | None = None
    suggestions: bool | None = None
    skips_bad_cells: bool = False


@dataclass(frozen=True)
class Line:
    """A row and its fate. `answers` are those that the user can give about it, but for SKIP."""

    listing: Listing
    fate: Fate
    remarks: list[str]
    answers: tuple[Answer, ...] = ()
    differs: bool = False


@dataclass
class Change:
    """A client's details as they will be, and their new scores."""

    details: Details
    is_new: bool
    has_ended: bool = False
    sittings: list[Sitting] = field(default_factory=list)


def columns_of(file: ClientFile, choices: Choices) -> dict[str, str]:
    """The meaning of each heading."""
    chosen = {comparable(heading): meaning for heading, meaning in choices.columns.items()}
    if not chosen.keys() <= {*map(comparable, file.guessed)}:
        raise Refusal("No column that holds anything has the heading that was given.")
    if not {*chosen.values()} <= MEANINGS.keys():
        raise Refusal(f"A column can be {', '.join(list(MEANINGS)[:22])}, and so on.")
    return {h: chosen.get(comparable(h), meaning) for h, meaning in file.guessed.items()}


class Plan:
    """`changes` are by a client's id or, for a new client, by the place of their first row."""

    def __init__(self, file: ClientFile, present: Present, choices: Choices) -> None:
        self.file, self.present, self.choices = file, present, choices
        self.columns = columns_of(file, choices)
        self.changes: dict[str, Change] = {}
        self._roster, self._lack_agreement = Roster(present.clients), 0
        self._order, self._doubt_of_dates = self._order_of_dates()
        self.lines = [
            self._line(listing)
            for table in file.tables
            for listing in TableReader(table, self.columns, self._order).listings(
                f"{table.sheet} " if file.tables[1:] else ""
            )
        ]

    @property
    def left_out(self) -> list[str]:
        """The columns and sheets that hold something, of which nothing is saved."""
        undated = [
            f"{heading} (no column gives its date)"
            for table in self.file.tables
            for meanings in [{h: self.columns[h] for h in table.headings if h in self.columns}]
            for heading, day in dates_of_scores(meanings).items()
            if day is None
        ]
        unused = [heading for heading, meaning in self.columns.items() if meaning == LEFT_OUT]
        sheets = [f"the sheet “{name}”" for name in self.file.sheets_left_out]
        return list(dict.fromkeys([*unused, *undated, *sheets]))

    @property
    def with_bad_cells(self) -> list[Listing]:
        taken = (line.listing for line in self.lines if not self._is_skipped(line.listing))
        return [listing for listing in taken if listing.bad_cells]

    def require_settled(self) -> None:
        """It is all or nothing, so any doubt refuses the whole file."""
        if not {*NAMES, "record_number"} & {*self.columns.values()}:
            raise Refusal("No column was understood as a name; say which it is.")
        if self._doubt_of_dates:
            raise self._doubt_of_dates
        if not self.choices.answers.keys() <= {line.listing.place for line in self.lines}:
            raise Refusal("No row has the number that was given.")
        if asked := [line for line in self.lines if line.fate is Fate.ASK]:
            more = f", as may {counted(len(asked) - 1, 'more row')}" if asked[1:] else ""
            raise WhoIsThis(
                f"Row {asked[0].listing.place} may be a client who is listed already{more}; "
                "say who it is."
            )
        if (bad := self.with_bad_cells) and not self.choices.skips_bad_cells:
            raise BadCells(
                f"Row {bad[0].place} has a cell that cannot be read; correct the file, or leave "
                "such cells out."
            )
        if self._lack_agreement:
            raise AgreementUnknown(
                f"For {counted(self._lack_agreement, 'new client')} the file does not say whether "
                "they have agreed to suggestions; say whether they have."
            )

    def _order_of_dates(self) -> tuple[Order, Refusal | None]:
        dated = [heading for heading, meaning in self.columns.items() if meaning in _DATES]
        rows = (row for table in self.file.tables for row in table.rows)
        cells = dict.fromkeys(row.cells.get(heading, "") for row in rows for heading in dated)
        try:
            return order_of(list(cells), self.choices.order), None
        except Refusal as doubt:
            return Order.DAY, doubt

    def _is_skipped(self, listing: Listing) -> bool:
        return self.choices.answers.get(listing.place) is Answer.SKIP

    def _line(self, listing: Listing) -> Line:
        remarks = [*listing.bad_cells, *listing.remarks]
        if self._is_skipped(listing) or not listing.details.name:
            return Line(listing, Fate.LEFT_OUT, remarks)
        key, is_sure = self._match(listing)
        if key is None:
            return self._new(listing, remarks)
        answers = () if is_sure else self._answers(listing.details)
        answer = Answer.SAME if is_sure else self.choices.answers.get(listing.place)
        if answer is Answer.SAME:
            return replace(self._added_to(key, listing, remarks), answers=answers)
        if answer in answers:
            return replace(self._new(listing, remarks), answers=answers)
        return Line(listing, Fate.ASK, [self._question(key, answers), *remarks], answers)

    def _match(self, listing: Listing) -> tuple[str | None, bool]:
        """The client whom the row may be, and whether that is beyond doubt."""
        row, clients = listing.details, self._roster.clients
        named = self._roster.named(row.name)
        if numbered := self._roster.numbered(row.record_number):
            key = next((each for each in numbered if each in named), numbered[0])
            is_nameless = row.name == row.record_number
            is_born_then = "birth_date" not in _differing(clients[key], row)
            return key, (key in named or is_nameless) and is_born_then
        namesakes = [key for key in named if not self._is_someone_else(key, row)]
        known = [key for key in namesakes if self._is_recognised(key, listing)]
        if len(known) == 1:
            return known[0], True
        near = (key for key in self._roster.near(row.name) if key not in named)
        alike = [*known, *namesakes, *(k for k in near if not self._is_someone_else(k, row))]
        return next(iter(alike), None), False

    def _is_someone_else(self, key: str, row: Details) -> bool:
        """Whether birth dates or numbers tell two like names apart.

        The vault's numbers may be of another series than the file's, so alone they do not.
        """
        other = self._roster.clients[key]
        differing = _differing(other, row)
        if "birth_date" in differing:
            return bool(row.record_number) or comparable(row.name) != comparable(other.name)
        is_born_then = row.birth_date and row.birth_date == other.birth_date
        is_twice = is_born_then and is_same(row.name, other.name)
        return "record_number" in differing and key not in self.present.clients and not is_twice

    def _is_recognised(self, key: str, listing: Listing) -> bool:
        """Whether a row with a client's name is theirs: more bears it out, or it adds nothing."""
        other, row = self._roster.clients[key], listing.details
        differing = _differing(other, row)
        if {"record_number", "birth_date"} & {*differing}:
            return False
        if any(getattr(row, f) and getattr(other, f) and f not in differing for f in _TELLS_WHO):
            return True
        is_news = _blanks_filled(other, row) or self._new_sittings(key, listing)
        return not differing and (key not in self.present.clients or not is_news)

    def _answers(self, row: Details) -> tuple[Answer, ...]:
        """A number is one client's, and two clients with one name need numbers."""
        names = (self._roster.clients[key].name for key in self._roster.named(row.name))
        is_taken = (
            self._roster.numbered(row.record_number)
            if row.record_number
            else comparable(row.name) in map(comparable, names)
        )
        return (Answer.SAME,) if is_taken else (Answer.SAME, Answer.SOMEONE_ELSE)

    def _question(self, key: str, answers: Sequence[Answer]) -> str:
        born = self._roster.clients[key].birth_date
        who = f"{self._roster.label(key)}{f', born {long_date(born)}' if born else ''}"
        where = "in the vault" if key in self.present.clients else f"in row {key}"
        advice = "" if answers[1:] else " If not, this row needs a record number of its own"
        return f"Is this {who}, {where}?{advice}"

    def _new(self, listing: Listing, remarks: list[str]) -> Line:
        agreed = self.choices.suggestions if listing.suggestions is None else listing.suggestions
        self._lack_agreement += agreed is None
        details = replace(listing.details, suggestions=bool(agreed))
        self._roster.put(listing.place, details)
        is_at_risk = any(sitting.risk_answer for sitting in listing.sittings)
        if listing.has_ended:
            remarks.append("Not archived: item 9 opens a risk item" if is_at_risk else "Archived")
        self.changes[listing.place] = Change(details, True, listing.has_ended, [*listing.sittings])
        return Line(replace(listing, details=details, suggestions=agreed), Fate.NEW, remarks)

    def _added_to(self, key: str, listing: Listing, remarks: list[str]) -> Line:
        """Fills in what a client's record lacks, and changes nothing that it has."""
        before, is_new = self._roster.clients[key], key not in self.present.clients
        filled, sittings = _blanks_filled(before, listing.details), self._new_sittings(key, listing)
        held = {(each.instrument, each.day) for each in self._sittings_of(key)}
        news = [each for each in sittings if (each.instrument, each.day) not in held]
        kept = [MEANINGS[name].lower() for name in _differing(before, listing.details)]
        kept += [f"score of {long_date(each.day)}" for each in sittings if each not in news]
        if listing.suggestions not in (None, before.suggestions) and not is_new:
            kept.append("agreement to suggestions")
        details = replace(before, **{name: getattr(listing.details, name) for name in filled})
        if is_new:
            # Of two rows for one client, a refusal and a current status are the safer to keep.
            details = replace(
                details, suggestions=before.suggestions and listing.suggestions is not False
            )
            self.changes[key].has_ended &= listing.has_ended
        if details != before or news:
            self._roster.put(key, details)
            change = self.changes.setdefault(key, Change(details, False))
            change.details, change.sittings = details, change.sittings + news
        added = [MEANINGS[name].lower() for name in filled] + ["scores"] * bool(news)
        said = [
            f"The same as row {key}" if is_new else f"{self._roster.label(key)}, in the vault",
            f"Adds {', '.join(added)}" if added else "",
            f"Differs, and is not taken: {', '.join(kept)}" if kept else "",
        ]
        fate = Fate.ADDS if added else Fate.PRESENT
        return Line(listing, fate, [*filter(None, said), *remarks], differs=bool(kept))

    def _sittings_of(self, key: str) -> list[Sitting]:
        coming = self.changes[key].sittings if key in self.changes else []
        return [*self.present.sittings.get(key, ()), *coming]

    def _new_sittings(self, key: str, listing: Listing) -> list[Sitting]:
        held = {(each.instrument, each.day): each for each in self._sittings_of(key)}
        return [
            new
            for new in listing.sittings
            if not ((old := held.get((new.instrument, new.day))) and old.holds(new))
        ]


def _blanks_filled(client: Details, row: Details) -> list[str]:
    return [name for name in _FILLED_IN if getattr(row, name) and not getattr(client, name)]


def _differing(client: Details, row: Details) -> list[str]:
    """The details that both give, and give differently."""
    return [
        name
        for name in _FILLED_IN
        if (ours := getattr(client, name)) and (theirs := getattr(row, name)) and ours != theirs
        if bare_number(plain(str(ours))) != bare_number(plain(str(theirs)))
    ]
