"""Adding a session, and reading one back."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.domain.dates import long_date, require_possible
from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.turns import (
    Quote,
    Span,
    Turn,
    require_roles,
    require_within_limit,
    without_left_out,
)
from core.domain.vocabulary import ENTRY_KINDS, MISSED, Coverage, Status
from core.text.english.words import words_of
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, Finding, PrivateNote, Session, Transcript

# "Client cancelled." may well be typed twice.
_FEWEST_WORDS_TO_NOTICE = 12


class AlreadyImported(Refusal):
    pass


@dataclass(frozen=True)
class SessionSummary:
    """A session, contact or missed session, without its text.

    Only attended sessions have a number. `repeat` counts entries of its kind on its day.
    """

    id: str
    client_id: str
    day: date
    number: int | None
    missed: bool
    contact: str
    repeat: int
    minutes: int | None
    format: str
    reviewed: bool
    revision: int
    coverage: Coverage
    text_dropped: bool
    for_next_time: str
    risk_asked: bool | None
    risk_question: Quote | None
    to_review: int

    @property
    def title(self) -> str:
        if self.number:
            return f"Session {self.number}"
        name = ENTRY_KINDS[self.kind]
        return f"{name} {self.repeat}" if self.repeat > 1 else name

    @property
    def kind(self) -> str:
        """The kind of entry, as a key of ENTRY_KINDS."""
        return MISSED if self.missed else self.contact

    @property
    def occasion(self) -> str:
        length = f"{self.minutes} min" if self.minutes else ""
        return " · ".join(filter(None, [self.title, length, self.format]))

    @property
    def asked_about_risk(self) -> bool:
        return self.risk_question is not None if self.risk_asked is None else self.risk_asked


def add_session(
    db: Db,
    client_id: str,
    day: date,
    turns: Sequence[Turn],
    *,
    kind: str = "",
    again: bool = False,
    session_id: str | None = None,
) -> str:
    """Saves a new session or contact with its text, and returns its id.

    `kind` is a key of ENTRY_KINDS. `again` saves text that is already in the vault.
    """
    require_sound(fetch(db, Client, client_id), day, turns, kind == MISSED)
    if not again:
        _require_new(db, client_id, day, turns)
    session = Session(
        id=session_id or new_id(),
        client_id=client_id,
        day=day,
        fingerprint=fingerprint(turns),
        coverage=Coverage.UNREAD if turns else Coverage.WHOLE,
    )
    set_kind(session, kind)
    db.add(session)
    db.flush()
    db.add(Transcript(session_id=session.id, turns=tuple(turns)))
    return session.id


def set_kind(session: Session, kind: str) -> None:
    if kind not in ENTRY_KINDS:
        raise Refusal("Choose the kind of entry from the list.")
    session.missed, session.contact = kind == MISSED, "" if kind == MISSED else kind


def require_sound(client: Client, day: date, turns: Sequence[Turn], missed: bool) -> None:
    require_possible(day, "A session", client.birth_date)
    if not (turns or missed):
        raise Refusal("Type or import something for this session, or mark it as missed.")
    require_roles(turns)
    require_within_limit(" ".join(turn.text for turn in turns))


def fingerprint(turns: Sequence[Turn]) -> str:
    """A hash of the turns' words, which is the same however the file was saved."""
    words = words_of(" ".join(turn.text for turn in without_left_out(turns)))
    return hashlib.sha256(" ".join(words).encode()).hexdigest()


def _require_new(db: Db, client_id: str, day: date, turns: Sequence[Turn]) -> None:
    short = sum(len(turn.text.split()) for turn in turns) < _FEWEST_WORDS_TO_NOTICE
    for twin in db.exec(select(Session).where(Session.fingerprint == fingerprint(turns))):
        if not short or (twin.client_id, twin.day) == (client_id, day):
            whose = "this client's" if twin.client_id == client_id else "another client's"
            raise AlreadyImported(
                f"This text is already saved as {whose} session of {long_date(twin.day)}."
            )


def sessions_of(db: Db, client_id: str) -> list[SessionSummary]:
    """The client's sessions, contacts and missed sessions, oldest first."""
    own = Session.client_id == client_id
    suggested = select(Finding.session_id, Finding.thought).join(Session).where(own)
    waiting = Counter(
        row[0] for row in db.exec(suggested.where(Finding.status == Status.SUGGESTED).distinct())
    )
    summaries, attended, on_the_day = [], 0, Counter[object]()
    for session in db.exec(select(Session).where(own).order_by(col(Session.day), Session.id)):
        is_numbered = not (session.missed or session.contact)
        attended += is_numbered
        on_the_day[like := (session.day, session.missed, session.contact)] += 1
        summaries.append(
            value_of(
                SessionSummary,
                session,
                number=attended if is_numbered else None,
                repeat=on_the_day[like],
                to_review=waiting[session.id],
            )
        )
    return summaries


def session_summary(db: Db, session_id: str) -> SessionSummary:
    sessions = sessions_of(db, fetch(db, Session, session_id).client_id)
    return next(session for session in sessions if session.id == session_id)


def entry_on(
    sessions: Sequence[SessionSummary], day: date | None, place: int | None = None
) -> SessionSummary:
    """The day's entry at this place, from 1. By default its last session, before any contact."""
    held = [s for s in sessions if s.day == day or (day is None and not s.missed)]
    chosen = held[place - 1 : place] if place else [s for s in held if s.number] or held
    if not chosen:
        raise Refusal("There is no such session to write a note for.")
    return chosen[-1]


def still_as_read(db: Db, session_id: str, revision: int) -> Session | None:
    """The session, unless its text or the client's agreement has changed since a model began."""
    session = db.get(Session, session_id)
    if session is None or session.revision != revision or session.text_dropped:
        return None
    return session if fetch(db, Client, session.client_id).suggestions else None


def transcript_of(db: Db, session_id: str) -> Transcript:
    return db.exec(select(Transcript).where(Transcript.session_id == session_id)).one()


def turns_of(db: Db, session_id: str) -> tuple[Turn, ...]:
    return transcript_of(db, session_id).turns


def quote_from(db: Db, session_id: str, span: Span) -> Quote:
    """Evidence for words that the clinician selected, if they are still there."""
    turns = turns_of(db, session_id)
    there = span.turn < len(turns) and turns[span.turn].text[span.start : span.end] == span.quote
    if not there or not span.quote or (role := turns[span.turn].role) is None:
        raise Refusal("Select some words within one turn first.")
    return Quote(span, role, fetch(db, Session, session_id).revision)


def set_for_next_time(db: Db, session_id: str, text: str) -> None:
    require_short(text, "A note")
    fetch(db, Session, session_id).for_next_time = text


def set_risk_asked(db: Db, session_id: str, asked: bool) -> None:
    fetch(db, Session, session_id).risk_asked = asked


def private_note(db: Db, session_id: str) -> str:
    return (
        db.exec(select(PrivateNote.text).where(PrivateNote.session_id == session_id)).first() or ""
    )


def set_private_note(db: Db, session_id: str, text: str) -> None:
    """Saves the session's private note.

    It is kept in a table of its own, which no model, brief or default export reads.
    """
    require_short(text, "A private note", 200_000)
    note = db.exec(select(PrivateNote).where(PrivateNote.session_id == session_id)).first()
    note = note or PrivateNote(session_id=session_id, text="")
    note.text = text
    db.add(note)


def waive_note(db: Db, session_id: str) -> None:
    fetch(db, Session, session_id).note_waived = True
