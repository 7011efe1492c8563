"""A whole course of therapy, gathered for discharge or supervision."""

from dataclasses import dataclass
from datetime import date

from core.brief.patterns import Patterns, patterns_of
from core.chart.clients import ClientView, client_view
from core.chart.homework import HomeworkView, homework_of
from core.chart.risks.episodes import Episode, episodes_of
from core.chart.risks.items import screening_gaps
from core.chart.sessions.record import SessionSummary, sessions_of
from core.chart.techniques import UseView, uses_of
from core.documents.library import DocumentView, document_views, standing_rows
from core.domain.document import LETTERS, WORKSHEETS, Kind
from core.domain.vocabulary import Status
from core.vault.database import Db

_FOR_ONE_OCCASION = (Kind.PROGRESS_NOTE, Kind.SESSION_PLAN, *LETTERS, *WORKSHEETS)


@dataclass(frozen=True)
class Course:
    """A client's whole course of therapy, as it stands on one day.

    `documents` holds the latest of each course document, and the signed progress notes.
    """

    client: ClientView
    prepared_on: date
    sessions: list[SessionSummary]
    uses: list[UseView]
    homework: list[HomeworkView]
    risks: list[Episode]
    screening_gap: str
    patterns: Patterns
    documents: list[DocumentView]


def course_of(db: Db, client_id: str, today: date) -> Course:
    rows = standing_rows(db, client_id)
    latest = {d.kind: d for d in reversed(rows) if d.kind not in _FOR_ONE_OCCASION}
    notes = [d for d in reversed(rows) if d.kind is Kind.PROGRESS_NOTE and d.signature]
    return Course(
        client=client_view(db, client_id),
        prepared_on=today,
        sessions=sessions_of(db, client_id),
        uses=[use for use in uses_of(db, client_id) if use.status is Status.CONFIRMED],
        homework=homework_of(db, client_id),
        risks=episodes_of(db, client_id),
        screening_gap=screening_gaps(db, [client_id])[client_id],
        patterns=patterns_of(db, client_id),
        documents=document_views(db, [*reversed(latest.values()), *notes]),
    )
