"""Memory units in the vault."""

from collections.abc import Sequence

from sqlmodel import col, delete, select

from core.reading.statements import Statement
from core.vault.database import Db
from core.vault.tables import Session, Unit
from models.values import packed, unpacked

_COPIED = ("span", "role", "question", "gist", "sections", "topics", "keywords")


def store_units(db: Db, session_id: str, statements: Sequence[Statement]) -> None:
    forget_units(db, session_id)
    db.add_all(
        Unit(
            session_id=session_id,
            embedding=packed(statement.embedding),
            **{name: getattr(statement, name) for name in _COPIED},
        )
        for statement in statements
    )


def forget_units(db: Db, session_id: str) -> None:
    db.exec(delete(Unit).where(col(Unit.session_id) == session_id))


def statements_of(db: Db, client_id: str, session_id: str | None = None) -> list[Statement]:
    """The statements from a client's attended sessions, or from one of them, oldest first."""
    # Plain columns, since a long course has thousands and the ORM's rows are slow to make.
    own = (getattr(Unit, name) for name in (*_COPIED, "embedding", "session_id"))
    query = (
        select(*own, Session.day, Session.revision)  # type: ignore[call-overload]
        .select_from(Unit)
        .join(Session)
        .where(Session.client_id == client_id, ~col(Session.missed))
        .order_by(col(Session.day), Session.id, Unit.id)
    )
    rows = db.exec(query.where(Session.id == session_id) if session_id else query)
    return [Statement(**row._asdict() | {"embedding": unpacked(row.embedding)}) for row in rows]
