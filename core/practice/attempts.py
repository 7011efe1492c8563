"""Attempts in the vault, and the record that a simulated client builds up over its sessions."""

import random
from dataclasses import dataclass, replace
from datetime import date

from pydantic import BaseModel
from sqlmodel import col, select

from core.charts import Chart, counted_chart
from core.clients.details import Details, add_client
from core.errors import Refusal, require_short
from core.practice import client
from core.practice.attempt import Attempt
from core.practice.case import Style
from core.practice.debrief import debrief_of
from core.practice.library import case_library
from core.practice.roleplay import Difficulty, Roleplay
from core.sessions.corrections import correct_session, delete_session
from core.sessions.homework import Task, homework_of, remove_homework, save_homework
from core.sessions.record import add_session, set_risk_asked
from core.vault.database import Db, fetch
from core.vault.tables import Client, PracticeAttempt, RiskItem, Session
from core.vocabulary import Outcome


class Summary(BaseModel):
    """What the list of attempts shows. `total` is None if no item could be rated."""

    title: str
    day: date
    minutes: int
    turns: int
    trust: float
    ended: bool
    total: float | None
    risk_missed: bool
    reflective_share: float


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
    listed = case_library(db)[case_id]
    if not listed.reviewed:
        raise Refusal("This case is a model's draft. Read it through and save it first.")
    roleplay = Roleplay.first(listed.case, random.randrange(10**6), style, difficulty)
    attempt = Attempt(
        case_id=case_id, roleplay=roleplay, day=date.today(), live_feedback=live_feedback
    )
    return _add(db, attempt)


def begin_next_session(db: Db, attempt_id: str) -> str:
    row = fetch(db, PracticeAttempt, attempt_id)
    attempt = Attempt(
        case_id=row.attempt.case_id,
        roleplay=client.next_session(row.attempt.roleplay),
        day=date.today(),
        live_feedback=row.attempt.live_feedback,
        formulation=row.attempt.formulation,
    )
    return _next_id(db, attempt_id) or _add(db, attempt, row.client_id, attempt_id)


def attempt_view(db: Db, attempt_id: str) -> AttemptView:
    row = fetch(db, PracticeAttempt, attempt_id)
    return AttemptView(row.id, row.attempt, row.client_id, _next_id(db, attempt_id))


def keep(db: Db, attempt_id: str, attempt: Attempt) -> None:
    """An attempt that has its rating is over, and enters the simulated client's record."""
    require_short("".join(attempt.formulation.values()), "A formulation")
    row = fetch(db, PracticeAttempt, attempt_id)
    row.attempt, row.summary = attempt, _summary(attempt).model_dump_json()
    if attempt.rating:
        _record(db, row)


def remove(db: Db, attempt_id: str) -> None:
    """The simulated client's record goes with its last attempt."""
    row = fetch(db, PracticeAttempt, attempt_id)
    if _next_id(db, attempt_id):
        raise Refusal("Delete this client's later session first.")
    theirs = select(PracticeAttempt.id).where(PracticeAttempt.client_id == row.client_id)
    if row.client_id and not db.exec(theirs).all()[1:]:
        db.delete(fetch(db, Client, row.client_id))
    elif db.get(Session, row.session_id or ""):
        for risk in db.exec(select(RiskItem).where(RiskItem.session_id == row.session_id)).all():
            db.delete(risk)
        delete_session(db, row.session_id or "")
    db.delete(row)


def summaries(db: Db) -> dict[str, Summary]:
    """Oldest first."""
    rows = db.exec(select(PracticeAttempt.id, PracticeAttempt.summary).order_by(PracticeAttempt.id))
    return {key: Summary.model_validate_json(summary) for key, summary in rows}


def progress_chart(listed: dict[str, Summary]) -> Chart | None:
    ended = [summary for summary in listed.values() if summary.total is not None]
    lines = {
        "Rating": [(summary.total or 0) / 100 for summary in ended],
        "Trust at the end": [summary.trust for summary in ended],
        "Share of reflections": [s.reflective_share for s in ended],
    }
    return counted_chart("Progress, by attempt", lines, 1) if ended else None


def _add(db: Db, attempt: Attempt, client_id: str | None = None, after: str | None = None) -> str:
    summary = _summary(attempt).model_dump_json()
    row = PracticeAttempt(attempt=attempt, summary=summary, client_id=client_id, after=after)
    db.add(row)
    return row.id


def _next_id(db: Db, attempt_id: str) -> str | None:
    return db.exec(
        select(PracticeAttempt.id).where(col(PracticeAttempt.after) == attempt_id)
    ).first()


def _summary(attempt: Attempt) -> Summary:
    debrief, rating = debrief_of(attempt), attempt.rating
    return Summary(
        title=attempt.title,
        day=attempt.day,
        minutes=round(attempt.seconds / 60),
        turns=len(debrief.steps),
        trust=debrief.trust[-1],
        ended=rating is not None,
        total=rating.total if rating and any(i.score is not None for i in rating.items) else None,
        risk_missed=debrief.risk_missed,
        reflective_share=debrief.reflections / max(debrief.reflections + debrief.questions, 1),
    )


def _record(db: Db, row: PracticeAttempt) -> None:
    roleplay = row.attempt.roleplay
    if row.client_id is None:
        details = Details(f"{roleplay.case.name} (fictional)", suggestions=True)
        row.client_id = add_client(db, details, simulated=True)
    if session := db.get(Session, row.session_id or ""):
        correct_session(db, session.id, session.day, roleplay.turns())
    else:
        row.session_id = add_session(
            db, row.client_id, row.attempt.day, roleplay.turns(), again=True
        )
    assert row.session_id is not None
    set_risk_asked(db, row.session_id, debrief_of(row.attempt).stages["Risk"])
    earlier = db.get(PracticeAttempt, row.after or "")
    _record_homework(
        db, row.client_id, row.session_id, earlier.session_id if earlier else None, roleplay
    )


def _record_homework(
    db: Db, client_id: str, session_id: str, last_id: str | None, roleplay: Roleplay
) -> None:
    """What came of the last task is on record only if the trainee asked."""
    told = {each.said.question: each for each in roleplay.exchanges if each.reaction != "stuck"}
    for task in homework_of(db, client_id):
        if task.session_id == session_id:
            remove_homework(db, task.id)
        elif task.session_id == last_id and "task_review" in told:
            outcome = Outcome.DONE if roleplay.start.did_task else Outcome.NOT_DONE
            reviewed = replace(task.set, outcome=outcome, result=told["task_review"].planned)
            save_homework(db, task.session_id, reviewed, task.id)
    offers = [each.therapist for each in roleplay.exchanges if each.said.question == "task_offer"]
    if roleplay.state.task:
        agreed = roleplay.case.answers["task"][0] if roleplay.state.task == "own" else offers[-1]
        prediction = told["prediction"].planned if "prediction" in told else ""
        save_homework(db, session_id, Task(agreed, prediction))
