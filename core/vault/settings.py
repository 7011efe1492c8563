"""Reads and changes the clinician's settings, which are kept inside the vault."""

from core.domain.settings import Settings
from core.vault.database import Db
from core.vault.tables import Setting

_KEY = "settings"


def load(db: Db) -> Settings:
    row = db.get(Setting, _KEY)
    return Settings.model_validate_json(row.value) if row else Settings()


def change(db: Db, /, **changes: object) -> Settings:
    changed = Settings.model_validate(dict(load(db)) | changes)
    db.merge(Setting(key=_KEY, value=changed.model_dump_json()))
    return changed
