"""Passages of a client's sessions, kept so that a long course is quick to search."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from core.domain.document import Entry
from core.domain.turns import Span
from core.reading.statements import Statement


class Passages:
    def __init__(self, passages: Iterable[tuple[str | None, Span]]) -> None:
        """Each comes with the id of its session."""
        self._by_session = defaultdict[str | None, list[Span]](list)
        for session_id, span in passages:
            self._by_session[session_id].append(span)

    @classmethod
    def quoted_in(cls, entries: Iterable[Entry]) -> Self:
        return cls((each.session_id, each.span) for entry in entries for each in entry.sources)

    def overlap(self, statement: Statement) -> bool:
        return any(map(statement.span.overlaps, self._by_session.get(statement.session_id, ())))
