"""Each note with its client and day, for the user to check before anything is saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from core.chart.clients import Details
from core.domain.dates import long_date, require_possible
from core.domain.errors import Refusal
from core.text.written_dates import Order
from core.workflows.moving_in.notes.entries import Entry
from core.workflows.moving_in.notes.folder import NoteFile, NotesFolder
from core.workflows.moving_in.notes.when import Calendar, Dating
from core.workflows.moving_in.notes.whose import Match, Matcher
from core.workflows.moving_in.roster import Roster

_UNKNOWN_SPEAKERS = "it may be a transcript, and would be saved as your own note"


@dataclass(frozen=True)
class Filed:
    """A session that the vault holds, or that an earlier note of the folder will become."""

    client_id: str
    day: date
    fingerprint: str


@dataclass(frozen=True)
class Records:
    clients: Mapping[str, Details]
    sessions: list[Filed]


@dataclass(frozen=True)
class Choices:
    """Where the user overrules the guesses, each by a note's key.

    `kept_whole` has the paths of files that are not to be cut at their date headings.
    """

    clients: Mapping[str, str] = field(default_factory=dict)
    days: Mapping[str, date] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    ticks: Mapping[str, bool] = field(default_factory=dict)
    kept_whole: frozenset[str] = frozenset()
    order: Order | None = None


@dataclass(frozen=True)
class Note:
    """A note as it would be saved. Its key is its file's path, with "#2" for a second piece."""

    key: str
    path: str
    entry: Entry
    can_be_cut: bool
    client_id: str | None
    day: date | None
    kind: str
    why: str
    is_in_doubt: bool
    is_saved: bool
    can_be_ticked: bool
    is_ticked: bool


@dataclass(frozen=True)
class _Guess:
    key: str
    file: NoteFile
    entry: Entry
    match: Match
    dating: Dating

    def overruled(self, choices: Choices) -> "_Guess":
        match, dating = self.match, self.dating
        if self.key in choices.clients:
            match = Match(choices.clients[self.key], "you chose the client", is_sure=True)
        if self.key in choices.days:
            dating = Dating(choices.days[self.key], "you gave the date", is_sure=True)
        return replace(self, match=match, dating=dating)

    @property
    def filed(self) -> Filed | None:
        client_id, day = self.match.client_id, self.dating.day
        return Filed(client_id, day, self.entry.fingerprint) if client_id and day else None

    def may_be(self, session: Filed) -> bool:
        """Whether a session with the note's words agrees with all that is sure about it."""
        is_theirs = not self.match.is_sure or session.client_id == self.match.client_id
        return is_theirs and (not self.dating.is_sure or session.day == self.dating.day)


class Review:
    def __init__(self, folder: NotesFolder, records: Records) -> None:
        self.folder, self.roster, self._records = folder, Roster(records.clients), records
        self._matcher = Matcher(self.roster, folder.name)
        # Each choice has the notes listed again, but few change what is guessed.
        self._guesses = cache(self._guess)
        self._calendar = cache(lambda order: Calendar(folder.files, order))

    def notes(self, choices: Choices) -> list[Note]:
        ledger = _Ledger(self._records.sessions)
        return [
            self._note(guess.overruled(choices), choices, ledger)
            for index, file in enumerate(self.folder.files)
            for guess in self._guesses(index, str(file.path) in choices.kept_whole, choices.order)
        ]

    def _guess(self, index: int, is_kept_whole: bool, order: Order | None) -> list[_Guess]:
        file, calendar = self.folder.files[index], self._calendar(order)
        if is_kept_whole or not file.pieces:
            match = self._matcher.match(file, file.whole)
            return [_Guess(str(file.path), file, file.whole, match, calendar.of_whole(file))]
        dated = enumerate(zip(file.pieces, calendar.of_pieces(file), strict=True), start=1)
        return [
            _Guess(f"{file.path}#{number}", file, piece, self._matcher.match(file, piece), dating)
            for number, (piece, dating) in dated
        ]

    def _note(self, guess: _Guess, choices: Choices, ledger: "_Ledger") -> Note:
        entry, filed = guess.entry, guess.filed
        saved = next(filter(guess.may_be, ledger.saved.get(entry.fingerprint, ())), None)
        faults = [*self._faults(filed, ledger)] if filed else []
        doubts = [each.why for each in (guess.match, guess.dating) if not each.is_sure]
        doubts += faults or (self._doubts(filed, entry, ledger) if filed else ())
        why = "; ".join(doubts or [guess.match.why, guess.dating.why])
        can_be_ticked = bool(filed and not saved and not faults)
        is_ticked = can_be_ticked and choices.ticks.get(guess.key, not doubts)
        if filed and is_ticked:
            ledger.take(filed)
        return Note(
            key=guess.key,
            path=str(guess.file.path),
            entry=entry,
            can_be_cut=bool(guess.file.pieces),
            client_id=saved.client_id if saved else guess.match.client_id,
            day=saved.day if saved else guess.dating.day,
            kind=choices.kinds.get(guess.key, entry.kind),
            why="Already saved" if saved else why[0].upper() + why[1:],
            is_in_doubt=bool(doubts and not saved),
            is_saved=bool(saved),
            can_be_ticked=can_be_ticked,
            is_ticked=is_ticked,
        )

    def _faults(self, filed: Filed, ledger: "_Ledger") -> Iterator[str]:
        """What keeps a note from being saved at all."""
        try:
            require_possible(filed.day, "a note", self.roster.clients[filed.client_id].birth_date)
        except Refusal as refusal:
            yield str(refusal).rstrip(".")
        if filed in ledger.taken.get(filed.fingerprint, ()):
            yield "it is a copy of another note in the folder"

    def _doubts(self, filed: Filed, entry: Entry, ledger: "_Ledger") -> Iterator[str]:
        twins = [*ledger.saved.get(filed.fingerprint, ()), *ledger.taken.get(filed.fingerprint, ())]
        # "Did not attend" may well be written twice.
        if twins and not entry.kind:
            yield f"its words are those of {self._session(twins[0])}"
        if (filed.client_id, filed.day) in ledger.days:
            yield "this client has another note of that day"
        if entry.has_unknown_speakers:
            yield _UNKNOWN_SPEAKERS

    def _session(self, filed: Filed) -> str:
        return f"{self.roster.clients[filed.client_id].name}'s session of {long_date(filed.day)}"


class _Ledger:
    """The sessions that are saved and the notes that are ticked so far, by their fingerprints."""

    def __init__(self, sessions: list[Filed]) -> None:
        self.saved: dict[str, list[Filed]] = {}
        self.taken: dict[str, list[Filed]] = {}
        self.days = {(each.client_id, each.day) for each in sessions}
        for each in sessions:
            self.saved.setdefault(each.fingerprint, []).append(each)

    def take(self, filed: Filed) -> None:
        self.taken.setdefault(filed.fingerprint, []).append(filed)
        self.days.add((filed.client_id, filed.day))
