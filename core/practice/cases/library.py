"""The case library: the shipped cases, with a supervisor's changes and additions laid over them."""

from dataclasses import dataclass

from sqlmodel import select

from core.domain.case import Case
from core.domain.errors import Refusal
from core.domain.ids import new_id
from core.practice.cases.case_files import consistent, shipped_cases
from core.practice.cases.drafter import TO_WRITE
from core.vault.database import Db, fetch
from core.vault.tables import OwnCase


@dataclass(frozen=True)
class Listed:
    case: Case
    shipped: bool
    edited: bool = False
    # A model's draft cannot be practised until someone has read it and saved it.
    reviewed: bool = True


def case_library(db: Db) -> dict[str, Listed]:
    listed = {key: Listed(case, shipped=True) for key, case in shipped_cases().items()}
    for row in db.exec(select(OwnCase).order_by(OwnCase.id)):
        listed[row.id] = Listed(row.case, row.id in listed, edited=True, reviewed=row.reviewed)
    return listed


def save_case(db: Db, case: Case, case_id: str | None = None) -> str:
    if unwritten := case.model_dump_json().count(TO_WRITE):
        raise Refusal(f"Fill in what is still marked “{TO_WRITE}”; there are {unwritten} to go.")
    return db.merge(OwnCase(id=case_id or new_id(), case=consistent(case), reviewed=True)).id


def add_shared_case(db: Db, case: Case) -> str:
    same = (key for key, listed in case_library(db).items() if listed.case == case)
    return next(same, None) or save_case(db, case)


def add_draft(db: Db, case: Case) -> str:
    return db.merge(OwnCase(case=case, reviewed=False)).id


def remove_case(db: Db, case_id: str) -> None:
    """Deletes an added case, or puts an edited shipped case back to how it was.

    Attempts keep the case that they were made with.
    """
    db.delete(fetch(db, OwnCase, case_id))
