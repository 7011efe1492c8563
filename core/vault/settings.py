"""Reads and changes the clinician's settings, which are kept inside the vault."""

from pydantic import TypeAdapter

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
