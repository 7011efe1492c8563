"""Enters a confirmed fact in the record, and takes it out again if the clinician thinks better."""

from collections.abc import Collection
from datetime import datetime, time

from sqlmodel import select

from core.chart.diary.calls import promise_call, take_back_call
from core.chart.diary.next_appointment import note_appointment, undo_appointment
from core.chart.facts.decided import confirmed_facts
from core.chart.facts.listed_details import (
    entry_for,
    with_entry,
    with_medicine,
    without_entry,
    without_medicine,
)
from core.chart.homework import Task, save_homework
from core.chart.measures.catalogue import instruments_of
from core.chart.measures.trends import add_sitting
from core.chart.sessions.record import set_kind
from core.chart.techniques import Use, record_use
from core.domain.errors import Refusal, require_short
from core.domain.facts import (
    Appointment,
    Contact,
    Fact,
    Medicine,
    NewTask,
    Noted,
    Score,
    Setting,
    TaskReview,
    Work,
)
from core.domain.instruments import from_total
from core.domain.turns import Quote
from core.domain.vocabulary import MISSED, Status
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, Decision, Homework, Measure, Row, Session, TechniqueUse

_TABLES: dict[str, type[Row]] = {"score": Measure, "task": Homework, "work": TechniqueUse}
_LONGEST_DAY_MINUTES = 24 * 60


def decide_fact(
    db: Db,
    session_id: str,
    key: str,
    fact: Fact,
    quote: Quote,
    status: Status,
) -> None:
    if earlier := next((each for each in decisions_in(db, session_id) if each.key == key), None):
        if status is Status.CONFIRMED and _amend(db, earlier, fact):
            return
        withdraw(db, earlier)
    decision = Decision(session_id=session_id, key=key, status=status, fact=fact, quote=quote)
    if status is Status.CONFIRMED:
        require_short(repr(fact), "An entry")
        _enter(db, fetch(db, Session, session_id), decision)
    db.add(decision)


def withdraw(db: Db, decision: Decision) -> None:
    """Undoes a decision. Whatever has since been changed by hand stays as it is."""
    if decision.status is Status.CONFIRMED:
        _take_out(db, fetch(db, Session, decision.session_id), decision)
    db.delete(decision)
    db.flush()


def withdraw_reviews(db: Db, client_id: str, homework_ids: Collection[str]) -> None:
    """Undoes the decisions that review these tasks, which are leaving the client's record."""
    own = select(Decision).join(Session).where(Session.client_id == client_id)
    for decision in db.exec(own).all():
        if isinstance(decision.fact, TaskReview) and decision.fact.homework_id in homework_ids:
            withdraw(db, decision)


def decisions_in(db: Db, session_id: str) -> list[Decision]:
    """The session's decisions, newest first: the order in which they can be undone."""
    own = select(Decision).where(Decision.session_id == session_id).order_by(Decision.id)
    return list(reversed(db.exec(own).all()))


def _amend(db: Db, decision: Decision, fact: Fact) -> bool:
    """Rewords a task where it stands, so that it keeps its outcome. False for any other fact."""
    if not isinstance(fact, NewTask) or (row := db.get(Homework, decision.made or "")) is None:
        return False
    save_homework(db, row.session_id, value_of(Task, row, task=fact.task), row.id)
    decision.fact = fact
    return True


def _enter(db: Db, session: Session, decision: Decision) -> None:
    client = fetch(db, Client, session.client_id)
    match fact := decision.fact:
        case Score():
            among = instruments_of(db)
            sitting = from_total(fact.instrument, session.day, fact.total, fact.item9, among)
            decision.made = add_sitting(db, client.id, sitting, session.id)
        case NewTask():
            decision.made = save_homework(db, session.id, Task(fact.task))
        case Work():
            use = Use(
                fact.technique,
                belief_before=fact.belief_before,
                belief_after=fact.belief_after,
                distress_before=fact.distress_before,
                distress_after=fact.distress_after,
            )
            decision.made = record_use(db, session.id, use, quote=decision.quote)
        case TaskReview():
            task = fetch(db, Homework, fact.homework_id)
            task.outcome, task.result, decision.replaced = fact.outcome, fact.result, task.result
        case Setting():
            if fact.minutes is not None and not 0 < fact.minutes <= _LONGEST_DAY_MINUTES:
                raise Refusal("Give the length in minutes, within one day.")
            session.minutes, session.format = fact.minutes, fact.format
        case Contact():
            set_kind(session, fact.how)
        case Appointment(kind="call"):
            decision.made = promise_call(db, client.id, fact, decision.quote.text)
        case Appointment() if not _has_newer_word(db, session, fact):
            earlier = note_appointment(db, client.id, _moment(fact), session.day)
            decision.replaced = earlier.isoformat() if earlier else ""
        case Medicine() if not _has_newer_word(db, session, fact):
            decision.replaced = entry_for(fact, client.medication)
            client.medication = with_medicine(client.medication, fact)
        case Noted(kind="goal"):
            client.goals, decision.replaced = (*client.goals, fact.words), ""
        case Noted(kind="diagnosis"):
            client.diagnoses, decision.replaced = with_entry(client.diagnoses, fact.words), ""


def _take_out(db: Db, session: Session, decision: Decision) -> None:
    client, replaced = fetch(db, Client, session.client_id), decision.replaced
    match fact := decision.fact:
        case Score() | NewTask() | Work() if row := db.get(_TABLES[fact.kind], decision.made):
            withdraw_reviews(db, client.id, {row.id})
            db.delete(row)
        case TaskReview() if (
            task := db.get(Homework, fact.homework_id)
        ) and task.result == fact.result:
            task.outcome, task.result = None, replaced or ""
        case Setting() if (fact.minutes, fact.format) == (session.minutes, session.format):
            session.minutes, session.format = None, ""
        case Contact() if fact.how == (MISSED if session.missed else session.contact):
            set_kind(session, "")
        case Appointment(kind="call"):
            take_back_call(db, decision.made)
        case Appointment() if replaced is not None:
            earlier = datetime.fromisoformat(replaced) if replaced else None
            undo_appointment(db, client.id, _moment(fact), earlier)
        case Medicine() if replaced is not None:
            client.medication = without_medicine(client.medication, fact, replaced)
        case Noted(kind="goal"):
            client.goals = tuple(goal for goal in client.goals if goal != fact.words)
        case Noted(kind="diagnosis"):
            client.diagnoses = without_entry(client.diagnoses, fact.words)


def _moment(appointment: Appointment) -> datetime:
    return datetime.combine(appointment.day, appointment.at or time.min)


def _has_newer_word(db: Db, session: Session, fact: Medicine | Appointment) -> bool:
    """Whether a later session has confirmed a fact about this medicine, or an appointment.

    An old recap that is written up late must not undo a change that came after it.
    """

    def subject(each: Fact) -> str:
        return each.name.casefold() if isinstance(each, Medicine) else each.kind

    return any(
        subject(each.fact) == subject(fact)
        and (each.day, each.session_id) > (session.day, session.id)
        for each in confirmed_facts(db, session.client_id)
    )
