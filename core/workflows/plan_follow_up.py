"""What a session's plan held that its write-up does not show."""

from collections.abc import Sequence

from core.chart.homework import homework_of
from core.chart.proposals import Proposal
from core.chart.sessions.record import SessionSummary, turns_of
from core.chart.techniques import uses_of
from core.documents.drafts import plan_for
from core.documents.plan_parts import ASK_RISK, MENTION, OWN, REVIEW, SET_HOMEWORK, TECHNIQUE
from core.domain.document import Content, Entry, Origin
from core.domain.facts import NewTask, TaskReview, Work
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, Status
from core.text.english.stemming import stems
from core.text.english.words import keywords
from core.vault.database import Db

_NAMES = {ASK_RISK: "asking about risk", REVIEW: "homework review", SET_HOMEWORK: "new homework"}
_SHARE_OF_WORDS = 0.5


def planned_and_not_done(
    db: Db, session: SessionSummary, note: Content, proposals: Sequence[Proposal]
) -> list[str]:
    plan = plan_for(db, session.client_id, session.number) if session.number else None
    if plan is None:
        return []
    done = _done(db, session, note, proposals)
    written = {*stems(keywords(" ".join(turn.text for turn in turns_of(db, session.id))))}
    missing = [_name(e) for e in plan.entries() if _is_kept_track_of(e) and e.about not in done]
    topics = [
        *(e.about.removeprefix(MENTION) for e in plan.entries() if e.about.startswith(MENTION)),
        *(_topic(e) for e in plan.section("agenda").entries if _is_the_clinicians(e)),
    ]
    missing += [topic for topic in topics if not _is_mentioned(topic, written)]
    return list(dict.fromkeys(missing))


def _done(
    db: Db, session: SessionSummary, note: Content, proposals: Sequence[Proposal]
) -> set[str]:
    facts = [each.fact for each in proposals if each.status is not Status.DISMISSED]
    tasks = homework_of(db, session.client_id)
    earlier = [task for task in tasks if task.session_id != session.id and task.day <= session.day]
    uses = (use for use in uses_of(db, session.client_id) if use.session_id == session.id)
    shown = {
        ASK_RISK: session.asked_about_risk or note.assesses_risk,
        REVIEW: any(isinstance(fact, TaskReview) for fact in facts)
        or any(task.set.outcome for task in earlier[-1:]),
        SET_HOMEWORK: any(isinstance(fact, NewTask) for fact in facts)
        or any(task.session_id == session.id for task in tasks),
    }
    return {
        *(about for about, is_shown in shown.items() if is_shown),
        *(TECHNIQUE + use.technique.key for use in uses),
        *(TECHNIQUE + fact.technique for fact in facts if isinstance(fact, Work)),
    }


def _is_kept_track_of(entry: Entry) -> bool:
    return entry.about in _NAMES or entry.about.startswith(TECHNIQUE)


def _name(entry: Entry) -> str:
    technique = BUILT_IN_TECHNIQUES.get(entry.about.removeprefix(TECHNIQUE))
    return _NAMES.get(entry.about) or (technique or entry.text.partition(":")[0]).lower()


def _is_the_clinicians(entry: Entry) -> bool:
    return entry.about == OWN or (entry.origin is Origin.CLINICIAN and not entry.about)


def _topic(entry: Entry) -> str:
    return entry.text.rpartition(" min: ")[2].strip(" .")


def _is_mentioned(topic: str, written: set[str]) -> bool:
    wanted = {*stems(keywords(topic))}
    return len(wanted & written) >= _SHARE_OF_WORDS * len(wanted)
