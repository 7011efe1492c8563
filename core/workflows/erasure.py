"""Erases a client, or the text of their sessions."""

from pathlib import Path

from sqlmodel import select

from core.chart.legal_hold import require_no_hold
from core.chart.memory_units import forget_units
from core.chart.sessions.record import transcript_of
from core.vault import audit, copies
from core.vault.audit import Action
from core.vault.database import Db, fetch
from core.vault.location import Location
from core.vault.tables import Client, Decision, Review, Session


def drop_session_text(db: Db, client_id: str) -> None:
    """Removes the raw text of every session. Documents, findings and their quotes stay."""
    require_no_hold(db, client_id)
    for session in db.exec(select(Session).where(Session.client_id == client_id)).all():
        transcript = transcript_of(db, session.id)
        session.text_dropped = session.text_dropped or bool(transcript.turns)
        transcript.turns, transcript.skills, transcript.bridge = (), {}, {}
        transcript.sentences = ()
        forget_units(db, session.id)
        for decision in db.exec(select(Decision).where(Decision.session_id == session.id)).all():
            decision.outlived_text = True
        for review in db.exec(select(Review).where(Review.session_id == session.id)).all():
            db.delete(review)
    audit.log(db, Action.ERASE, "session text", client_id)


def erase_client(db: Db, location: Location, client_id: str) -> list[Path]:
    """Erases a client, and returns the backups and exported files that still hold the record."""
    require_no_hold(db, client_id)
    elsewhere = copies.holding(db, location, client_id)
    db.delete(fetch(db, Client, client_id))
    audit.log(db, Action.ERASE, "client", client_id)
    return elsewhere
