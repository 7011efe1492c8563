"""The one page to read before a session. It is made from the record alone, with no model."""

from dataclasses import dataclass
from datetime import date

from core.clients.details import ClientView, client_view
from core.dates import long_date
from core.findings.review import FindingView, findings_of, grouped
from core.memory.bridge import BridgeLine, bridge_from
from core.memory.patterns import Patterns, Target, patterns_of
from core.memory.plan import Plan, plan_next_session
from core.safety.risk_items import RiskView, risk_items, screening_gaps
from core.sessions.homework import HomeworkView, homework_of
from core.sessions.record import SessionSummary, sessions_of
from core.vault.database import Db
from core.vocabulary import NOT_DOCUMENTED, RiskState, Status

TOP_TARGETS = 3


@dataclass(frozen=True)
class Brief:
    client: ClientView
    prepared_on: date
    last: SessionSummary | None
    missed_since: int
    open_risks: list[RiskView]
    risk_history: list[RiskView]
    risk_last_asked: str
    screening_gap: str
    homework: list[HomeworkView]
    bridge: list[BridgeLine]
    patterns: Patterns
    plan: Plan
    unreviewed: list[FindingView]

    @property
    def targets(self) -> list[Target]:
        return self.patterns.active[:TOP_TARGETS]

    @property
    def subtitle(self) -> str:
        if self.last is None:
            return "Before the first session"
        missed = f" · {self.missed_since} missed since" if self.missed_since else ""
        number = (self.last.number or 0) + 1
        return f"Before session {number} · last seen {long_date(self.last.day)}{missed}"


def brief_for(db: Db, client_id: str, today: date) -> Brief:
    client, sessions = client_view(db, client_id), sessions_of(db, client_id)
    last = next((session for session in reversed(sessions) if not session.missed), None)
    missed_since = len(sessions) - (sessions.index(last) + 1 if last else 0)
    risks = risk_items(db, client_id)
    open_risks = [risk for risk in risks if risk.state is RiskState.OPEN]
    homework = [
        task
        for task in reversed(homework_of(db, client_id))
        if task.set.outcome is None or (last and task.session_id == last.id)
    ]
    homework.sort(key=lambda task: (-task.day.toordinal(), task.id))
    patterns = patterns_of(db, client_id)
    suggested = [f for f in findings_of(db, client_id) if f.status is Status.SUGGESTED]
    unreviewed = [repeats[0] for repeats in grouped(suggested)]
    return Brief(
        client=client,
        prepared_on=today,
        last=last,
        missed_since=missed_since,
        open_risks=open_risks,
        risk_history=[risk for risk in risks if risk.state is RiskState.HISTORY],
        risk_last_asked=_risk_last_asked(sessions),
        screening_gap=screening_gaps(db, [client_id])[client_id],
        homework=homework,
        bridge=bridge_from(db, last) if last else [],
        patterns=patterns,
        plan=plan_next_session(last, missed_since, open_risks, homework, patterns),
        unreviewed=sorted(unreviewed, key=lambda f: (f.day, f.confidence or 1), reverse=True),
    )


def _risk_last_asked(sessions: list[SessionSummary]) -> str:
    asked = next((session for session in reversed(sessions) if session.asked_about_risk), None)
    if asked is None:
        return NOT_DOCUMENTED
    return long_date(asked.day) + ("" if asked.risk_asked else " (found in the text)")
