"""What a guided session draws from the client's record."""

from collections.abc import Sequence
from datetime import date

from core.brief.brief import brief_for
from core.chart.homework import HomeworkView
from core.chart.risks.dangers import dangers_of
from core.chart.sessions.record import sessions_of
from core.documents import library
from core.documents.routing import routing_entries
from core.domain.document import Content, Kind
from core.domain.vocabulary import DISTORTIONS, Role
from core.guided.working_memory import Briefing
from core.text.english.trim import shorten, trim
from core.vault.database import Db

# The fact that each section of a document answers.
_FACTS = {
    Kind.CASE_FORM: {
        "problems": "problem",
        "precipitating": "onset",
        "impact": "impact",
        "goals": "goal",
    },
    Kind.THERAPY_RECORD: {"thought": "thought", "intermediate": "rule", "core": "core"},
}


def briefing_for(db: Db, client_id: str, this_session: str | None) -> Briefing:
    brief = brief_for(db, client_id, date.today())
    earlier = [s for s in sessions_of(db, client_id) if s.number and s.id != this_session]
    records = [record for record in brief.patterns.techniques if not record.technique.retired]
    helped, target = [record for record in records if record.is_worth_keeping], brief.plan.target
    facts = {} if earlier else {"first_session": "yes"}
    if homework := homework_to_review(brief.homework, this_session):
        facts["homework"] = _quotable(homework.set.task)
        if homework.set.prediction:
            facts["prediction_then"] = _quotable(homework.set.prediction)
    if target:
        facts["target_moment"] = DISTORTIONS[target.type].moment
    if helped:
        facts["skill"] = helped[0].technique.name.lower()
    latest = {
        d.kind: d.id for d in reversed(library.documents_of(db, client_id)) if d.kind in _FACTS
    }
    contents = {kind: library.content_of(db, key) for kind, key in latest.items()}
    managed = [risk for risk in brief.open_risks if risk.managed]
    return Briefing(
        facts=facts,
        documents={kind: _facts_in(content, _FACTS[kind]) for kind, content in contents.items()},
        case_form=tuple(e.text for e in routing_entries(contents.get(Kind.CASE_FORM, Content(())))),
        targets=tuple(dict.fromkeys(t.type for t in (target, *brief.patterns.active) if t)),
        helped={record.technique.key: record.summary for record in helped},
        plateaued=tuple(record.technique.key for record in helped if record.has_plateaued),
        unrated=tuple(record.technique.key for record in records if not record.rated),
        not_helped={r.technique.key: r.summary for r in records if r.has_not_helped},
        managed={risk.kind: [quote.text for quote in risk.quotes] for risk in managed},
        dangers=tuple(dangers_of(db, client_id, apart_from=this_session)),
    )


def homework_to_review(
    tasks: Sequence[HomeworkView], this_session: str | None
) -> HomeworkView | None:
    """The newest task from another session with no outcome; of two set together, the experiment."""
    waiting = (
        task for task in tasks if task.set.outcome is None and task.session_id != this_session
    )
    return max(
        waiting,
        key=lambda task: (task.day, task.session_id, bool(task.set.prediction)),
        default=None,
    )


def _quotable(text: str) -> str:
    return shorten(" ".join(text.replace("?", "").split()), 25).rstrip(".")


def _facts_in(content: Content, facts: dict[str, str]) -> dict[str, str]:
    """The fact that each of these sections answers, taken from its last main entry.

    It is in the client's own words where there are some, since a wording may quote them back.
    """
    found = {}
    for key, fact in facts.items():
        for entry in [e for e in content.section(key).entries if not e.under][-1:]:
            own = entry.source and entry.source.role is Role.CLIENT
            # The quotation marks keep a clinician's entry from being quoted as the client's.
            found[fact] = (
                trim(entry.source.span.quote).rstrip(".")
                if own and entry.source
                else f"“{entry.text}”"
            )
    return found
