"""The draft of a case that is still being written, kept so that it can go on after a stop."""

import json
from dataclasses import asdict

from core.domain.case import Case
from core.practice.cases.generation import Outline
from core.practice.cases.library import add_draft
from core.vault import unsaved
from core.vault.database import Db

_KEY, _OUTLINE = "practice/drafting", "outline"


def keep(db: Db, outline: Outline, done: dict[str, str]) -> None:
    unsaved.keep(db, _KEY, None, done | {_OUTLINE: json.dumps(asdict(outline))})


def recall(db: Db) -> tuple[Outline, dict[str, str]] | None:
    done = dict(unsaved.recall(db, _KEY))
    return (Outline(**json.loads(done.pop(_OUTLINE))), done) if done else None


def discard(db: Db) -> None:
    unsaved.discard(db, _KEY)


def finish(db: Db, case: Case) -> str:
    discard(db)
    return add_draft(db, case)
