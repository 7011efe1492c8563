"""Archiving and retention reviews. Nothing here happens by itself."""

from datetime import date

from dateutil.relativedelta import relativedelta
from sqlmodel import col, func, select

from core.chart.diary.bookings import cancel_ahead
from core.domain.errors import Refusal
from core.domain.vocabulary import RiskState
from core.vault import settings
from core.vault.database import Db, fetch
from core.vault.tables import Client, RiskItem, Session

_ADULTHOOD = relativedelta(years=18)


def set_archived(db: Db, client_id: str, archived: bool) -> None:
    still_open = select(RiskItem).where(
        RiskItem.client_id == client_id, RiskItem.state == RiskState.OPEN
    )
    if archived and db.exec(still_open).first():
        raise Refusal("This client has an open risk item; close it with a note before archiving.")
    if archived:
        cancel_ahead(db, client_id)
    fetch(db, Client, client_id).archived_on = date.today() if archived else None


def due_for_review(db: Db, today: date) -> dict[str, str]:
    """The names, by id, of the clients whose records are due for a retention review.

    The retention period runs from the last session, and for a child from turning 18.
    """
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
