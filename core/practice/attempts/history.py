"""Attempts in the vault."""

import random
from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter
from sqlmodel import col, select

from core.domain import stored
from core.domain.attempt import Attempt, Summary
from core.domain.case import Style
from core.domain.errors import Refusal, require_short
from core.domain.roleplay import Difficulty, Roleplay
from core.practice.attempts import drills
from core.practice.attempts.client_record import record_session
from core.practice.attempts.debrief import debrief_of
from core.practice.cases.library import case_library
from core.practice.client import replying
from core.vault.database import Db, fetch
from core.vault.tables import PracticeAttempt

_SUMMARY: TypeAdapter[Summary] = TypeAdapter(stored.Summary)


@dataclass(frozen=True)
class AttemptView:
    id: str
    attempt: Attempt
    client_id: str | None
    # The session after this one, once it has begun.
    next_id: str | None


def begin(
    db: Db, case_id: str, style: Style | None, difficulty: Difficulty, *, live_feedback: bool
) -> str:
    if (listed := case_library(db).get(case_id)) is None:
        raise Refusal("That case is no longer in the library.")
    if not listed.reviewed:
        raise Refusal("This case is a model's draft. Read it through and save it first.")
    roleplay = Roleplay.first(listed.case, random.randrange(10**6), style, difficulty)
    attempt = Attempt(
        case_id=case_id, roleplay=roleplay, day=date.today(), live_feedback=live_feedback
    )
    return _add(db, attempt)


def begin_drill(db: Db, skill: str, level: int) -> str:
    return _add(db, drills.attempt_at(skill, level, random.randrange(10**6)))


def begin_next_session(db: Db, attempt_id: str) -> str:
    row = fetch(db, PracticeAttempt, attempt_id)
    attempt = Attempt(
        case_id=row.attempt.case_id,
        roleplay=replying.next_session(row.attempt.roleplay),
        day=date.today(),
        live_feedback=row.attempt.live_feedback,
        formulation=row.attempt.formulation,
    )
    return next_attempt_id(db, attempt_id) or _add(db, attempt, row.client_id, attempt_id)


def attempt_view(db: Db, attempt_id: str) -> AttemptView:
    row = fetch(db, PracticeAttempt, attempt_id)
    return AttemptView(row.id, row.attempt, row.client_id, next_attempt_id(db, attempt_id))


def keep(db: Db, attempt_id: str, attempt: Attempt) -> None:
    """Saves an attempt. Once rated it is over, and a whole session enters the client's record."""
    require_short("".join(attempt.formulation.values()), "A formulation")
    row = fetch(db, PracticeAttempt, attempt_id)
    row.attempt, row.summary = attempt, _summary_json(attempt)
    if attempt.rating and not attempt.drill:
        record_session(db, row)


def summaries(db: Db) -> dict[str, Summary]:
    """The summary of each attempt by its id, oldest first."""
    rows = db.exec(select(PracticeAttempt.id, PracticeAttempt.summary).order_by(PracticeAttempt.id))
    return {key: _SUMMARY.validate_json(summary) for key, summary in rows}


def _add(db: Db, attempt: Attempt, client_id: str | None = None, after: str | None = None) -> str:
    row = PracticeAttempt(
        attempt=attempt, summary=_summary_json(attempt), client_id=client_id, after=after
    )
    db.add(row)
    return row.id


def next_attempt_id(db: Db, attempt_id: str) -> str | None:
    return db.exec(
        select(PracticeAttempt.id).where(col(PracticeAttempt.after) == attempt_id)
    ).first()


def _summary_json(attempt: Attempt) -> str:
    debrief, rating = debrief_of(attempt), attempt.rating
    summary = Summary(
        title=attempt.title,
        day=attempt.day,
        minutes=round(attempt.seconds / 60),
        turns=len(debrief.steps) - attempt.first_own,
        trust=debrief.trust[-1],
        ended=rating is not None,
        total=rating.total if rating and any(i.score is not None for i in rating.items) else None,
        risk_missed=debrief.risk_missed,
        reflective_share=debrief.reflections / max(debrief.reflections + debrief.questions, 1),
        unsafe=bool(debrief.unsafe),
        scores={i.name: i.score for i in (rating.items if rating else ()) if i.score is not None},
        drill=attempt.drill,
    )
    return _SUMMARY.dump_json(summary).decode()
