"""What recaps give the relapse plan, in words that can be handed to the client.

A recap is the clinician's shorthand about the client. Only marked phrases are taken from it, and
only those that can be put plainly. Nothing is quoted as the client's unless the recap quotes it.
"""

import re
from collections.abc import Iterator, Sequence

from core.documents.written import Written
from core.domain.document import Entry
from core.domain.recap import Mark, Place, Sentence
from core.text.english.pronouns import FIRST, THIRD_PERSONS, YOU, any_of
from core.text.english.shorthand import is_plain, spelled_out
from core.text.english.stemming import stems
from core.text.english.trim import as_sentence, quoted
from core.text.english.words import keywords

# The part of a relapse plan that each mark fills.
PARTS = {
    "my_coping": "coping",
    "my_hazards": "hazard",
    "my_warnings": "warning",
    "my_words": "balanced",
    "my_supporters": "support",
}
_OWN = re.compile(
    rf"(?:{any_of(THIRD_PERSONS, 'possessive')}|\bclient['’]s)(?= (?!(?:to|and|about|up|out)\b)\w)",
    re.IGNORECASE,
)
_SELF = re.compile(rf"{any_of(THIRD_PERSONS, 'reflexive')}|\bthemself\b", re.IGNORECASE)
_ABOUT_SOMEONE = re.compile(
    rf"{any_of((FIRST, *THIRD_PERSONS), 'subject', 'object')}|\b(?:my|client|patient)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<!^)\b[A-Z][a-z]+")


def phrases(recaps: Sequence[Written], name: str) -> Iterator[Entry]:
    """An entry for each distinct phrase in the recaps that carries the mark of this name."""
    seen: list[set[str]] = []
    for written in recaps:
        for sentence in written.sentences:
            for mark in sentence.marked(name) if sentence.subject is not Place.RISK else ():
                words = _their_own(mark, sentence) if name == "balanced" else plainly(mark.text)
                meaning = {*stems(keywords(words))}
                if meaning and not any(meaning <= each or each <= meaning for each in seen):
                    seen.append(meaning)
                    yield written.entry(words, mark.span, name)


def _their_own(mark: Mark, sentence: Sentence) -> str:
    is_quoted = re.search(rf"[\"“'‘]\s*{re.escape(mark.text)}", sentence.text)
    return quoted(as_sentence(mark.text)) if is_quoted else ""


def plainly(phrase: str) -> str:
    """The phrase as a plain sentence addressed to the client.

    It is empty if shorthand is left, or a pronoun that may not be the client's.
    """
    words = spelled_out(phrase)
    owner = _OWN.search(words)
    if owner and not _NAME.search(words, 0, owner.start()):
        words = _OWN.sub(YOU.possessive, words)
    words = _SELF.sub(YOU.reflexive, words)
    return as_sentence(words) if is_plain(words) and not _ABOUT_SOMEONE.search(words) else ""
