"""Every table in the vault. A change here needs a migration."""

from datetime import date, datetime, time

from sqlmodel import Field, Index, SQLModel, col, select

from core.domain.dates import now
from core.domain.document import Kind
from core.domain.ids import new_id
from core.domain.stored import (
    Attempt,
    Case,
    Content,
    Course,
    Fact,
    Packet,
    Quote,
    Sentence,
    Signature,
    Span,
    Template,
    Turn,
)
from core.domain.vocabulary import (
    BookingState,
    Coverage,
    Emotion,
    Level,
    Mark,
    Outcome,
    RiskState,
    Role,
    Status,
)
from core.vault.columns import as_json, part_of


class Row(SQLModel):
    id: str = Field(default_factory=new_id, primary_key=True)


class ClientPart(Row):
    client_id: str = part_of("client")


class SessionPart(Row):
    session_id: str = part_of("session")


class Client(Row, table=True):
    name: str
    birth_date: date | None = None
    record_number: str = ""
    pronouns: str = ""
    phone: str = ""
    address: str = ""
    diagnoses: str = ""
    medication: str = ""
    doctor: str = ""
    emergency_contact: str = ""
    goals: tuple[str, ...] = as_json(tuple[str, ...], default=())
    planned_sessions: int | None = None
    review_on: date | None = Field(default=None, index=True)
    # A key of ENDINGS, once therapy has ended.
    ending: str = ""
    ended_on: date | None = None
    suggestions: bool
    suggestions_decided_on: date
    sharing: bool = False
    sharing_agreed_on: date | None = None
    recording: bool = False
    recording_agreed_on: date | None = None
    school: str | None = None
    simulated: bool = False
    added_at: datetime = as_json(datetime, default_factory=now)
    archived_on: date | None = None
    legal_hold: bool = False
    # An id from the moment at which the hold began: rows with later ids were added under it.
    held_from: str = ""
    retention_reviewed_on: date | None = None


class Session(ClientPart, table=True):
    # With this, the caseload reads no session's row.
    __table_args__ = (
        Index("ix_session_glance", "client_id", "day", "missed", "contact", "coverage", "id"),
        Index("ix_session_owed", "noted", "note_waived", "missed", "contact", "id"),
    )

    day: date
    missed: bool = False
    # How a contact was made; empty for a session.
    contact: str = ""
    minutes: int | None = None
    format: str = ""
    # Its recap was screened in format 1, which kept no sorted sentences.
    unsorted: bool = Field(default=False, index=True)
    awaits_second_reader: bool = Field(default=False, index=True)
    # Whether it has a note that stands. Triggers keep this, for queries; never set it.
    noted: bool = False
    # Its text is an old note, or the clinician has said that it needs none.
    note_waived: bool = False
    reviewed: bool = False
    revision: int = 1
    fingerprint: str = Field(index=True)
    coverage: Coverage = Field(default=Coverage.UNREAD, index=True)
    text_dropped: bool = False
    for_next_time: str = ""
    # The clinician's word; None leaves it to the question that the detectors found.
    risk_asked: bool | None = None
    risk_question: Quote | None = as_json(Quote, default=None)


class Transcript(SessionPart, table=True):
    turns: tuple[Turn, ...] = as_json(tuple[Turn, ...])
    skills: dict[int, str] = as_json(dict[int, str], default={})
    sentences: tuple[Sentence, ...] = as_json(tuple[Sentence, ...], default=())
    # A model's checked line for each key quote.
    bridge: dict[str, str] = as_json(dict[str, str], default={})


class Finding(SessionPart, table=True):
    __table_args__ = (Index("ix_finding_glance", "session_id", "status", "thought"),)

    type: str
    severity: int
    status: Status
    quote: Quote = as_json(Quote)
    confidence: float | None = None
    # The next likeliest types.
    others: tuple[str, ...] = as_json(tuple[str, ...], default=())
    # Set when a correction sends a confirmed finding back to review.
    was_confirmed: bool = False
    # Repeats of one thought share this.
    thought: str = Field(default_factory=new_id)


class TechniqueUse(SessionPart, table=True):
    technique: str
    status: Status
    target: str | None = None
    belief_before: int | None = None
    belief_after: int | None = None
    distress_before: int | None = None
    distress_after: int | None = None
    emotion: Emotion | None = None
    willing: bool | None = None
    quote: Quote | None = as_json(Quote, default=None)
    # The document that came back with these ratings.
    worksheet_id: str | None = None


class Homework(SessionPart, table=True):
    task: str
    prediction: str = ""
    outcome: Outcome | None = None
    result: str = ""


class Decision(SessionPart, table=True):
    """The clinician's word on a fact that the session's recap proposed."""

    key: str
    status: Status
    fact: Fact = as_json(Fact)
    quote: Quote = as_json(Quote)
    # For undoing it: the row that it added, or the text that it took the place of.
    made: str | None = None
    replaced: str | None = None
    # Its session's text was dropped, so no later text can confirm or correct it.
    outlived_text: bool = False


class PrivateNote(SessionPart, table=True):
    text: str


class Unit(SessionPart, table=True):
    span: Span = as_json(Span)
    role: Role
    question: str
    sections: dict[str, float] = as_json(dict[str, float])
    gist: str
    topics: tuple[str, ...] = as_json(tuple[str, ...])
    keywords: tuple[str, ...] = as_json(tuple[str, ...])
    embedding: str


class RiskItem(ClientPart, table=True):
    __table_args__ = (
        Index("ix_riskitem_glance", "client_id", "state", "kind"),
        Index("ix_riskitem_due", "state", "client_id", "kind", "day"),
    )

    session_id: str | None = Field(
        default=None, foreign_key="session.id", ondelete="SET NULL", index=True
    )
    kind: str
    state: RiskState
    day: date
    quotes: tuple[Quote, ...] = as_json(tuple[Quote, ...], default=())
    detected: bool = False
    # The level at which it was flagged, whatever has been decided since.
    level: Level = Level.ALERT
    # Long over when it was told; a present risk that is kept as history was not.
    past: bool = False
    note: str = ""
    managed: bool = False
    closing_note: str = ""
    closed_on: date | None = None


class TargetMark(ClientPart, table=True):
    type: str
    mark: Mark
    day: date


class Booking(ClientPart, table=True):
    """An appointment in the diary, or a call that was promised."""

    __table_args__ = (
        Index("ix_booking_ahead", "state", "is_call", "day"),
        Index("ix_booking_owed", "recorded", "state", "is_call", "day"),
    )

    day: date = Field(index=True)
    at: time | None = None
    minutes: int = 50
    is_call: bool = False
    state: BookingState = BookingState.BOOKED
    # Those that were booked together share this.
    series: str = ""
    note: str = ""
    # Whether its client has a session on its day. Triggers keep this, for queries; never set it.
    recorded: bool = False


class Recording(ClientPart, table=True):
    """The key to a tape. It has no session until it has been written up."""

    session_id: str | None = part_of("session", default=None)
    day: date
    key: str


class Objective(ClientPart, table=True):
    """A measurable step towards a goal: its own words, a score to reach, or both."""

    goal: str
    words: str = ""
    instrument: str = ""
    aim: int | None = None
    met_on: date | None = None


class Measure(ClientPart, table=True):
    __table_args__ = (Index("ix_measure_glance", "client_id", "instrument", "day", "total"),)

    instrument: str
    day: date
    items: tuple[int | None, ...] = as_json(tuple[int | None, ...])
    total: int | None
    prorated: bool


class Document(ClientPart, table=True):
    __table_args__ = (
        Index("ix_document_unsigned", "client_id", "signature", "kind"),
        Index("ix_document_due", "signature", "day", "kind"),
    )

    kind: Kind
    # Not a foreign key: a signed note stays as it is when its session moves to another client.
    session_id: str | None = Field(default=None, index=True)
    day: date
    template: Template = as_json(Template)
    content: Content = as_json(Content)
    basis: str
    # For a note, such as "Session 3 · 50 min · in person".
    occasion: str = ""
    times: str = ""
    helped_by: tuple[str, ...] = as_json(tuple[str, ...], default=())
    signature: Signature | None = as_json(Signature, default=None)


class Addendum(ClientPart, table=True):
    document_id: str = part_of("document")
    text: str
    signature: Signature = as_json(Signature)


class Retraction(ClientPart, table=True):
    """The word that a signed document was entered in error."""

    document_id: str = part_of("document")
    reason: str
    signature: Signature = as_json(Signature)


class Cosignature(ClientPart, table=True):
    """A supervisor's word on a signed note: co-signed, or returned with comments."""

    document_id: str = part_of("document")
    approved: bool
    comments: str
    signature: Signature = as_json(Signature)


# The condition that a document has not been retracted.
STANDS = col(Document.id).not_in(select(Retraction.document_id))


class GuidedCourse(ClientPart, table=True):
    rehearsal: bool
    # This appointment's session, once some of it has entered the record.
    session_id: str | None = None
    lines_recorded: int = 0
    # Every session that it has words from.
    recorded: tuple[str, ...] = as_json(tuple[str, ...], default=())
    working: Course = as_json(Course)


class OwnCase(Row, table=True):
    """A supervisor's case, or their version of the shipped case with the same id."""

    case: Case = as_json(Case)
    reviewed: bool


class PracticeAttempt(Row, table=True):
    attempt: Attempt = as_json(Attempt)
    summary: str
    # The attempt at the session before this one.
    after: str | None = None
    # The simulated client's record, once a session has ended.
    client_id: str | None = Field(default=None, foreign_key="client.id", ondelete="SET NULL")
    session_id: str | None = None


class Review(Row, table=True):
    packet: Packet = as_json(Packet)
    received: bool
    session_id: str | None = part_of("session", default=None)


class LoggedHours(Row, table=True):
    day: date
    kind: str
    minutes: int
    note: str


class Technique(SQLModel, table=True):
    key: str = Field(primary_key=True)
    name: str
    across_sessions: bool
    retired: bool = False


class Scale(SQLModel, table=True):
    """The clinician's own questionnaire, or their figures for the built-in one with this key."""

    key: str = Field(primary_key=True)
    name: str
    about: str = ""
    highest: int
    higher_is_better: bool = False
    cut_off: int | None = None
    reliable_change: int | None = None
    retired: bool = False


class Setting(SQLModel, table=True):
    key: str = Field(primary_key=True)
    value: str


class UnsavedForm(SQLModel, table=True):
    key: str = Field(primary_key=True)
    client_id: str | None = part_of("client", default=None)
    values: dict[str, str] = as_json(dict[str, str])


class Copy(Row, table=True):
    """A file outside the vault that holds one client's records or, if a backup, everyone's."""

    client_id: str | None = part_of("client", default=None)
    path: str


class Erased(Row, table=True):
    """A client, or a session or score of theirs, that was erased, by the id that it had."""


class AuditEntry(SQLModel, table=True):
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: int | None = Field(default=None, primary_key=True)
    at: str
    action: str
    subject: str
    client_id: str | None = Field(index=True)
    hash: str


# In the order of their definition, which puts owners first. A new table cannot be left out.
CLIENT_TABLES, SESSION_TABLES = ClientPart.__subclasses__(), SessionPart.__subclasses__()
ORDERED_BY_ID: tuple[type[Row], ...] = (Client, Copy, *CLIENT_TABLES, *SESSION_TABLES)
