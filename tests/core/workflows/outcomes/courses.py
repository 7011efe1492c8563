"""Short ways to give a client a course of scores, appointments and an ending."""

from core.chart.measures.trends import add_sitting
from core.domain.instruments import from_total
from core.domain.vocabulary import BookingState
from core.vault.tables import Booking, Client
from tests.support.records import days_ago


def add_scores(db, client_id, totals, key="phq9", ago=0):
    """A week apart, with the last one `ago` days ago."""
    for weeks, total in zip(range(len(totals) - 1, -1, -1), totals, strict=True):
        add_sitting(db, client_id, from_total(key, days_ago(ago + 7 * weeks), total))


def add_booking(db, client_id, ago, state=BookingState.CANCELLED, **fields):
    db.add(Booking(client_id=client_id, day=days_ago(ago), state=state, **fields))


def set_fields(db, client_id, **fields):
    db.get(Client, client_id).sqlmodel_update(fields)
