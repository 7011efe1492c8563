"""Moves a session to another client, or deletes it, with all that was drawn from it."""

from itertools import chain

from sqlmodel import select

from core.chart import recordings
from core.chart.facts import following
from core.chart.memory_units import forget_units
from core.chart.sessions.corrections import risk_rows
from core.chart.sessions.record import transcript_of
from core.documents import upkeep
from core.domain.dates import require_possible
from core.domain.errors import Refusal
from core.domain.vocabulary import Coverage, RiskState
from core.guided.courses import end_courses_drawing_on
from core.practice.attempts.history import next_attempt_id
from core.vault import copies, unsaved
from core.vault.database import Db, fetch
from core.vault.tables import (
    SESSION_TABLES,
    Client,
    Document,
    PracticeAttempt,
    Review,
    RiskItem,
    Session,
    SessionPart,
)


def move_session(db: Db, session_id: str, client_id: str) -> None:
    session, client = fetch(db, Session, session_id), fetch(db, Client, client_id)
    if session.client_id == client_id:
        return
    if client.simulated != fetch(db, Client, session.client_id).simulated:
        raise Refusal("A session cannot move between a simulated client and a real one.")
    require_possible(session.day, "A session", client.birth_date)
    forget_working_copies(db, session)
    # A note that went for review is the first client's, and must not outlast their erasure.
    for review in db.exec(select(Review).where(Review.session_id == session_id)).all():
        if review.packet.note:
            db.delete(review)
    copies.note_move(db, session.client_id, client_id, session_id)
    recordings.move_with(db, session_id, client_id)
    following.follow_move(db, session, client_id)
    first, session.client_id = session.client_id, client_id
    for item in risk_rows(db, session):
        item.client_id = client_id
    if not client.suggestions:
        forget_units(db, session_id)
        transcript_of(db, session_id).sentences = ()
        session.coverage = Coverage.UNREAD
    upkeep.withdraw_session(db, first, session_id)
    upkeep.move_draft_notes(db, first, session)


def delete_session(db: Db, session_id: str) -> None:
    session = fetch(db, Session, session_id)
    if any(item.state is RiskState.OPEN for item in risk_rows(db, session)):
        raise Refusal("This session has an open risk item; close it with a note first.")
    if any(item.state is RiskState.CHECK for item in risk_rows(db, session)):
        raise Refusal("Something in this session is worth a look for risk; settle that first.")
    forget_working_copies(db, session)
    upkeep.delete_draft_notes(db, session)
    recordings.discard(db, session_id=session_id)
    following.follow_deletion(db, session)
    client_id = session.client_id
    for row in (*risk_rows(db, session), session):
        db.delete(row)
        db.flush()
    upkeep.withdraw_session(db, client_id, session_id)


def forget_working_copies(db: Db, session: Session) -> None:
    """Discards what holds the session's words outside the record: forms, and a guided course."""
    parts: tuple[type[SessionPart | RiskItem | Document], ...] = (
        *SESSION_TABLES,
        RiskItem,
        Document,
    )
    ids = (db.exec(select(part.id).where(part.session_id == session.id)).all() for part in parts)
    unsaved.discard_about(db, [session.id, *chain(*ids)])
    end_courses_drawing_on(db, session)


def delete_attempt(db: Db, attempt_id: str) -> None:
    """Deletes a practice attempt and its session.

    The simulated client's record goes with its last attempt.
    """
    row = fetch(db, PracticeAttempt, attempt_id)
    if next_attempt_id(db, attempt_id):
        raise Refusal("Delete this client's later session first.")
    theirs = select(PracticeAttempt.id).where(PracticeAttempt.client_id == row.client_id)
    if row.client_id and not db.exec(theirs).all()[1:]:
        db.delete(fetch(db, Client, row.client_id))
    elif db.get(Session, row.session_id or ""):
        for risk in db.exec(select(RiskItem).where(RiskItem.session_id == row.session_id)).all():
            db.delete(risk)
        delete_session(db, row.session_id or "")
    db.delete(row)
