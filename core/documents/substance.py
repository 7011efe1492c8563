"""How much a reader would learn from a statement alone, for the room that it takes."""

import re

from core.domain.vocabulary import Role
from core.reading.statements import Statement
from core.text.english.pronouns import SELF
from core.text.english.trim import trim
from core.text.english.words import keywords, names, numbers, words_of

_EASY_WORDS, _MOST_WORDS = 20, 42
_ENOUGH_CONTENT = 6
_LEAST_WORTH = 0.22
_BROKEN_OFF = re.compile(
    r"(?:\b(?:a|an|the|my|and|but|or|so|because|to be|as|of|I|we|they|just|really|very|if)|-|—|…)"
    r"[.,]*$|\.\.\.$",
    re.IGNORECASE,
)
_RESTART = re.compile(
    r"\w--? |\w—|\b(?:I['’]m|it['’]s|that['’]s|is|was|of|if|like),", re.IGNORECASE
)
_VAGUE = {"it", "that", "this", "those", "they", "them", "thing", "things", "stuff", "something"}
_ASKING = re.compile(
    r"\b(?:what|how|when|where|who|why|which|do|did|does|are|is|have|has|would|could|can|any)\b",
    re.IGNORECASE,
)


def substance(statement: Statement) -> float:
    """A score for how much the statement tells a reader; 0 if it is not worth a line."""
    text = trim(statement.gist)
    words, content = words_of(text), len(keywords(text)) + len(numbers(text))
    if statement.role is Role.RECAP:
        return min(content, _ENOUGH_CONTENT) / _ENOUGH_CONTENT if content >= 2 else 0.0
    if not content or text.endswith("?") or len(words) > _MOST_WORDS or _BROKEN_OFF.search(text):
        return 0
    if _is_bare_answer(statement):
        if not (question := question_needed(statement)):
            return 0
        content += len(keywords(question)) // 2
    worth = (
        min(content, _ENOUGH_CONTENT)
        / _ENOUGH_CONTENT
        * min(1, _EASY_WORDS / len(words))
        * 0.45 ** len(_RESTART.findall(text))
        * 0.85 ** sum(word in _VAGUE for word in words)
        * (1.3 if statement.topics else 1)
    )
    return worth if worth >= _LEAST_WORTH else 0


def question_needed(statement: Statement) -> str:
    """What a bare answer was an answer to, in words that bring in no name or number."""
    if not _is_bare_answer(statement):
        return ""
    question, allowed = trim(statement.question), numbers(statement.gist)
    for opening in _ASKING.finditer(question):
        asked = question[opening.start() :]
        starts_a_clause = not opening.start() or question[: opening.start()].endswith(", ")
        if (
            starts_a_clause
            and len(asked.split()) <= 20
            and not names(asked) | numbers(asked) - allowed
        ):
            return asked
    return ""


def _is_bare_answer(statement: Statement) -> bool:
    about_self = SELF & {*words_of(re.sub(r"I['’]d say|I guess|I think", "", statement.gist))}
    return statement.role is Role.CLIENT and len(statement.keywords) <= (1 if about_self else 3)
