"""A fact in a clinician's words."""

from core.chart.facts.listed_details import medicine_line
from core.chart.techniques import rating_shift
from core.domain.dates import long_date
from core.domain.facts import (
    Appointment,
    Coming,
    Contact,
    Fact,
    Medicine,
    NewTask,
    Noted,
    Score,
    Setting,
    TaskReview,
    Thought,
    Work,
)
from core.domain.instruments import INSTRUMENTS, Instruments
from core.domain.vocabulary import ENTRY_KINDS, OUTCOME_NAMES

_NOTED = {"next_time": "For next time", "goal": "Goal", "diagnosis": "Diagnosis"}


def described(
    fact: Fact, technique_names: dict[str, str], instruments: Instruments = INSTRUMENTS
) -> tuple[str, str]:
    """A title, and what will enter the record."""
    match fact:
        case Score():
            instrument = instruments[fact.instrument]
            answer = "not recorded" if fact.item9 is None else fact.item9
            return (
                f"{instrument.name} {fact.total}",
                f"Item 9: {answer}" if instrument.risk_item else "",
            )
        case NewTask():
            return "Homework", fact.task
        case TaskReview():
            return f"Last homework: {OUTCOME_NAMES[fact.outcome].lower()}", fact.task
        case Thought():
            return "Thought", thought_words(fact)
        case Work():
            on = f"On “{fact.thought}”" if fact.thought else ""
            return technique_names[fact.technique], "\n".join(
                filter(None, [on, ratings(fact).capitalize()])
            )
        case Medicine():
            return "Medication", medicine_line(fact)
        case Setting():
            length = f"{fact.minutes} min" if fact.minutes else ""
            return "Length and format", ", ".join(filter(None, [length, fact.format]))
        case Contact():
            return ENTRY_KINDS[fact.how], "Not a numbered session"
        case Appointment():
            days = " or ".join(
                f"{day:%a} {long_date(day)}" for day in (fact.day, fact.or_day) if day
            )
            title = "Call to make" if fact.kind == "call" else "Next appointment"
            return title, f"{days}, {fact.at:%H:%M}" if fact.at else days
        case Coming():
            return "Coming up", fact.words
        case Noted():
            return _NOTED[fact.kind], fact.words


def thought_words(thought: Thought) -> str:
    rated = "" if thought.belief is None else f", believed {thought.belief}%"
    return f"“{thought.words}”{rated}"


def ratings(work: Work) -> str:
    return ", ".join(
        [
            *rating_shift("belief", work.belief_before, work.belief_after),
            *rating_shift("distress", work.distress_before, work.distress_after),
        ]
    )
