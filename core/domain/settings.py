"""The clinician's settings."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from core.domain.document import Template
from core.domain.rubric import Rubric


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
    sound_kept: Literal["until_signed", "until_deleted"] = "until_signed"
    backup_folder: str = ""
    retention_years: int = 7
    note_templates: tuple[Template, ...] = ()
    default_note_template: str = "SOAP"
    rubrics: dict[str, Rubric] = {}
    # Sessions of the sample caseload that are to be reviewed once the models have read them.
    samples_to_confirm: tuple[str, ...] = ()
