"""The clinical terms that the whole app shares."""

from dataclasses import dataclass
from enum import StrEnum

import assets


class Role(StrEnum):
    CLIENT = "client"
    THERAPIST = "therapist"
    RECAP = "recap"
    OTHER = "other"
    # What a file held that is neither speech nor note. It is read for risk alone.
    LEFT_OUT = "left_out"


class Status(StrEnum):
    """Where a suggestion stands. Only what the clinician confirmed is part of the record."""

    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


class Level(StrEnum):
    """An alert opens a risk item and interrupts. A check is only worth a look."""

    ALERT = "alert"
    CHECK = "check"


class ConcernKind(StrEnum):
    """What kind of thing troubles a client. Only the first may be disputed."""

    TESTABLE = "testable"
    LOSS = "loss"
    REAL_PROBLEM = "real_problem"
    DANGER = "danger"


class RiskState(StrEnum):
    CHECK = "check"
    OPEN = "open"
    HISTORY = "history"
    CLOSED = "closed"


class Coverage(StrEnum):
    """How much of a session's present text the detectors have read."""

    UNREAD = "unread"
    WHOLE = "whole"
    PART = "part"
    OTHER_LANGUAGE = "other_language"


class Emotion(StrEnum):
    BETTER = "better"
    SAME = "same"
    WORSE = "worse"


class Outcome(StrEnum):
    DONE = "done"
    PARTLY = "partly"
    NOT_DONE = "not_done"


class Mark(StrEnum):
    PINNED = "pinned"
    RESOLVED = "resolved"


@dataclass(frozen=True)
class Distortion:
    name: str
    definition: str
    techniques: list[str]
    question: str
    moment: str


_distortions = assets.toml("distortions.toml")
_techniques = assets.toml("techniques.toml")

DISTORTIONS = {key: Distortion(**fields) for key, fields in _distortions["types"].items()}
SEVERITY_ANCHORS: dict[int, str] = dict(enumerate(_distortions["severity"], start=1))
BUILT_IN_TECHNIQUES: dict[str, str] = _techniques["names"]
JUDGED_ACROSS_SESSIONS = frozenset(_techniques["judged_across_sessions"])
SUIT_ANY_THOUGHT: list[str] = _techniques["suit_any_thought"]
RESTRUCTURING = "restructuring"
RISK_KINDS = {
    "suicide": "Suicide",
    "self_harm": "Self-harm",
    "harm_to_others": "Harm to others",
    "abuse": "Abuse or safeguarding",
    "psychosis": "Psychosis",
    "medical": "Medical",
}
CONCERN_NAMES = {
    ConcernKind.TESTABLE: "A thought to test",
    ConcernKind.LOSS: "A loss",
    ConcernKind.REAL_PROBLEM: "A real problem",
    ConcernKind.DANGER: "A danger",
}
# The kind of risk item that a danger is kept as.
DANGER_RISK = "abuse"
# What a client may have said enough about, so that it need not be asked.
SAFETY_TOPICS = ("suicide", "self_harm", "home", "substances", "dependants", "refuge")
SKILLS = (
    "open_question",
    "closed_question",
    "reflection",
    "affirmation",
    "summary",
    "information",
    "advice",
    "confrontation",
    "other",
)
# Kinds of statement, as training/examples/README.md defines them.
CLIENT_SECTIONS = tuple(
    """background problem history onset roots maintaining impact emotion strength support
    goal stance situation thought body behaviour rule core response change coping hazard
    warning encouragement""".split()
)
SHARED_SECTIONS = ("homework", "plan")
CLINICIAN_SECTIONS = ("intervention", "observation", "impression")
SECTIONS = (*CLIENT_SECTIONS, *SHARED_SECTIONS, *CLINICIAN_SECTIONS)
SCHOOLS = ("CBT", "SFBT", "MBCT")
# The routing reads every case under this one heading, whoever wrote it.
CASE_CONTEXT = "case:"
# What in a case points to which school.
INDICATIONS = {
    "beliefs": ("CBT", "Distorted thoughts or rigid beliefs"),
    "avoidance": ("CBT", "Avoidance or safety habits"),
    "bounded": ("SFBT", "A bounded, current problem"),
    "goal": ("SFBT", "A concrete goal"),
    "resources": ("SFBT", "Strengths and exceptions to build on"),
    "rumination": ("MBCT", "Rumination"),
    "recurrence": ("MBCT", "Recurring depression"),
    "unchangeable": ("MBCT", "A struggle with what cannot be changed"),
}
OUTCOME_NAMES = {
    None: "To review",
    Outcome.DONE: "Done",
    Outcome.PARTLY: "Partly done",
    Outcome.NOT_DONE: "Not done",
}
MISSED = "missed"
# What an entry in a client's sessions may be. Only the first is numbered.
ENTRY_KINDS = {
    "": "Session",
    "phone": "Phone call",
    "message": "Message",
    "consultation": "Consultation",
    MISSED: "Missed",
}
NOT_DOCUMENTED = "Not documented"
NOT_SCREENED = "Not screened for risk"


class BookingState(StrEnum):
    BOOKED = "booked"
    CANCELLED = "cancelled"
    # A call that was made, or an appointment that needs no write-up.
    DONE = "done"


DROPPED_OUT = "dropped_out"
ENDINGS = {
    "completed": "Ended as planned",
    "referred": "Referred on",
    DROPPED_OUT: "Dropped out",
}
