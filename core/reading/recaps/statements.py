"""A recap's sentences as statements, for the search and the documents that span a course."""

from collections.abc import Iterator, Sequence

from core.domain.recap import Sentence
from core.memory.recording import NOT_EMBEDDED, Statement
from core.memory.topics import topics_of
from core.text.shorthand import spelled_out
from core.transcripts.turns import Span
from core.vocabulary import Role
from core.wording.words import keywords

# A mark of one of these names gives a fact of that kind, whatever else its sentence is about.
_STAND_ALONE = ("onset", "goal", "support", "coping")


def statements_from(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for sentence in sentences:
        parts = [(clause.name, clause.span, clause.text) for clause in sentence.clauses]
        parts = parts or [(sentence.kind, sentence.span, sentence.text)]
        if sentence.marked("onset") and "problem" in sentence.kinds:
            # "Low since the divorce" is the problem, and its mark is what set that off.
            parts = [
                ("problem" if kind == "onset" else kind, span, words) for kind, span, words in parts
            ]
        marked = [
            (mark.name, mark.span, mark.text)
            for mark in sentence.marked(*_STAND_ALONE)
            if not any(kind == mark.name and span.overlaps(mark.span) for kind, span, _ in parts)
        ]
        yield from (_statement(*part) for part in (*parts, *marked) if part[0])


def _statement(kind: str, span: Span, words: str) -> Statement:
    plain = spelled_out(words)
    return Statement(
        span, Role.RECAP, "", words, {kind: 1.0}, topics_of(plain), keywords(plain), NOT_EMBEDDED
    )
