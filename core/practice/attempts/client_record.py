"""The record that a simulated client builds up over its sessions."""

from dataclasses import replace

from core.chart.clients import Details, add_client
from core.chart.homework import Task, homework_of, remove_homework, save_homework
from core.chart.sessions.corrections import correct_session
from core.chart.sessions.record import add_session, set_risk_asked
from core.domain.roleplay import Roleplay
from core.domain.vocabulary import Outcome
from core.practice.attempts.debrief import debrief_of
from core.vault.database import Db
from core.vault.tables import PracticeAttempt, Session


def record_session(db: Db, row: PracticeAttempt) -> None:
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
    """Records the task agreed in this session, and what came of the last session's task.

    The outcome is on record only if the trainee asked about it.
    """
    answered = {each.said.question: each for each in roleplay.exchanges if each.reaction != "stuck"}
    for task in homework_of(db, client_id):
        if task.session_id == session_id:
            remove_homework(db, task.id)
        elif task.session_id == last_id and "task_review" in answered:
            outcome = Outcome.DONE if roleplay.start.did_task else Outcome.NOT_DONE
            reviewed = replace(task.set, outcome=outcome, result=answered["task_review"].planned)
            save_homework(db, task.session_id, reviewed, task.id)
    offers = [each.therapist for each in roleplay.exchanges if each.said.question == "task_offer"]
    if roleplay.state.task:
        agreed = roleplay.case.answers["task"][0] if roleplay.state.task == "own" else offers[-1]
        prediction = answered["prediction"].planned if "prediction" in answered else ""
        save_homework(db, session_id, Task(agreed, prediction))
