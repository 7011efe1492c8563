"""What has been erased, by id, so that no copy of the vault can bring it back."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, column, delete, table, update
from sqlmodel import col, select

from core.domain.document import Content, Entry, with_entries
from core.vault import safe_files, schema
from core.vault.database import Db
from core.vault.location import Location
from core.vault.tables import Document, Erased, UnsavedForm

# Sessions and scores go by their own ids too, since an older copy may hold them under another.
_HOLDERS = (
    ("document", "session_id"),
    ("riskitem", "session_id"),
    ("measure", "id"),
    ("session", "id"),
    ("client", "id"),
)


def ids_in(db: Db) -> list[str]:
    return list(db.exec(select(Erased.id).order_by(Erased.id)))


def note(db: Db, ids: Collection[str]) -> None:
    db.add_all(Erased(id=each) for each in {*ids} - {*ids_in(db)})


def pardon(db: Db, ids: Collection[str]) -> None:
    """Forgets that these were erased, since the user has brought them back on purpose."""
    db.exec(delete(Erased).where(col(Erased.id).in_(ids)))


def purge(connection: Connection, ids: Collection[str]) -> bool:
    """Deletes what has these ids from a copy of the vault, whatever its format.

    Returns whether the copy held any of it.
    """
    before, gone = _changes(connection), {*ids}
    with schema.unguarded(connection):
        for name, key in _HOLDERS:
            connection.execute(delete(table(name)).where(column(key).in_(ids)))
    for form in connection.scalars(select(UnsavedForm.key)).all():
        if gone & {*form.split("/")}:
            connection.execute(delete(UnsavedForm).where(col(UnsavedForm.key) == form))
    drafts = select(col(Document.id), col(Document.content)).where(
        col(Document.signature).is_(None)
    )
    for draft, content in connection.execute(drafts).all():
        if (kept := _without_quotes_from(content, gone)) != content:
            connection.execute(
                update(Document).where(col(Document.id) == draft).values(content=kept)
            )
    return _changes(connection) > before


def _without_quotes_from(content: Content, sessions: set[str]) -> Content:
    def is_from_them(entry: Entry | None) -> bool:
        return bool(entry and entry.source and entry.source.session_id in sessions)

    def kept(entry: Entry) -> Entry | None:
        entry = replace(entry, supersedes=None) if is_from_them(entry.supersedes) else entry
        return None if is_from_them(entry) else entry

    return with_entries(content, kept)


def _changes(connection: Connection) -> int:
    return int(connection.exec_driver_sql("SELECT total_changes()").scalar_one())


def listed_at(location: Location) -> list[str]:
    """The ids as they are kept beside the vault, where they can be read even if it is damaged."""
    return location.erased.read_text("ascii", "ignore").split() if location.erased.exists() else []


def list_at(location: Location, ids: list[str]) -> None:
    if ids != listed_at(location):
        safe_files.write_whole(location.erased, "\n".join(ids).encode())
