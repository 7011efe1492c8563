"""Erases a client, or the text of their sessions."""

from dataclasses import replace
from pathlib import Path

from sqlmodel import col, select

from core.chart import recordings
from core.chart.memory_units import forget_units
from core.chart.sessions.record import transcript_of
from core.domain.document import with_entries
from core.vault import audit, copies, erased, schema
from core.vault.audit import Action
from core.vault.database import Db, fetch
from core.vault.tables import Client, Decision, Document, Measure, Review, Session
from core.vault.vault import Vault
from core.workflows.session_removal import forget_working_copies


def drop_session_text(db: Db, client_id: str) -> None:
    """Removes the text and sound of every session. Documents, findings and their quotes stay."""
    recordings.discard(db, client_id=client_id)
    for session in db.exec(select(Session).where(Session.client_id == client_id)).all():
        forget_working_copies(db, session)
        transcript = transcript_of(db, session.id)
        session.text_dropped = session.text_dropped or bool(transcript.turns)
        transcript.turns, transcript.skills, transcript.bridge = (), {}, {}
        transcript.sentences = ()
        forget_units(db, session.id)
        for decision in db.exec(select(Decision).where(Decision.session_id == session.id)).all():
            decision.outlived_text = True
        for review in db.exec(select(Review).where(Review.session_id == session.id)).all():
            db.delete(review)
    unsigned = select(Document).where(col(Document.signature).is_(None))
    for draft in db.exec(unsigned.where(Document.client_id == client_id)).all():
        draft.content = with_entries(draft.content, lambda entry: replace(entry, cites=()))
    audit.log(db, Action.ERASE, "session text", client_id)


def erase_client(vault: Vault, client_id: str) -> list[Path]:
    """Erases a client from the vault and from every copy that the app manages.

    Returns the other files that may still hold the record.
    """
    saved_by_the_user = vault.run(_erase, client_id)
    return sorted({*saved_by_the_user, *vault.keep_copies_up()})


def ids_of(db: Db, client_id: str) -> set[str]:
    """The ids of the client, and of the rows that text is typed into."""
    own = (select(table.id).where(table.client_id == client_id) for table in (Session, Document))
    return {client_id, *(row_id for query in own for row_id in db.exec(query))}


def _erase(db: Db, client_id: str) -> set[Path]:
    saved_by_the_user = copies.holding(db, client_id)
    sessions = db.exec(select(Session.id).where(Session.client_id == client_id)).all()
    scores = db.exec(select(Measure.id).where(Measure.client_id == client_id)).all()
    misfiled = select(Document).where(
        col(Document.session_id).in_(sessions), Document.client_id != client_id
    )
    recordings.discard(db, client_id=client_id)
    with schema.unguarded(db.connection()):
        for row in (*db.exec(misfiled), fetch(db, Client, client_id)):
            db.delete(row)
        db.flush()
    erased.note(db, [client_id, *sessions, *scores])
    audit.log(db, Action.ERASE, "client", client_id)
    return saved_by_the_user
