"""Finds the feeling that a client names."""

import re

from core.text.english.negation import denials
from core.text.english.sentences import Range
from core.text.english.words import words_of

_FEELINGS = frozenset(
    """anxious nervous scared afraid worried sad low depressed angry furious frustrated guilty
    ashamed embarrassed lonely hurt hopeless overwhelmed stressed disappointed
    frightened terrified tense panicky uneasy numb empty exhausted drained miserable upset
    annoyed irritated resentful bitter jealous humiliated trapped helpless heartbroken
    devastated petrified jumpy shaky disgusted homesick insecure""".split()
)


def feelings_named(text: str) -> list[tuple[str, Range]]:
    """Each word for a feeling, with its place, whoever feels it and whether or not they do."""
    words = ((word[0].lower(), word.span()) for word in re.finditer(r"\w+", text))
    return [(word, place) for word, place in words if word in _FEELINGS]


def feelings_owned(text: str) -> list[str]:
    """The feelings that the text names and does not deny."""
    owned = []
    for clause in re.split(r"[,.;!?]|\bbut\b", text):
        words = words_of(clause)
        denied = {place for denial in denials(words) for place in denial.scope}
        owned += [word for place, word in enumerate(words) if place not in denied]
    return [word for word in owned if word in _FEELINGS]


def feeling_in(text: str) -> str:
    return next(iter(feelings_owned(text)), "")
