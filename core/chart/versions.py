"""The version of a document that counts: the newest that has not been retracted."""

from sqlmodel import col, select

from core.domain.document import Kind
from core.vault.database import Db
from core.vault.tables import STANDS, Document


def newest(db: Db, client_id: str, kind: Kind, occasion: str | None = None) -> Document | None:
    own = select(Document).where(Document.client_id == client_id, Document.kind == kind, STANDS)
    own = own.where(Document.occasion == occasion) if occasion else own
    return db.exec(own.order_by(col(Document.id).desc()).limit(1)).first()


def note_of(db: Db, client_id: str, session_id: str) -> Document | None:
    own = select(Document).where(Document.session_id == session_id, Document.client_id == client_id)
    return db.exec(own.where(STANDS)).first()
