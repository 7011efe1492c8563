"""Everything about one session, for the screen that reviews it."""

from dataclasses import dataclass

from core.chart.homework import HomeworkView, homework_of
from core.chart.recordings import RecordingView, recording_of
from core.chart.risks.episodes import Episode, episodes_of
from core.chart.risks.items import RiskView, risk_items
from core.chart.sessions.record import SessionSummary, private_note, session_summary, turns_of
from core.chart.techniques import TechniqueView, UseView, technique_list, uses_of
from core.domain.turns import Turn
from core.vault.database import Db, fetch
from core.vault.tables import Client


@dataclass(frozen=True)
class SessionDetail:
    summary: SessionSummary
    suggestions_agreed: bool
    turns: tuple[Turn, ...]
    uses: list[UseView]
    homework: list[HomeworkView]
    risks: list[RiskView]
    episodes: list[Episode]
    private_note: str
    techniques: dict[str, TechniqueView]
    recording: RecordingView | None


def session_detail(db: Db, session_id: str) -> SessionDetail:
    summary = session_summary(db, session_id)
    client_id = summary.client_id
    return SessionDetail(
        summary=summary,
        suggestions_agreed=fetch(db, Client, client_id).suggestions,
        turns=turns_of(db, session_id),
        uses=[use for use in uses_of(db, client_id) if use.session_id == session_id],
        homework=[task for task in homework_of(db, client_id) if task.session_id == session_id],
        risks=[risk for risk in risk_items(db, client_id) if risk.session_id == session_id],
        episodes=[
            episode
            for episode in episodes_of(db, client_id)
            if any(item.session_id == session_id for item in episode.items)
        ],
        private_note=private_note(db, session_id),
        techniques=technique_list(db),
        recording=recording_of(db, session_id),
    )
