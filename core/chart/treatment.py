"""The terms of a course of therapy: its objectives, expected length, review and ending."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, timedelta

from sqlmodel import col, select

from core.chart.diary.bookings import cancel_ahead
from core.chart.measures.catalogue import instruments_of
from core.domain.dates import require_possible
from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.vocabulary import ENDINGS
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, Objective

_USUAL_REVIEW = timedelta(weeks=6)
_MOST_SESSIONS = 999


@dataclass(frozen=True)
class Step:
    """A measurable objective on the way to a goal: words, a score to reach, or both."""

    goal: str
    words: str = ""
    instrument: str = ""
    aim: int | None = None
    met_on: date | None = None
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Terms:
    steps: Sequence[Step]
    planned_sessions: int | None
    review_on: date


def steps_of(db: Db, client_id: str) -> list[Step]:
    own = select(Objective).where(Objective.client_id == client_id)
    return [value_of(Step, row) for row in db.exec(own.order_by(col(Objective.id)))]


def terms_of(db: Db, client_id: str) -> Terms:
    """The terms as they stand. With no review ahead, one is proposed."""
    client, today = fetch(db, Client, client_id), date.today()
    ahead = client.review_on if client.review_on and client.review_on > today else None
    return Terms(steps_of(db, client_id), client.planned_sessions, ahead or today + _USUAL_REVIEW)


def set_terms(db: Db, client_id: str, terms: Terms) -> None:
    """Saves the terms. A goal that is new joins the client's goals."""
    if terms.planned_sessions is not None and not 0 < terms.planned_sessions <= _MOST_SESSIONS:
        raise Refusal(f"Expect from 1 to {_MOST_SESSIONS} sessions, or leave that blank.")
    client = fetch(db, Client, client_id)
    # A review that has fallen due stays due until its plan is signed.
    if terms.review_on != terms_of(db, client_id).review_on:
        if terms.review_on <= date.today():
            raise Refusal("Choose a day ahead for the review.")
        client.review_on = terms.review_on
    steps = {step.id: checked_step(db, step) for step in terms.steps}
    client.planned_sessions = terms.planned_sessions
    client.goals = tuple(dict.fromkeys((*client.goals, *(step.goal for step in steps.values()))))
    for gone in {step.id for step in steps_of(db, client_id)} - steps.keys():
        db.delete(fetch(db, Objective, gone))
    for step in steps.values():
        if step.words or step.instrument:
            db.merge(Objective(client_id=client_id, **asdict(step)))
        elif emptied := db.get(Objective, step.id):
            db.delete(emptied)


def checked_step(db: Db, step: Step) -> Step:
    step = replace(step, goal=" ".join(step.goal.split()), words=" ".join(step.words.split()))
    require_short(step.goal + step.words, "An objective", 1000)
    if not step.goal:
        raise Refusal("Say which goal each objective leads to.")
    if instrument := instruments_of(db).get(step.instrument):
        if step.aim is None or not 0 <= step.aim <= instrument.highest:
            raise Refusal(f"Give a score from 0 to {instrument.highest} for the {instrument.name}.")
    elif step.instrument or step.aim is not None:
        raise Refusal("Choose the questionnaire that the score to reach is on.")
    return step


def end_therapy(db: Db, client_id: str, ending: str, day: date) -> None:
    """Records how therapy ended, and cancels the appointments ahead. An open risk stays open."""
    if ending not in ENDINGS:
        raise Refusal("Say how therapy ended.")
    client = fetch(db, Client, client_id)
    require_possible(day, "The end of therapy", client.birth_date)
    client.ending, client.ended_on = ending, day
    cancel_ahead(db, client_id)


def resume_therapy(db: Db, client_id: str) -> None:
    client = fetch(db, Client, client_id)
    client.ending, client.ended_on = "", None
