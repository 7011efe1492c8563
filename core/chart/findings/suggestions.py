"""Which sessions wait to be read, and the storing of what the models found in one."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import col, select, true

from core.chart.facts.entering import decide_fact
from core.chart.facts.following import follow_text
from core.chart.memory_units import store_units
from core.chart.risks.flagging import store_flags, store_second_flags
from core.chart.sessions.record import still_as_read, transcript_of, turns_of
from core.domain.facts import Contact
from core.domain.ids import key_of, new_id
from core.domain.turns import Quote, Turn
from core.domain.vocabulary import MISSED, Coverage, Role, Status
from core.reading.analysis import Analysis
from core.reading.quotes import quote_of, risk_question
from core.reading.recaps.occasion import contact_in
from core.reading.risk.flags import RiskFlag
from core.vault.database import Db
from core.vault.tables import Client, Decision, Finding, Session, TechniqueUse


@dataclass(frozen=True)
class Job:
    session_id: str
    revision: int
    turns: tuple[Turn, ...]


def next_job(db: Db, besides: Sequence[str] = (), client_id: str | None = None) -> Job | None:
    """The newest unread session of a client who has agreed to suggestions."""
    is_unread = (col(Session.coverage) == Coverage.UNREAD) | col(Session.unsorted)
    return _newest(db, is_unread, besides, client_id)


def next_to_read_again(
    db: Db, besides: Sequence[str] = (), client_id: str | None = None
) -> Job | None:
    is_waiting = col(Session.awaits_second_reader) & (col(Session.coverage) != Coverage.UNREAD)
    return _newest(db, is_waiting, besides, client_id)


def _newest(
    db: Db, waits: ColumnElement[bool], besides: Sequence[str], client_id: str | None
) -> Job | None:
    session = db.exec(
        select(Session)
        .join(Client)
        .where(Client.suggestions, waits)
        .where(~col(Session.text_dropped), col(Session.id).not_in(besides))
        .where(Client.id == client_id if client_id else true())
        .order_by(col(Session.day).desc())
        .limit(1)
    ).first()
    return Job(session.id, session.revision, turns_of(db, session.id)) if session else None


def store_second_reading(db: Db, job: Job, flags: Sequence[RiskFlag]) -> None:
    if session := still_as_read(db, job.session_id, job.revision):
        store_second_flags(db, session, job.turns, flags)


def store_analysis(db: Db, job: Job, analysis: Analysis) -> None:
    if (session := still_as_read(db, job.session_id, job.revision)) is None:
        return
    transcript = transcript_of(db, session.id)
    transcript.sentences, session.unsorted = tuple(analysis.sentences), False
    store_units(db, session.id, analysis.statements)
    follow_text(db, session)
    # A session that was only waiting to be sorted has been screened, and perhaps reviewed, before.
    if session.coverage is not Coverage.UNREAD:
        return
    screening = analysis.screening
    session.coverage = screening.coverage
    session.risk_question = risk_question(job.turns, screening.risk_questions, job.revision)
    transcript.skills = screening.skills
    session.awaits_second_reader = screening.awaits_second_reader
    store_flags(db, session, job.turns, screening.risks)
    _store_findings(db, job, analysis)
    _store_techniques(db, job, analysis)
    _note_contact(db, session, analysis)


def _store_findings(db: Db, job: Job, analysis: Analysis) -> None:
    known = db.exec(select(Finding).where(Finding.session_id == job.session_id)).all()
    current = [finding for finding in known if finding.quote.revision == job.revision]
    thoughts = {number: new_id() for number in analysis.thoughts}
    for flag, number in zip(analysis.screening.distortions, analysis.thoughts, strict=True):
        if not any(finding.quote.span.overlaps(flag.span) for finding in current):
            role = job.turns[flag.span.turn].role or Role.CLIENT
            db.add(
                Finding(
                    session_id=job.session_id,
                    type=flag.type,
                    severity=flag.severity,
                    status=Status.SUGGESTED,
                    quote=Quote(flag.span, role, job.revision),
                    confidence=flag.confidence,
                    others=flag.others,
                    thought=thoughts[number],
                )
            )


def _store_techniques(db: Db, job: Job, analysis: Analysis) -> None:
    own = TechniqueUse.session_id == job.session_id
    known = set(db.exec(select(TechniqueUse.technique).where(own)))
    db.add_all(
        TechniqueUse(
            session_id=job.session_id,
            technique=flag.technique,
            status=Status.SUGGESTED,
            quote=quote_of(job.turns, flag.span, job.revision),
        )
        for flag in analysis.screening.techniques
        if flag.technique not in known
    )


def _note_contact(db: Db, session: Session, analysis: Analysis) -> None:
    """Confirms the entry as a contact if its recap says that it is one. One key undoes this.

    A call must not be counted as a session while it waits for review.
    """
    found = contact_in(analysis.sentences)
    if found is None or found.fact == Contact(MISSED) or session.missed or session.contact:
        return
    if session.note_waived:
        return  # It is an old note, whose kind the clinician saw as they moved it in.
    key = key_of(found.fact)
    if not db.exec(
        select(Decision).where(Decision.session_id == session.id, Decision.key == key)
    ).first():
        quote = Quote(found.span, Role.RECAP, session.revision)
        decide_fact(db, session.id, key, found.fact, quote, Status.CONFIRMED)
