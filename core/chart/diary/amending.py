"""Changes to one booking. Under a legal hold, what was booked stays in the record as cancelled."""

from core.domain.vocabulary import BookingState
from core.vault.database import Db, fetch
from core.vault.tables import Booking, Client


def amend(db: Db, booking: Booking, **changes: object) -> Booking:
    """Gives the booking these values, and returns it or the one that has taken its place."""
    differs = any(getattr(booking, name) != value for name, value in changes.items())
    if booking in db and differs and _is_held(db, booking):
        successor = Booking(**booking.model_dump(exclude={"id"}))
        booking.state, booking = BookingState.CANCELLED, successor
    booking.sqlmodel_update(changes)
    db.add(booking)
    return booking


def take_back(db: Db, booking: Booking) -> None:
    """Removes a booking that should never have been made."""
    if _is_held(db, booking):
        booking.state = BookingState.CANCELLED
    else:
        db.delete(booking)


def _is_held(db: Db, booking: Booking) -> bool:
    return fetch(db, Client, booking.client_id).legal_hold
