"""Corrects a session, and carries what was drawn from it over to the new text."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from core.chart.facts import following
from core.chart.memory_units import forget_units
from core.chart.sessions.record import fingerprint, require_sound, set_kind, transcript_of
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage, Status
from core.vault.database import Db, fetch
from core.vault.tables import Client, Document, Finding, RiskItem, Session, TechniqueUse


def correct_session(
    db: Db, session_id: str, day: date, turns: Sequence[Turn], *, kind: str | None = None
) -> None:
    """Changes a session's date and text, and brings what was drawn from them into line.

    `kind` is a key of ENTRY_KINDS, if that is to change.
    """
    session, transcript = fetch(db, Session, session_id), transcript_of(db, session_id)
    if kind is not None:
        set_kind(session, kind)
    require_sound(
        fetch(db, Client, session.client_id), day, turns, session.missed or session.text_dropped
    )
    session.day = day
    following.follow_date(db, session)
    for item in risk_rows(db, session):
        item.day = day
    drafts = select(Document).where(col(Document.signature).is_(None))
    for note in db.exec(drafts.where(Document.session_id == session_id)).all():
        note.day = day
    if tuple(turns) == transcript.turns:
        return
    transcript.turns, transcript.skills, transcript.bridge = tuple(turns), {}, {}
    transcript.sentences, session.unsorted = (), False
    session.revision += 1
    session.fingerprint, session.text_dropped = fingerprint(turns), False
    session.coverage = Coverage.UNREAD if turns else Coverage.WHOLE
    session.risk_question = None
    forget_units(db, session_id)
    _carry_evidence_over(db, session, turns)
    following.follow_text(db, session, only_scores=True)


def _carry_evidence_over(db: Db, session: Session, turns: Sequence[Turn]) -> None:
    for finding in db.exec(select(Finding).where(Finding.session_id == session.id)).all():
        again = finding.quote.found_again(turns, session.revision)
        if again:
            finding.quote = again
        elif finding.status is Status.CONFIRMED or finding.was_confirmed:
            finding.status, finding.was_confirmed = Status.SUGGESTED, True
        else:
            db.delete(finding)
    for use in db.exec(select(TechniqueUse).where(TechniqueUse.session_id == session.id)).all():
        use.quote = use.quote and use.quote.found_again(turns, session.revision)
        if use.quote is None and use.status is not Status.CONFIRMED:
            db.delete(use)
    # A risk item stays open even if its words have gone: only the clinician closes one.
    for item in risk_rows(db, session):
        item.quotes = tuple(q.found_again(turns, session.revision) or q for q in item.quotes)


def risk_rows(db: Db, session: Session) -> Sequence[RiskItem]:
    return db.exec(select(RiskItem).where(col(RiskItem.session_id) == session.id)).all()
