"""The forms that fill in during a guided session, and the clinician's corrections to them."""

from typing import NamedTuple

from core.domain.document import Kind
from core.domain.errors import Refusal, require_short
from core.domain.vocabulary import ConcernKind
from core.guided import concerns
from core.guided.note_taking import RATINGS, rating_in
from core.guided.protocols import MOVES
from core.guided.working_memory import Working


class Blank(NamedTuple):
    label: str
    section: str


# Each fact, with the section of its document that a correction goes to.
FORMS = {
    Kind.CASE_FORM: {
        "mood": Blank("Mood", "emotion"),
        "problem": Blank("Problem", "problems"),
        "onset": Blank("Began with", "precipitating"),
        "impact": Blank("Effect", "impact"),
        "support": Blank("Support", "protective"),
        "goal": Blank("Goal", "goals"),
    },
    Kind.THERAPY_RECORD: {
        "situation": Blank("Situation", "situation"),
        "thought": Blank("Thought", "thought"),
        "emotion": Blank("Client's feeling", "emotion"),
        "behaviour": Blank("Behaviour", "behaviour"),
        "rule": Blank("Rule", "intermediate"),
        "core": Blank("Core belief", "core"),
        "belief_before": Blank("Belief before", "response"),
        "belief_after": Blank("Belief after", "response"),
        "response": Blank("Response", "response"),
        "task": Blank("Task", "homework"),
        "when": Blank("When", "homework"),
        "prediction": Blank("Prediction", "homework"),
    },
    Kind.RELAPSE_PLAN: {
        "change": Blank("Changed", "changed"),
        "coping": Blank("Helps", "skills"),
        "hazard": Blank("Hard times", "hazards"),
        "warning": Blank("Early signs", "warnings"),
        "encouragement": Blank("To remember", "encouragement"),
    },
}


def corrections_in(typed: dict[str, str], shown: dict[str, str]) -> dict[str, str]:
    """The fields that the clinician has changed, as the working memory keeps them."""
    changed = {}
    for fact, text in typed.items():
        require_short(words := " ".join(text.split()), "A field")
        if words != shown.get(fact, ""):
            changed[fact] = _as_a_rating(words) if words and fact in RATINGS else words
    return changed


def correct(working: Working, changed: dict[str, str]) -> None:
    """Puts the clinician's words in the forms. A field that is cleared may be asked for again."""
    # A new thought clears what was said of the last, so it goes first.
    for fact, words in sorted(changed.items(), key=lambda each: each[0] != "thought"):
        if fact == "thought" and words:
            concerns.confirm(working, ConcernKind.TESTABLE, words)
        elif fact == "thought":
            concerns.put_down(working)
        if fact == "emotion":
            working.facts.pop("feeling", None)
        working.clear([fact])
        if words:
            working.facts[fact] = words
            working.corrected.append(fact)
        else:
            # Otherwise a thought from the record would come back with the next turn.
            working.corrected += [fact] * (fact == "thought")
            working.forget([key for key, move in MOVES.items() if move.seeks == fact])


def corrected_entries(working: Working, kind: Kind) -> list[tuple[str, str]]:
    """The section and text for each field of this form that the clinician has corrected."""
    return [
        (blank.section, f"{blank.label}: {working.facts[fact]}")
        for fact, blank in FORMS.get(kind, {}).items()
        if fact in working.corrected and fact in working.facts
    ]


def _as_a_rating(words: str) -> str:
    if (rating := rating_in(words)) is None:
        raise Refusal("A belief is one number from 0 to 100.")
    return rating
