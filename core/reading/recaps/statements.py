"""A recap's sentences as statements, for the search and the documents that span a course."""

from collections.abc import Iterator, Sequence

from core.domain.recap import CASE_KINDS, Sentence
from core.domain.turns import Span
from core.domain.vocabulary import Role
from core.reading.statements import NOT_EMBEDDED, Statement
from core.text.english.shorthand import spelled_out
from core.text.english.topics import topics_of
from core.text.english.words import keywords

# A mark of one of these names gives a fact of that kind, whatever else its sentence is about.
_STAND_ALONE = ("onset", "goal", "support", "coping")
_LIKELY = 0.5


def statements_from(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for sentence in sentences:
        parts = [(clause.name, clause.span, clause.text) for clause in sentence.clauses]
        parts = parts or [(_kind_of(sentence), sentence.span, sentence.text)]
        if sentence.marked("onset") and "problem" in sentence.kinds:
            # "Low since the divorce" is the problem, and its mark is what set that off.
            parts = [
                ("problem" if kind == "onset" else kind, span, words) for kind, span, words in parts
            ]
        if sentence.kind not in CASE_KINDS:
            # "Wants to be sober by the wedding" is an event ahead, and a goal too.
            also = (kind for kind in CASE_KINDS if sentence.kinds.get(kind, 0) >= _LIKELY)
            parts += [(kind, sentence.span, sentence.text) for kind in also]
        marked = [
            (mark.name, mark.span, mark.text)
            for mark in sentence.marked(*_STAND_ALONE)
            if not any(kind == mark.name and span.overlaps(mark.span) for kind, span, _ in parts)
        ]
        yield from (_statement(*part) for part in (*parts, *marked) if part[0])


def _kind_of(sentence: Sentence) -> str:
    """The sentence's kind, or "review" for work that was put off.

    Work that also reads as a review, such as "Thought records postponed", was not delivered.
    """
    is_put_off = sentence.kind == "intervention" and "review" in sentence.kinds
    return "review" if is_put_off and not sentence.techniques else sentence.kind


def _statement(kind: str, span: Span, words: str) -> Statement:
    plain = spelled_out(words)
    return Statement(
        span, Role.RECAP, "", words, {kind: 1.0}, topics_of(plain), keywords(plain), NOT_EMBEDDED
    )
