"""Rubrics: those in assets/rubrics, and a supervisor's changes to them."""

from typing import Any

from pydantic import ValidationError

import assets
from core.domain.errors import Refusal
from core.domain.rubric import Rubric
from core.vault import settings
from core.vault.database import Db

SHIPPED = {
    key: Rubric(**assets.toml("rubrics", f"{key}.toml"))
    for key in ("general", "cbt", "sfbt", "mbct")
}


def rubrics(db: Db) -> dict[str, Rubric]:
    return SHIPPED | settings.load(db).rubrics


def save_rubric(db: Db, key: str, fields: dict[str, Any]) -> None:
    try:
        rubric = Rubric(**fields)
    except ValidationError as error:
        raise Refusal.of_field("rubric", error) from None
    if len({item.name for item in rubric.items}) < len(rubric.items):
        raise Refusal("Give each item a name that no other has.")
    for item in rubric.items:
        if not item.signs and item.measure in ("count", "share", "absence"):
            raise Refusal(f"Tick at least one sign for “{item.name}”.")
    settings.change(db, rubrics=settings.load(db).rubrics | {key: rubric})


def restore_rubric(db: Db, key: str) -> None:
    settings.change(db, rubrics={k: v for k, v in settings.load(db).rubrics.items() if k != key})
