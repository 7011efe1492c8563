"""Scores that a recap gives and the record still lacks, which would leave a letter out of date."""

from core.chart.sessions.record import sessions_of
from core.domain.dates import long_date
from core.domain.facts import Score
from core.domain.vocabulary import Status
from core.vault.database import Db
from core.workflows.write_up import proposals_in

_RECENT_SESSIONS = 3


def unconfirmed_scores(db: Db, client_id: str) -> str:
    """A warning that names the latest session with such a score; empty if there is none."""
    for session in reversed(sessions_of(db, client_id)[-_RECENT_SESSIONS:]):
        waiting = (p for p in proposals_in(db, session.id) if p.status is Status.SUGGESTED)
        if any(isinstance(proposal.fact, Score) for proposal in waiting):
            return (
                f"{session.title}, {long_date(session.day)}, has a score that you have not "
                "confirmed, so the letter leaves it out. Confirm it under Sessions."
            )
    return ""
