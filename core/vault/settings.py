"""The clinician's settings, which are kept inside the vault."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from core.documents.content import Template
from core.rating.rubrics import Rubric
from core.vault.database import Db
from core.vault.tables import Setting

_KEY = "settings"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    clinician_name: str = ""
    clinician_role: str = ""
    practice_name: str = ""
    practice_details: str = ""
    paper: Literal["A4", "Letter"] = "A4"
    theme: Literal["system", "light", "dark"] = "system"
    # Recency, frequency and severity, in proportion.
    priority_weights: tuple[int, int, int] = (1, 1, 1)
    crisis_contacts: str = ""
    lock_after_minutes: int = 10
    backup_folder: str = ""
    retention_years: int = 7
    note_templates: tuple[Template, ...] = ()
    default_note_template: str = "SOAP"
    rubrics: dict[str, Rubric] = {}
    # Sessions of the sample caseload that are to be reviewed once the models have read them.
    samples_to_confirm: tuple[str, ...] = ()


def load(db: Db) -> Settings:
    row = db.get(Setting, _KEY)
    return Settings.model_validate_json(row.value) if row else Settings()


def change(db: Db, /, **changes: object) -> Settings:
    changed = Settings.model_validate(dict(load(db)) | changes)
    db.merge(Setting(key=_KEY, value=changed.model_dump_json()))
    return changed
