"""A session's recap as the documents draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from core.domain.document import Entry, Origin, Source
from core.domain.facts import Fact, Found
from core.domain.ids import key_of
from core.domain.recap import Sentence
from core.domain.turns import Span
from core.domain.vocabulary import Role


@dataclass(frozen=True)
class Written:
    """A session's recap, with the clinician's verdicts on the facts found in it.

    `verdicts` has the fact as it was confirmed, or None if it was dismissed, by its key. Outside a
    vault there is no session, and nobody to give a verdict.
    """

    sentences: Sequence[Sentence]
    session_id: str | None = None
    day: date | None = None
    revision: int = 1
    verdicts: dict[str, Fact | None] = field(default_factory=dict)

    def entry(self, text: str, span: Span, *identity: object, under: str = "") -> Entry:
        source = Source(span, Role.RECAP, self.session_id, self.day, self.revision)
        key = key_of(self.session_id, span.quote, *identity)
        return Entry(key, text, Origin.DRAFTED, source, under=under)

    def standing(self, found: Found) -> Fact | None:
        """The fact as the clinician left it; None if they dismissed it."""
        return self.verdicts.get(key_of(found.fact), found.fact)

    def counts(self, found: Found) -> bool:
        return self.session_id is None or self.verdicts.get(key_of(found.fact)) is not None
