"""The recording agent: takes each line into the working memory."""

from core.domain.guided_course import Heard, Line
from core.domain.vocabulary import Role
from core.guided.listening import as_thought
from core.guided.protocols import MOVES
from core.guided.working_memory import Working
from core.text.english.feelings import feeling_in
from core.text.english.numbers import lone_rating
from core.text.english.trim import trim

_RATINGS = ("belief_before", "belief_after")
# A task is part of the plan only if it was the answer to a question about one.
_ASKED_FOR_ONLY = ("homework", "plan")


def record_therapist(working: Working, line: Line) -> None:
    if line.move:
        working.made.append(line.move)


def record_client(working: Working, line: Line, heard: Heard) -> None:
    if heard.risks:
        return
    asked = next((each for each in working.so_far[-2:-1] if each.role is Role.THERAPIST), None)
    sought = MOVES[asked.move].seeks if asked and asked.move else None
    told = {kind: words for kind, words in heard.facts.items() if kind not in _ASKED_FOR_ONLY}
    if sought in _RATINGS:
        told = {}
    # While the clinician follows the engine, one thought stays the subject of the work.
    if "thought" in working.facts and asked and asked.led:
        told.pop("thought", None)
    elif heard.distortion:
        working.distortion = heard.distortion
    if feeling := feeling_in(line.text):
        told |= {"feeling": feeling, "emotion": told.get("emotion", feeling)}
    if sought and asked and (answer := _answer(sought, asked, line, heard)):
        told = {sought: answer} | told if sought == "thought" else told | {sought: answer}
    if "mood" not in working.facts and "emotion" in told and len(working.so_far) <= 4:
        told["mood"] = told["emotion"]
    working.facts |= told


def _answer(sought: str, asked: Line, line: Line, heard: Heard) -> str | None:
    if sought in _RATINGS:
        return rating_in(line.text)
    # The therapist's own words can set a task; an authored wording only ever asks for one.
    if sought == "task" and heard.reply == "agrees" and not asked.led and "?" not in asked.text:
        return asked.text
    if heard.reply != "answers":
        return None
    return as_thought(line.text) if sought == "thought" else trim(line.text).rstrip(".")


def rating_in(text: str) -> str | None:
    """The answer's one rating, in digits, as the working memory keeps it."""
    rating = lone_rating(text)
    return None if rating is None else str(rating)
