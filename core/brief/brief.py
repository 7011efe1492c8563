"""The one page to read before a session. It is made from the record alone, with no model."""

from dataclasses import dataclass
from datetime import date

from core.brief.between_sessions import coming_up, own_plan, what_happened
from core.brief.bridge import BridgeLine, bridge_from
from core.brief.goals import GoalProgress, goals_of
from core.brief.patterns import Patterns, Target, patterns_of
from core.brief.plan import Plan, plan_next_session
from core.chart.clients import ClientView, client_view
from core.chart.facts.decided import Decided, confirmed_facts
from core.chart.findings.review import FindingView, findings_of, grouped
from core.chart.homework import HomeworkView, homework_of
from core.chart.risks.dangers import dangers_of
from core.chart.risks.episodes import Dated, Episode, episodes_of
from core.chart.risks.items import RiskView, checks_of, screening_gaps
from core.chart.risks.safety_plan import safety_plan_of
from core.chart.sessions.record import SessionSummary, sessions_of
from core.domain.dates import long_date
from core.domain.vocabulary import NOT_DOCUMENTED, RiskState, Status
from core.text.english.trim import as_sentence
from core.vault.database import Db

TOP_TARGETS = 3


@dataclass(frozen=True)
class Brief:
    client: ClientView
    prepared_on: date
    last: SessionSummary | None
    missed_since: int
    open_risks: list[Episode]
    checks: list[RiskView]
    risk_history: list[Episode]
    # By heading; empty unless a risk is open and a plan has been written.
    safety_plan: dict[str, list[str]]
    risk_last_asked: str
    screening_gap: str
    homework: list[HomeworkView]
    bridge: list[BridgeLine]
    since: list[Dated]
    coming: list[str]
    goals: list[GoalProgress]
    patterns: Patterns
    plan: Plan
    unreviewed: list[FindingView]

    @property
    def targets(self) -> list[Target]:
        return self.patterns.active[:TOP_TARGETS]

    @property
    def safety_plan_in_short(self) -> str:
        lines = (
            f"{title}: {' '.join(map(as_sentence, entries))}"
            for title, entries in self.safety_plan.items()
        )
        return "\n".join(lines) or "None is on file under Documents."

    @property
    def at_a_glance(self) -> dict[str, str]:
        """The plan, medication, scores, and recent and coming events, by caption."""
        lines = {
            "Your plan": ["; ".join(self.plan.own)],
            "Medication": [self.client.details.medication.strip()],
            "Scores": [trend.course for trend in self.patterns.trends],
            "Since last time": [f"{long_date(day)}, {words}" for day, words in self.since],
            "Coming up": ["; ".join(self.coming)],
            "Treatment plan": [self.review_due],
        }
        return {caption: "\n".join(each) for caption, each in lines.items() if any(each)}

    @property
    def review_due(self) -> str:
        day, is_due = self.client.review_on, is_review_due(self.client, self.prepared_on)
        return f"Review due {long_date(day)}" if day and is_due else ""

    @property
    def subtitle(self) -> str:
        if self.last is None:
            return "Before the first session"
        missed = f" · {self.missed_since} missed since" if self.missed_since else ""
        number = (self.last.number or 0) + 1
        of_planned = f" of {self.client.planned_sessions}" if self.client.planned_sessions else ""
        return f"Before session {number}{of_planned} · last seen {long_date(self.last.day)}{missed}"


def is_review_due(client: ClientView, today: date) -> bool:
    """Whether the plan's review falls due by the next appointment."""
    review_on, booked = client.review_on, client.details.next_appointment
    return review_on is not None and review_on <= (booked.date() if booked else today)


def brief_for(db: Db, client_id: str, today: date) -> Brief:
    client, sessions = client_view(db, client_id), sessions_of(db, client_id)
    last = next((session for session in reversed(sessions) if session.number), None)
    since = sessions[sessions.index(last) + 1 :] if last else sessions
    missed_since = sum(session.missed for session in since)
    risks, facts = episodes_of(db, client_id), confirmed_facts(db, client_id)
    open_risks = [risk for risk in risks if risk.state is RiskState.OPEN]
    homework = _to_review(homework_of(db, client_id), facts, last)
    patterns = patterns_of(db, client_id)
    suggested = [f for f in findings_of(db, client_id) if f.status is Status.SUGGESTED]
    unreviewed = [repeats[0] for repeats in grouped(suggested)]
    return Brief(
        client=client,
        prepared_on=today,
        last=last,
        missed_since=missed_since,
        open_risks=open_risks,
        checks=checks_of(db, client_id),
        risk_history=[risk for risk in risks if risk.state is RiskState.HISTORY],
        safety_plan=safety_plan_of(db, client_id) if open_risks else {},
        risk_last_asked=_risk_last_asked(sessions),
        screening_gap=screening_gaps(db, [client_id])[client_id],
        homework=homework,
        bridge=bridge_from(db, last) if last else [],
        since=what_happened(db, since),
        coming=coming_up(facts, sessions, last),
        goals=goals_of(db, client, patterns.trends),
        patterns=patterns,
        plan=plan_next_session(
            last,
            missed_since,
            open_risks,
            homework,
            patterns,
            own_plan(facts, [*filter(None, [last]), *since]),
            is_in_danger=bool(dangers_of(db, client_id)),
        ),
        unreviewed=sorted(unreviewed, key=lambda f: (f.day, f.confidence or 1), reverse=True),
    )


def _to_review(
    tasks: list[HomeworkView], facts: list[Decided], last: SessionSummary | None
) -> list[HomeworkView]:
    """The tasks to review in the next session, newest first.

    A task waits until it is reviewed or, if from a recap, until more are set.
    """
    from_recaps = {each.made for each in facts}
    waiting = [
        task
        for task in tasks
        if (last and task.day >= last.day)
        or (task.set.outcome is None and (task.id not in from_recaps or task.day == tasks[-1].day))
    ]
    return sorted(waiting, key=lambda task: (-task.day.toordinal(), task.id))


def _risk_last_asked(sessions: list[SessionSummary]) -> str:
    asked = next((session for session in reversed(sessions) if session.asked_about_risk), None)
    if asked is None:
        return NOT_DOCUMENTED
    return long_date(asked.day) + ("" if asked.risk_asked else " (found in the text)")
