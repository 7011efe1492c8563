"""Finds words in one client's history, by meaning and by spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from sqlmodel import col, select

from core.chart.memory_units import statements_of
from core.domain.turns import Span
from core.reading.statements import Statement
from core.text.english.sentences import sentences
from core.text.english.topics import topics_of
from core.text.english.words import keywords
from core.vault.database import Db
from core.vault.tables import Session, Transcript
from models.values import Vectors

MOST_HITS = 25
_LEAST_ALIKE = 0.25
_LEAST_ALIKE_OFF_TOPIC = 0.4


@dataclass(frozen=True)
class Hit:
    session_id: str
    day: date
    span: Span


def retrieve(
    statements: Sequence[Statement], text: str, vector: Vectors, k: int
) -> list[Statement]:
    """The `k` statements most like the text, by cosine similarity.

    One that is off the text's topics must be a closer match to be included.
    """
    topics = {*topics_of(text)}

    def floor(statement: Statement) -> float:
        on_topic = not topics or topics & {*statement.topics}
        return _LEAST_ALIKE if on_topic else _LEAST_ALIKE_OFF_TOPIC

    scored = [(float(s.embedding @ vector), s) for s in statements]
    scored.sort(key=lambda pair: -pair[0])
    return [statement for alike, statement in scored if alike >= floor(statement)][:k]


def search(db: Db, client_id: str, text: str, vector: Vectors | None) -> list[Hit]:
    """The places in the client's sessions that match the text, by meaning or by spelling.

    Without a vector, or in text that no model has read, only the spelling counts.
    """
    close = (
        [] if vector is None else retrieve(statements_of(db, client_id), text, vector, MOST_HITS)
    )
    by_meaning = [Hit(s.session_id, s.day, s.span) for s in close if s.session_id and s.day]
    exact = _spelled(db, client_id, text)

    def repeats(hit: Hit, among: list[Hit]) -> bool:
        return any(hit.session_id == h.session_id and hit.span.overlaps(h.span) for h in among)

    both = [hit for hit in by_meaning if repeats(hit, exact)]
    rest = [hit for hit in (*exact, *by_meaning) if not repeats(hit, both)]
    return (both + rest)[:MOST_HITS]


def _spelled(db: Db, client_id: str, text: str) -> list[Hit]:
    words = keywords(text) or text.split()
    patterns = [re.compile(rf"(?<![a-z]){re.escape(word)}", re.IGNORECASE) for word in words]
    rows = db.exec(
        select(Session, Transcript.turns)
        .join(Transcript)
        .where(Session.client_id == client_id)
        .order_by(col(Session.day).desc())
    )
    hits = (
        Hit(session.id, session.day, Span.cut(turns, index, start, end))
        for session, turns in (rows if patterns else ())
        for index, turn in enumerate(turns)
        if all(pattern.search(turn.text) for pattern in patterns)
        for start, end in sentences(turn.text)
        if all(pattern.search(turn.text, start, end) for pattern in patterns)
    )
    return list(islice(hits, MOST_HITS))
