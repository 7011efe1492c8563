"""Reads and changes the clinician's settings, which are kept inside the vault."""

from collections.abc import Iterable

from pydantic import TypeAdapter
from sqlmodel import col, delete, insert, select

from core.domain import stored
from core.domain.settings import Settings
from core.vault.database import Db
from core.vault.tables import Setting

_KEY = "settings"
_STORED: TypeAdapter[Settings] = TypeAdapter(stored.Settings)


def load(db: Db) -> Settings:
    row = db.get(Setting, _KEY)
    return _STORED.validate_json(row.value) if row else Settings()


def change(db: Db, /, **changes: object) -> Settings:
    changed = Settings.model_validate(dict(load(db)) | changes)
    db.merge(Setting(key=_KEY, value=_STORED.dump_json(changed).decode()))
    return changed


def set_one(db: Db, name: str, value: object) -> None:
    change(db, **{name: value})


def notes(db: Db, topic: str) -> dict[str, str]:
    """What the app has noted for itself on a topic, by name."""
    rows = db.exec(select(Setting).where(col(Setting.key).startswith(f"{topic}/")))
    return {row.key.removeprefix(f"{topic}/"): row.value for row in rows}


def note(db: Db, topic: str, name: str, value: str) -> None:
    # A plain statement, since the app's own notes are no change to log or to back up.
    db.exec(insert(Setting).prefix_with("OR REPLACE").values(key=f"{topic}/{name}", value=value))


def forget(db: Db, topic: str, names: Iterable[str]) -> None:
    db.exec(delete(Setting).where(col(Setting.key).in_([f"{topic}/{name}" for name in names])))
