"""What a document is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from core.domain.recap import DISCLOSURE, Place
from core.domain.turns import Span
from core.domain.vocabulary import NOT_DOCUMENTED, Role

_PARTS_OF_AN_ASSESSMENT = (Place.RISK, Place.IMPRESSION)


class Kind(StrEnum):
    CASE_FORM = "case-form"
    THERAPY_RECORD = "therapy-record"
    RELAPSE_PLAN = "relapse-plan"
    SAFETY_PLAN = "safety-plan"
    SESSION_PLAN = "session-plan"
    TREATMENT_PLAN = "treatment-plan"
    DOCTOR_LETTER = "doctor-letter"
    DISCHARGE = "discharge-letter"
    THOUGHT_RECORD = "thought-record"
    ACTIVITY_DIARY = "activity-diary"
    EXPERIMENT = "behavioural-experiment"
    LADDER = "exposure-ladder"
    PROGRESS_NOTE = "progress-note"


LETTERS = (Kind.DOCTOR_LETTER, Kind.DISCHARGE)
WORKSHEETS = (Kind.THOUGHT_RECORD, Kind.ACTIVITY_DIARY, Kind.EXPERIMENT, Kind.LADDER)
# The section of a note that names goals, and that of a treatment plan which dates its review.
GOALS_ADDRESSED, REVIEW_DATE = "goals_addressed", "review"


class Origin(StrEnum):
    DRAFTED = "drafted"
    MODEL = "model"
    RECORD = "record"
    CLINICIAN = "clinician"


ORIGIN_NAMES = {
    Origin.DRAFTED: "Drafted from the session",
    Origin.MODEL: "Written by the local model and checked against the session",
    Origin.RECORD: "From the client's record",
    Origin.CLINICIAN: "Written by the clinician",
}


@dataclass(frozen=True)
class Source:
    """The words in a session that an entry was drafted from.

    The session and day are None for a file that is not in a vault.
    """

    span: Span
    role: Role
    session_id: str | None = None
    day: date | None = None
    revision: int = 1


@dataclass(frozen=True)
class Entry:
    """One item of text in a section of a document, with where it came from.

    `key` names what it was drafted from, so that a redraft knows it again after an edit. `under`
    is the key of the entry that it is a detail of. `about` is the part of a note that its words
    concern, wherever the clinician put them. A line that the model wrote `cites` all that it read,
    and `replaces` the other drafted entries that those words take in.
    """

    key: str
    text: str
    origin: Origin
    source: Source | None = None
    supersedes: "Entry | None" = None
    needs_review: bool = False
    under: str = ""
    about: str = ""
    cites: tuple[Source, ...] = ()
    replaces: tuple[str, ...] = ()

    @property
    def sources(self) -> tuple[Source, ...]:
        return (self.cites or (self.source,)) if self.source else ()

    @property
    def stands_for(self) -> set[str]:
        return {self.key, *self.replaces}


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    entries: tuple[Entry, ...] = ()
    hint: str = ""
    choices: tuple[str, ...] = ()
    # It is not printed when it is empty.
    optional: bool = False


@dataclass(frozen=True)
class Content:
    """A document's sections. `removed` holds the keys of entries that were taken out."""

    sections: tuple[Section, ...]
    removed: tuple[str, ...] = ()

    def entries(self) -> Iterator[Entry]:
        return (entry for section in self.sections for entry in section.entries)

    def section(self, key: str) -> Section:
        return next(section for section in self.sections if section.key == key)

    def lines_under(self, key: str) -> list[str]:
        """The text of each entry in that section; none if there is no such section."""
        own = (entry for s in self.sections if s.key == key for entry in s.entries)
        return [entry.text.strip() for entry in own if entry.text.strip()]

    @property
    def assesses_risk(self) -> bool:
        """Whether any entry assesses risk, under that heading or elsewhere.

        Words that only tell of a risk do not assess it.
        """
        return any(
            entry.text.strip()
            and Place.RISK in (section.key, entry.about)
            and (entry.about != DISCLOSURE or entry.origin is Origin.CLINICIAN)
            for section in self.sections
            for entry in section.entries
        )

    def in_place_of_entries(self, section: Section) -> str:
        """What an empty section reads. It never denies what is written under another heading."""
        subjects = (Place.RISK, DISCLOSURE) if section.key == Place.RISK else (section.key,)
        holding = [s.title for s in self.sections if any(e.about in subjects for e in s.entries)]
        if section.title == "Assessment":
            holding = [
                s.title for s in self.sections if s.key in _PARTS_OF_AN_ASSESSMENT and s.entries
            ]
        return f"See {' and '.join(holding)}" if holding else NOT_DOCUMENTED


@dataclass(frozen=True)
class Heading:
    """A template's section. `draws_on` names kinds of statement and parts of the record."""

    key: str
    title: str
    draws_on: tuple[str, ...] = ()
    most: int = 4
    hint: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False


@dataclass(frozen=True)
class Template:
    name: str
    headings: tuple[Heading, ...]

    @property
    def draws_on_statements(self) -> bool:
        return any(not name.startswith("@") for each in self.headings for name in each.draws_on)


@dataclass(frozen=True)
class Signature:
    name: str
    role: str
    at: datetime


def with_entries(content: Content, change: Callable[[Entry], Entry | None]) -> Content:
    """Changes each entry, and drops those for which the change gives None."""
    sections = (
        replace(section, entries=tuple(filter(None, map(change, section.entries))))
        for section in content.sections
    )
    return replace(content, sections=tuple(sections))
