"""Cuts speech into atomic statements, each sorted, tagged and embedded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from core.domain.turns import Span, Turn
from core.domain.vocabulary import CLINICIAN_SECTIONS, SHARED_SECTIONS, Role
from core.reading.detectors.evidence import evidence_runs
from core.reading.passages import PASSAGE_BYTES, PlacedPassage, turn_answered, windows
from core.tasks.toolkit import Toolkit
from core.text.english.sentences import Range, sentences
from core.text.english.topics import topics_of
from core.text.english.trim import trim
from core.text.english.words import FRAMES, NEGATIONS, keywords, words_of
from models.values import Embedder, Passage, Scores, Vectors, packed, unpacked

_WORTH_KEEPING = 0.03
_CLAUSE_BREAK = re.compile(
    r"[,;] (?=(?:and|but|so|because)\b)| (?=(?:and|but|so) (?:I|then)\b)", re.I
)
_SHORTEST_CLAUSE = 60
_DECLINING, _DOUBTFUL = ("refuses", "objects", "dont_know", "changes_subject"), 0.5
NOT_EMBEDDED = np.zeros(0, np.float32)


@dataclass(frozen=True, eq=False)
class Statement:
    """A memory unit. The gist is the part of the quote that makes the point."""

    span: Span
    role: Role
    question: str
    gist: str
    sections: dict[str, float]
    topics: tuple[str, ...]
    keywords: tuple[str, ...]
    embedding: Annotated[Vectors, PlainValidator(unpacked), PlainSerializer(packed)]
    session_id: str | None = None
    day: date | None = None
    revision: int = 1

    @cached_property
    def section(self) -> str:
        return max(self.sections, key=self.sections.__getitem__, default="none")


def record(turns: Sequence[Turn], toolkit: Toolkit) -> list[Statement]:
    placed = [p for p in _pieces(turns) if keywords(p.span.quote) or p.previous.endswith("?")]
    scores = toolkit.classifier("paperwork").classify([piece.passage for piece in placed])
    read = [
        _statement(piece, score)
        for piece, score in zip(placed, scores, strict=True)
        if score.english
    ]
    kept = [s for s in read if s.role is not Role.THERAPIST or s.section != "none"]
    return embedded(_doubted_if_declined(kept, turns, toolkit), toolkit.embedder())


def embedded(statements: Sequence[Statement], embedder: Embedder) -> list[Statement]:
    texts = [" ".join((trim(s.span.quote), *s.topics, *s.keywords)) for s in statements]
    vectors = embedder.embed(texts)
    return [replace(s, embedding=vector) for s, vector in zip(statements, vectors, strict=True)]


def _doubted_if_declined(
    statements: Sequence[Statement], turns: Sequence[Turn], toolkit: Toolkit
) -> list[Statement]:
    """The statements, with each step that the client did not take up too unsure to be drafted."""
    replies = {
        step: reply
        for step in statements
        if step.section in SHARED_SECTIONS
        if (reply := _reply_to(step, turns))
    }
    scores = toolkit.classifier("dialogue").classify(list(replies.values()))
    declined = {
        step
        for step, score in zip(replies, scores, strict=True)
        if sum(score.labels["reply"][kind] for kind in _DECLINING) >= _DOUBTFUL
    }
    return [replace(s, sections={s.section: _DOUBTFUL}) if s in declined else s for s in statements]


def _reply_to(step: Statement, turns: Sequence[Turn]) -> Passage | None:
    if step.role is Role.CLIENT:
        return PlacedPassage(step.span, step.role, turn_answered(turns, step.span.turn)).passage
    for index in range(step.span.turn + 1, len(turns)):
        text = turns[index].text
        if turns[index].role is Role.CLIENT and text.strip():
            opening = Span.cut(turns, index, *next(iter(windows(text, 0, len(text)))))
            return PlacedPassage(opening, Role.CLIENT, step.span.quote).passage
    return None


def _pieces(turns: Sequence[Turn]) -> Iterator[PlacedPassage]:
    for index, turn in enumerate(turns):
        if turn.role not in (Role.CLIENT, Role.THERAPIST):
            continue
        previous = turn_answered(turns, index)
        for sentence in sentences(turn.text):
            for start, end in _clauses(turn.text, *sentence):
                span = Span.cut(turns, index, start, end)
                yield PlacedPassage(span, turn.role, previous)
                # After a bare "Well, yeah." the next sentence is still the answer.
                previous = "" if keywords(span.quote) else previous


def _clauses(text: str, start: int, end: int) -> Iterator[Range]:
    """The sentence's range or, for a run-on, its parts, cut where a new clause begins."""
    if len(text[start:end].encode()) <= PASSAGE_BYTES:
        yield start, end
        return
    for cut in _CLAUSE_BREAK.finditer(text, start, end):
        if cut.start() - start >= _SHORTEST_CLAUSE and end - cut.end() >= _SHORTEST_CLAUSE // 2:
            yield from windows(text, start, cut.start())
            start = cut.end()
    yield from windows(text, start, end)


def _statement(piece: PlacedPassage, scores: Scores) -> Statement:
    quote = piece.span.quote
    sections = {
        section: round(p, 3)
        for section, p in scores.labels["section"].items()
        if p >= _WORTH_KEEPING and _may_give(piece.role, section)
    }
    gist = _gist(quote, scores)
    question = _last_question(piece.previous) if piece.role is Role.CLIENT else ""
    short = len(keywords(quote)) < 4
    topics = topics_of(f"{question} {quote}" if short else quote)
    return Statement(
        piece.span, piece.role, question, gist, sections, topics, keywords(quote), NOT_EMBEDDED
    )


def _may_give(role: Role, section: str) -> bool:
    """Whether a speaker in this role can give a statement for this section.

    What a therapist says back to a client is never the client's own account.
    """
    if role is Role.THERAPIST:
        return section in {"none", *CLINICIAN_SECTIONS, *SHARED_SECTIONS}
    return section not in CLINICIAN_SECTIONS


def _gist(quote: str, scores: Scores) -> str:
    runs = evidence_runs(quote, scores.evidence["gist"])
    start, end = min(runs)[0], max(runs)[1]
    # The cut stands only at the edge of a clause, and only if it drops no "not", "if" or "said".
    before, after = quote[:start], quote[end:]
    if _decides_meaning(before) or not before.rstrip().endswith(","):
        start = 0
    if _decides_meaning(after) or not quote[:end].endswith(","):
        end = len(quote)
    return quote[start:end]


def _decides_meaning(words: str) -> bool:
    plain = re.sub(r"I don['’]t know,|I think\b", "", words, flags=re.IGNORECASE)
    return bool((NEGATIONS | FRAMES) & {*words_of(plain)})


def _last_question(previous: str) -> str:
    tail = previous[-600:]
    asked = [tail[start:end] for start, end in sentences(tail) if tail[end - 1] == "?"]
    return asked[-1] if asked else ""
