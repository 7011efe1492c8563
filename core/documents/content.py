"""What a document is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from core.transcripts.turns import Span
from core.vocabulary import Role


class Kind(StrEnum):
    CASE_FORM = "case-form"
    THERAPY_RECORD = "therapy-record"
    RELAPSE_PLAN = "relapse-plan"
    SAFETY_PLAN = "safety-plan"
    PROGRESS_NOTE = "progress-note"


class Origin(StrEnum):
    DRAFTED = "drafted"
    MODEL = "model"
    RECORD = "record"
    CLINICIAN = "clinician"


ORIGIN_NAMES = {
    Origin.DRAFTED: "Drafted from the session",
    Origin.MODEL: "Worded by the local model and checked against the session",
    Origin.RECORD: "From the client's record",
    Origin.CLINICIAN: "Written by the clinician",
}


@dataclass(frozen=True)
class Source:
    """The session and day are None for a file that is not in a vault."""

    span: Span
    role: Role
    session_id: str | None = None
    day: date | None = None
    revision: int = 1


@dataclass(frozen=True)
class Entry:
    """`key` names what it was drafted from, so that a redraft knows it again after an edit."""

    key: str
    text: str
    origin: Origin
    source: Source | None = None
    supersedes: "Entry | None" = None
    needs_review: bool = False


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    entries: tuple[Entry, ...] = ()
    hint: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Content:
    """`removed` holds the keys of entries that the clinician took out."""

    sections: tuple[Section, ...]
    removed: tuple[str, ...] = ()

    def entries(self) -> Iterator[Entry]:
        return (entry for section in self.sections for entry in section.entries)

    def section(self, key: str) -> Section:
        return next(section for section in self.sections if section.key == key)


@dataclass(frozen=True)
class Heading:
    """A template's section. `draws_on` names kinds of statement and parts of the record."""

    key: str
    title: str
    draws_on: tuple[str, ...] = ()
    most: int = 4
    hint: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Template:
    name: str
    headings: tuple[Heading, ...]


@dataclass(frozen=True)
class Signature:
    name: str
    role: str
    at: datetime
