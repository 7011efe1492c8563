"""The facts in a session's recap that are news to the record."""

from collections.abc import Sequence
from datetime import date

from core.chart.clients import client_view
from core.chart.diary.calls import is_promised
from core.chart.diary.next_appointment import is_booked
from core.chart.facts import homework_reviews
from core.chart.facts.decided import Decided, facts_of
from core.chart.facts.listed_details import entry_for, medicine_line
from core.chart.homework import HomeworkView, homework_of
from core.chart.measures.trends import trends_of
from core.chart.sessions.record import SessionSummary
from core.chart.techniques import uses_of
from core.domain.facts import (
    Appointment,
    Contact,
    Fact,
    Found,
    Medicine,
    NewTask,
    Noted,
    Score,
    TaskReview,
    Thought,
    Work,
)
from core.text.english.words import keywords, words_of
from core.vault.database import Db


def new_facts(db: Db, session: SessionSummary, decided: Sequence[Decided]) -> list[Found]:
    """The facts in the session's recap that the record does not already hold.

    `decided` is the session's own. What they entered in the record is not held against them.
    """
    found = facts_of(db, session.id, session.day)
    if not found:
        return []
    record = _Record(db, session, decided)
    return [
        *(each for each in found if not record.has(each.fact)),
        *homework_reviews.matched(found, record.tasks_to_review()),
    ]


class _Record:
    """The client's record, less what this session's recap has put in it."""

    def __init__(self, db: Db, session: SessionSummary, decided: Sequence[Decided]) -> None:
        self._db, self._session, self._facts = db, session, [each.fact for each in decided]
        made = {each.made for each in decided}
        self._details = client_view(db, session.client_id).details
        self._tasks = [task for task in homework_of(db, session.client_id) if task.id not in made]
        self._scores = {
            (sitting.instrument, sitting.total)
            for trend in trends_of(db, [session.client_id])[session.client_id]
            for row_id, sitting in trend.sittings.items()
            if sitting.day == session.day and row_id not in made
        }
        self._techniques = {
            view.use.technique
            for view in uses_of(db, session.client_id)
            if view.session_id == session.id and view.id not in made
        }

    def tasks_to_review(self) -> list[HomeworkView]:
        """The tasks of the last earlier session that set any, unless their outcome is known."""
        here = (self._session.day, self._session.id)
        earlier = [task for task in self._tasks if (task.day, task.session_id) < here]
        reviewed_here = {fact.homework_id for fact in self._facts if isinstance(fact, TaskReview)}
        return [
            task
            for task in earlier
            if task.session_id == earlier[-1].session_id
            and (task.set.outcome is None or task.id in reviewed_here)
        ]

    def has(self, fact: Fact) -> bool:
        """Whether the record already holds the fact, or has no use for it."""
        details = self._details
        match fact:
            case Score():
                return (fact.instrument, fact.total) in self._scores
            case NewTask():
                own = (task.set.task for task in self._tasks if task.session_id == self._session.id)
                return any(_says(task, fact.task) for task in own)
            case Work():
                return fact.technique in self._techniques
            case Thought():
                return not fact.words
            case TaskReview():
                return True
            case Contact():
                return fact.how == self._session.kind
            case Appointment():
                knows = is_promised if fact.kind == "call" else is_booked
                is_known = knows(self._db, self._session.client_id, fact.day, fact.at)
                return is_known or (fact.or_day or fact.day) < date.today()
            case Medicine():
                entry = entry_for(fact, details.medication)
                if fact.stopped or "stopped" in entry:
                    return ("stopped" in entry or not entry) and fact.stopped
                return {*words_of(medicine_line(fact))} <= {*words_of(entry)}
            case Noted(kind="goal"):
                return any(_says(goal, fact.words) for goal in details.goals)
            case Noted(kind="diagnosis"):
                # Each later impression names the trouble again, in other words.
                given_here = (f.words for f in self._facts if isinstance(f, Noted))
                return bool(details.diagnoses) and not any(
                    w in details.diagnoses for w in given_here
                )
        return False


def _says(known: str, words: str) -> bool:
    wanted = {*keywords(words)}
    return 3 * len(wanted & {*keywords(known)}) >= 2 * len(wanted) > 0
