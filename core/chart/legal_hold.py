"""Legal hold, under which nothing can be removed from a client's record."""

from core.domain.errors import Refusal
from core.vault.database import Db, fetch
from core.vault.tables import Client


def set_legal_hold(db: Db, client_id: str, held: bool) -> None:
    fetch(db, Client, client_id).legal_hold = held


def require_no_hold(db: Db, client_id: str) -> None:
    if fetch(db, Client, client_id).legal_hold:
        raise Refusal("This client's record is on legal hold, so nothing in it can be removed.")
