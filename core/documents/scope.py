"""The part of a client's record that a document covers: one session, or the whole course."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from core.brief.brief import Brief, brief_for
from core.brief.goals import GoalProgress, goals_of
from core.brief.patterns import Patterns, patterns_of
from core.chart.clients import ClientView, client_view
from core.chart.facts.decided import Decided, decided_facts, sentences_by_session
from core.chart.memory_units import statements_of
from core.chart.risks.dangers import dangers_of
from core.chart.risks.items import risk_items
from core.chart.sessions.record import SessionSummary, sessions_of
from core.chart.techniques import UseView, uses_of
from core.documents.material import touches
from core.documents.written import Written
from core.domain.facts import Fact
from core.domain.turns import Span
from core.domain.vocabulary import Status
from core.reading.statements import Statement
from core.text.english.risk_words import may_touch_on_risk
from core.vault.database import Db

# How many patterns a document names.
TOP = 3


@dataclass
class Scope:
    db: Db
    client_id: str
    session_id: str | None

    @cached_property
    def client(self) -> ClientView:
        return client_view(self.db, self.client_id)

    @cached_property
    def patterns(self) -> Patterns:
        return patterns_of(self.db, self.client_id)

    @cached_property
    def goals(self) -> list[GoalProgress]:
        return goals_of(self.db, self.client, self.patterns.trends)

    @cached_property
    def brief(self) -> Brief:
        return brief_for(self.db, self.client_id, date.today())

    @cached_property
    def dangers(self) -> list[str]:
        return dangers_of(self.db, self.client_id)

    @cached_property
    def sessions(self) -> list[SessionSummary]:
        return [s for s in sessions_of(self.db, self.client_id) if self.covers(s.id)]

    @property
    def attended(self) -> list[SessionSummary]:
        return [session for session in self.sessions if session.number]

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.db, self.client_id, self.session_id)

    @cached_property
    def risk_words(self) -> list[tuple[str | None, Span]]:
        """Every passage that was ever flagged for risk, with its session's id."""
        items = risk_items(self.db, self.client_id)
        return [(item.session_id, quote.span) for item in items for quote in item.quotes]

    @cached_property
    def uses(self) -> list[UseView]:
        uses = uses_of(self.db, self.client_id)
        own = (u for u in uses if u.status is Status.CONFIRMED and self.covers(u.session_id))
        return [u for u in own if not self.is_told_in_the_note(u.id)]

    @cached_property
    def decided(self) -> list[Decided]:
        return decided_facts(self.db, self.client_id)

    @cached_property
    def recaps(self) -> list[Written]:
        verdicts: dict[str, dict[str, Fact | None]] = defaultdict(dict)
        for each in self.decided:
            verdicts[each.session_id][each.key] = (
                each.fact if each.status is Status.CONFIRMED else None
            )
        sentences = sentences_by_session(self.db, [session.id for session in self.sessions])
        return [
            Written(sentences[s.id], s.id, s.day, s.revision, verdicts[s.id]) for s in self.sessions
        ]

    def is_told_in_the_note(self, row_id: str) -> bool:
        """Whether the document is a note and the row came from a recap.

        Such a row is in that recap's note already, as it was typed.
        """
        return self.session_id is not None and any(each.made == row_id for each in self.decided)

    @property
    def eased(self) -> list[tuple[str, str, int, int]]:
        """The type, name, and first and last severity of each pattern that has lessened."""
        seen = ((t.type, t.name, t.seen[0], t.seen[-1]) for t in self.patterns.targets)
        return [each for each in seen if each[3] < each[2]]

    def tells_of_risk(self, session_id: str | None, span: Span) -> bool:
        return may_touch_on_risk(span.quote) or touches(session_id, span, self.risk_words)

    def covers(self, session_id: str | None) -> bool:
        return self.session_id in (None, session_id)
