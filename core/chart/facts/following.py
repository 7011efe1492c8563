"""What becomes of a session's confirmed facts when it is corrected, re-dated, moved or deleted."""

from sqlmodel import select

from core.chart.facts.decided import facts_of
from core.chart.facts.entering import decisions_in, withdraw, withdraw_reviews
from core.chart.sessions.record import turns_of
from core.domain.facts import Score, TaskReview
from core.domain.ids import key_of
from core.domain.turns import Quote
from core.domain.vocabulary import Role, Status
from core.vault.database import Db, fetch
from core.vault.tables import Client, Homework, Measure, Session

# These tell of the session alone. The rest change, or refer to, the record around it.
_GO_WITH_IT = ("score", "task", "work", "thought", "setting", "contact", "coming", "next_time")


def follow_text(db: Db, session: Session, *, only_scores: bool = False) -> None:
    """Brings the session's decisions into line with its corrected text.

    A fact that the text no longer gives leaves the record, and the session returns to review. Until
    a model has read the text, only a score that it plainly gives can be checked.
    """
    decisions = decisions_in(db, session.id)
    stale = [d for d in decisions if d.quote.revision < session.revision and not d.outlived_text]
    if not stale or fetch(db, Client, session.client_id).legal_hold:
        return
    turns, settled = turns_of(db, session.id), {decision.key for decision in decisions}
    found = {key_of(each.fact): each for each in facts_of(db, session.id, session.day)}
    fresh = [
        each
        for key, each in found.items()
        if key not in settled and not isinstance(each.fact, TaskReview)
    ]
    scored = {each.fact.instrument for each in found.values() if isinstance(each.fact, Score)}
    for decision in stale:
        if only_scores and getattr(decision.fact, "instrument", "") not in scored:
            continue
        again = decision.quote.found_again(turns, session.revision)
        if same := found.get(decision.key):
            decision.quote = Quote(same.span, Role.RECAP, session.revision)
        elif again and not any(
            new.fact.kind == decision.fact.kind and new.span.overlaps(again.span) for new in fresh
        ):
            decision.quote = again
        else:
            session.reviewed = session.reviewed and decision.status is not Status.CONFIRMED
            withdraw(db, decision)


def follow_date(db: Db, session: Session) -> None:
    for measure in _measures(db, session):
        measure.day = session.day


def follow_move(db: Db, session: Session, client_id: str) -> None:
    """Moves a session's scores to another client, and undoes its ties to the first one's record.

    Call it before the session leaves.
    """
    for measure in _measures(db, session):
        measure.client_id = client_id
    for decision in decisions_in(db, session.id):
        if decision.fact.kind not in _GO_WITH_IT:
            withdraw(db, decision)
    _withdraw_reviews_of_its_tasks(db, session)


def follow_deletion(db: Db, session: Session) -> None:
    for decision in decisions_in(db, session.id):
        withdraw(db, decision)
    _withdraw_reviews_of_its_tasks(db, session)


def _withdraw_reviews_of_its_tasks(db: Db, session: Session) -> None:
    own = db.exec(select(Homework.id).where(Homework.session_id == session.id))
    withdraw_reviews(db, session.client_id, set(own))


def _measures(db: Db, session: Session) -> list[Measure]:
    made = (each.made for each in decisions_in(db, session.id) if isinstance(each.fact, Score))
    return [measure for row_id in made if (measure := db.get(Measure, row_id or ""))]
