"""What a recap says that the record keeps. Each is proposed, and counts only once confirmed."""

from dataclasses import dataclass
from datetime import date, time
from typing import Annotated, Literal

from pydantic import Field

from core.domain.turns import Span
from core.domain.vocabulary import Outcome

FORMATS = ("in person", "by video", "by phone")


@dataclass(frozen=True)
class Score:
    instrument: str
    total: int
    item9: int | None = None
    kind: Literal["score"] = "score"


@dataclass(frozen=True)
class NewTask:
    task: str
    kind: Literal["task"] = "task"


@dataclass(frozen=True)
class TaskReview:
    """How an earlier task went. The task is known once the words are matched with the record."""

    outcome: Outcome
    result: str
    homework_id: str = ""
    task: str = ""
    kind: Literal["review"] = "review"


@dataclass(frozen=True)
class Thought:
    """A client's thought, with belief in it out of 100."""

    words: str
    belief: int | None = None
    belief_after: int | None = None
    kind: Literal["thought"] = "thought"


@dataclass(frozen=True)
class Work:
    """A technique that was delivered, with the thought that it was used on. Ratings are of 100."""

    technique: str
    thought: str = ""
    belief_before: int | None = None
    belief_after: int | None = None
    distress_before: int | None = None
    distress_after: int | None = None
    kind: Literal["work"] = "work"


@dataclass(frozen=True)
class Medicine:
    name: str
    dose: str = ""
    stopped: bool = False
    kind: Literal["medicine"] = "medicine"


@dataclass(frozen=True)
class Setting:
    minutes: int | None = None
    format: str = ""
    kind: Literal["setting"] = "setting"


@dataclass(frozen=True)
class Contact:
    """The fact that an entry is a contact or a missed appointment, and no numbered session.

    `how` is a key of ENTRY_KINDS.
    """

    how: str
    kind: Literal["contact"] = "contact"


@dataclass(frozen=True)
class Appointment:
    """The next appointment, or a call that the clinician has promised.

    `or_day` is another reading of a date such as 2/3, if as likely.
    """

    day: date
    at: time | None = None
    or_day: date | None = None
    kind: Literal["appointment", "call"] = "appointment"


@dataclass(frozen=True)
class Coming:
    """An event ahead in the client's life."""

    words: str
    day: date | None = None
    kind: Literal["coming"] = "coming"


@dataclass(frozen=True)
class Noted:
    """Words that are kept as they were typed."""

    words: str
    kind: Literal["next_time", "goal", "diagnosis"]


Fact = Annotated[
    Score
    | NewTask
    | TaskReview
    | Thought
    | Work
    | Medicine
    | Setting
    | Contact
    | Appointment
    | Coming
    | Noted,
    Field(discriminator="kind"),
]


@dataclass(frozen=True)
class Found:
    """A fact, with the words that give it."""

    fact: Fact
    span: Span
