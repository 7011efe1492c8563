"""Tasks set in a session, and what came of them."""

from dataclasses import asdict, dataclass
from datetime import date

from sqlmodel import col, select

from core.domain.errors import Refusal, require_short
from core.domain.vocabulary import Outcome
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Homework, Session


@dataclass(frozen=True)
class Task:
    """A homework task, and what came of it. One with a prediction is an experiment."""

    task: str
    prediction: str = ""
    outcome: Outcome | None = None
    result: str = ""


@dataclass(frozen=True)
class HomeworkView:
    id: str
    session_id: str
    day: date
    set: Task


def save_homework(db: Db, session_id: str, task: Task, homework_id: str | None = None) -> str:
    if not task.task.strip():
        raise Refusal("Say what the task is.")
    require_short(task.task + task.prediction + task.result, "A task")
    if homework_id:
        return fetch(db, Homework, homework_id).sqlmodel_update(asdict(task)).id
    db.add(row := Homework(session_id=session_id, **asdict(task)))
    return row.id


def remove_homework(db: Db, homework_id: str) -> None:
    db.delete(fetch(db, Homework, homework_id))


def homework_of(db: Db, client_id: str) -> list[HomeworkView]:
    """The client's tasks, oldest first."""
    rows = db.exec(
        select(Homework, col(Session.day))
        .join(Session)
        .where(Session.client_id == client_id)
        .order_by(col(Session.day), Homework.id)
    )
    return [value_of(HomeworkView, row, day=day, set=value_of(Task, row)) for row, day in rows]
