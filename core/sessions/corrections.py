"""Correcting, moving and deleting a session, and what follows for all that was drawn from it."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from core.chart import following
from core.documents import upkeep
from core.domain.errors import Refusal
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage, RiskState, Status
from core.memory.units import forget_units
from core.records.retention import require_no_hold
from core.sessions.record import fingerprint, require_sound, set_kind, transcript_of
from core.vault.database import Db, fetch
from core.vault.tables import Client, Finding, RiskItem, Session, TechniqueUse


def correct_session(
    db: Db, session_id: str, day: date, turns: Sequence[Turn], *, kind: str | None = None
) -> None:
    """`kind` is a key of ENTRY_KINDS, if that is to change."""
    session, transcript = fetch(db, Session, session_id), transcript_of(db, session_id)
    if kind is not None:
        set_kind(session, kind)
    require_sound(day, turns, session.missed or session.text_dropped)
    session.day = day
    following.follow_date(db, session)
    for item in _risk_items(db, session):
        item.day = day
    if tuple(turns) == transcript.turns:
        return
    if tuple(turns[: len(transcript.turns)]) != transcript.turns:
        require_no_hold(db, session.client_id)
    transcript.turns, transcript.skills, transcript.bridge = tuple(turns), {}, {}
    transcript.sentences, session.unsorted = (), False
    session.revision += 1
    session.fingerprint, session.text_dropped = fingerprint(turns), False
    session.coverage = Coverage.UNREAD if turns else Coverage.WHOLE
    session.risk_question = None
    forget_units(db, session_id)
    _carry_evidence_over(db, session, turns)
    following.follow_text(db, session, only_scores=True)


def _carry_evidence_over(db: Db, session: Session, turns: Sequence[Turn]) -> None:
    for finding in db.exec(select(Finding).where(Finding.session_id == session.id)).all():
        again = finding.quote.found_again(turns, session.revision)
        if again:
            finding.quote = again
        elif finding.status is Status.CONFIRMED or finding.was_confirmed:
            finding.status, finding.was_confirmed = Status.SUGGESTED, True
        else:
            db.delete(finding)
    for use in db.exec(select(TechniqueUse).where(TechniqueUse.session_id == session.id)).all():
        use.quote = use.quote and use.quote.found_again(turns, session.revision)
        if use.quote is None and use.status is not Status.CONFIRMED:
            db.delete(use)
    # A risk item stays open even if its words have gone: only the clinician closes one.
    for item in _risk_items(db, session):
        item.quotes = tuple(q.found_again(turns, session.revision) or q for q in item.quotes)


def move_session(db: Db, session_id: str, client_id: str) -> None:
    session, client = fetch(db, Session, session_id), fetch(db, Client, client_id)
    if session.client_id == client_id:
        return
    if client.simulated != fetch(db, Client, session.client_id).simulated:
        raise Refusal("A session cannot move between a simulated client and a real one.")
    require_no_hold(db, session.client_id)
    following.follow_move(db, session, client_id)
    first, session.client_id = session.client_id, client_id
    for item in _risk_items(db, session):
        item.client_id = client_id
    if not client.suggestions:
        forget_units(db, session_id)
        transcript_of(db, session_id).sentences = ()
        session.coverage = Coverage.UNREAD
    upkeep.withdraw_session(db, first, session_id)
    upkeep.move_draft_notes(db, first, session)


def delete_session(db: Db, session_id: str) -> None:
    session = fetch(db, Session, session_id)
    require_no_hold(db, session.client_id)
    if any(item.state is RiskState.OPEN for item in _risk_items(db, session)):
        raise Refusal("This session has an open risk item; close it with a note first.")
    upkeep.delete_draft_notes(db, session)
    following.follow_deletion(db, session)
    client_id = session.client_id
    for row in (*_risk_items(db, session), session):
        db.delete(row)
        db.flush()
    upkeep.withdraw_session(db, client_id, session_id)


def _risk_items(db: Db, session: Session) -> Sequence[RiskItem]:
    return db.exec(select(RiskItem).where(col(RiskItem.session_id) == session.id)).all()
