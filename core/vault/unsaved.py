"""What was typed into a form that has not been saved, kept so that a crash or a lock loses none."""

from core.vault.database import Db
from core.vault.tables import UnsavedForm


def keep(db: Db, key: str, client_id: str | None, values: dict[str, str]) -> None:
    db.merge(UnsavedForm(key=key, client_id=client_id, values=values))


def recall(db: Db, key: str) -> dict[str, str]:
    row = db.get(UnsavedForm, key)
    return row.values if row else {}


def discard(db: Db, key: str) -> None:
    if row := db.get(UnsavedForm, key):
        db.delete(row)
