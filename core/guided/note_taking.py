"""The recording agent: takes the client's words into the forms."""

from core.domain.guided_course import Heard, Line
from core.domain.vocabulary import Role
from core.guided.protocols import ASK_SUICIDE, BELIEF_MEANWHILE, MOVES, Move
from core.guided.working_memory import Working
from core.text.english.numbers import lone_rating
from core.text.english.sentences import sentences
from core.text.english.trim import trim
from core.text.english.words import NEGATIONS, words_of

RATINGS = ("belief_before", BELIEF_MEANWHILE, "belief_after")
# A task is part of the plan only if it was the answer to a question about one. The thought is
# whichever one is in hand.
_NOT_FROM_ANY_TURN = ("homework", "plan", "thought")
_LONGEST_BARE_QUESTION = 20
_MOST_TRIES_AT_SUICIDE, _OPENING_WORDS = 3, 8
_WITH_AN_ANSWER = ("answers", "asks_check", "asks_next")


def record_client(working: Working, line: Line, heard: Heard) -> None:
    asked = next((each for each in working.so_far[-2:-1] if each.role is Role.THERAPIST), None)
    move = MOVES[asked.move] if asked and asked.move else None
    if move and _is_sidestepped(move, line, heard, working):
        working.forget([move.key])
    if heard.reply in ("risky_task", "doubts_task"):
        working.clear(["task"])
    if heard.alerts:
        return
    sought = move.seeks if move else None
    told = {kind: words for kind, words in heard.facts.items() if kind not in _NOT_FROM_ANY_TURN}
    if sought in RATINGS:
        told = {}
    if working.last_move == "shrink_task" and heard.reply == "answers":
        sought = "task"
    if sought and sought != "thought" and asked and (answer := _answer(sought, asked, line, heard)):
        told[sought] = answer
        heard.facts[sought] = answer
    # A rating along the way stays with its line, so that it can be asked for again.
    left_alone = (*working.corrected, BELIEF_MEANWHILE)
    working.facts |= {fact: words for fact, words in told.items() if fact not in left_alone}


def _is_sidestepped(move: Move, line: Line, heard: Heard, working: Working) -> bool:
    """Whether the move went unanswered, and so must be made again."""
    tries = sum(each.move == move.key for each in working.spoken)
    if move.key == ASK_SUICIDE:
        is_plain = (
            heard.reply in (*_WITH_AN_ANSWER, "agrees", "refuses", "hedges") and not heard.concern
        )
        is_plain = is_plain or not NEGATIONS.isdisjoint(words_of(line.text)[:_OPENING_WORDS])
        is_plain = is_plain and heard.reply != "dont_know"
        return not (is_plain or move.covers in heard.covers) and tries < _MOST_TRIES_AT_SUICIDE
    is_a_question = (
        heard.reply.startswith("asks")
        and heard.reply not in _WITH_AN_ANSWER
        and move.covers not in heard.covers
    )
    may_return = (move.covers or not move.verbatim) and not move.repeats
    is_bare = len(line.text.split()) <= _LONGEST_BARE_QUESTION and not heard.concern
    return bool(is_a_question and may_return and tries == 1 and is_bare)


def _answer(sought: str, asked: Line, line: Line, heard: Heard) -> str | None:
    if sought in RATINGS:
        opening = [line.text[start:end] for start, end in sentences(line.text)[:1]]
        return next(filter(None, map(rating_in, (line.text, *opening))), None)
    # The therapist's own words can set a task; an authored wording only ever asks for one.
    if sought == "task" and heard.reply == "agrees" and not asked.led and "?" not in asked.text:
        return asked.text
    return trim(line.text).rstrip(".") if heard.reply in _WITH_AN_ANSWER else None


def rating_in(text: str) -> str | None:
    """The answer's one rating, in digits, as the working memory keeps it."""
    rating = lone_rating(text)
    return None if rating is None else str(rating)
