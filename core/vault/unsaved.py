"""What was typed into a form that has not been saved, kept so that a crash or a lock loses none.

A form's key holds the id of whatever it is about.
"""

from collections.abc import Iterable

from sqlmodel import col, delete

from core.vault.database import Db, fetch
from core.vault.tables import Client, UnsavedForm


def keep(db: Db, key: str, client_id: str | None, values: dict[str, str]) -> None:
    if not values:
        discard(db, key)
        return
    if client_id:
        fetch(db, Client, client_id)
    db.merge(UnsavedForm(key=key, client_id=client_id, values=values))


def recall(db: Db, key: str) -> dict[str, str]:
    row = db.get(UnsavedForm, key)
    return row.values if row else {}


def discard(db: Db, key: str) -> None:
    if row := db.get(UnsavedForm, key):
        db.delete(row)


def discard_about(db: Db, ids: Iterable[str]) -> None:
    for each in ids:
        db.exec(delete(UnsavedForm).where(col(UnsavedForm.key).contains(each)))
