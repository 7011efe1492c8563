"""Archiving, legal hold, retention reviews and erasure. Nothing here happens by itself."""

from datetime import date
from pathlib import Path

from dateutil.relativedelta import relativedelta
from sqlmodel import col, func, select

from core.domain.errors import Refusal
from core.domain.vocabulary import RiskState
from core.memory.units import forget_units
from core.sessions.record import transcript_of
from core.vault import audit, copies, settings
from core.vault.audit import Action
from core.vault.database import Db, fetch
from core.vault.location import Location
from core.vault.tables import Client, Decision, Review, RiskItem, Session

_ADULTHOOD = relativedelta(years=18)


def set_archived(db: Db, client_id: str, archived: bool) -> None:
    still_open = select(RiskItem).where(
        RiskItem.client_id == client_id, RiskItem.state == RiskState.OPEN
    )
    if archived and db.exec(still_open).first():
        raise Refusal("This client has an open risk item; close it with a note before archiving.")
    fetch(db, Client, client_id).archived_on = date.today() if archived else None


def set_legal_hold(db: Db, client_id: str, held: bool) -> None:
    fetch(db, Client, client_id).legal_hold = held


def require_no_hold(db: Db, client_id: str) -> None:
    if fetch(db, Client, client_id).legal_hold:
        raise Refusal("This client's record is on legal hold, so nothing in it can be removed.")


def due_for_review(db: Db, today: date) -> dict[str, str]:
    """Names by id. The period runs from the last session, and for a child from turning 18."""
    period = relativedelta(years=settings.load(db).retention_years)
    seen_since = select(Session.id).where(
        Session.client_id == Client.id, Session.day > today - period
    )
    rows = db.exec(
        select(Client, func.max(Session.day))
        .outerjoin(Session)
        .where(
            ~col(Client.legal_hold), ~col(Client.simulated), ~seen_since.correlate(Client).exists()
        )
        .group_by(col(Client.id))
    )
    due = {}
    for client, last_seen in rows:
        start = max(
            last_seen or client.added_at.date(), (client.birth_date or date.min) + _ADULTHOOD
        )
        put_off = (client.retention_reviewed_on or date.min) + relativedelta(years=1)
        if today >= max(start + period, put_off):
            due[client.id] = client.name
    return due


def keep_for_another_year(db: Db, client_id: str) -> None:
    fetch(db, Client, client_id).retention_reviewed_on = date.today()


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
    """Returns the backups and exported files that still hold the record."""
    require_no_hold(db, client_id)
    elsewhere = copies.holding(db, location, client_id)
    db.delete(fetch(db, Client, client_id))
    audit.log(db, Action.ERASE, "client", client_id)
    return elsewhere
