"""The clinician's decisions about findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.chart.sessions.record import quote_from
from core.domain.errors import Refusal
from core.domain.turns import Quote, Span
from core.domain.vocabulary import DISTORTIONS, SEVERITY_ANCHORS, Role, Status
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Finding, Session


@dataclass(frozen=True)
class FindingView:
    """A distortion that was found in a session, with its quote and status.

    An outdated finding quotes words that a correction has since changed.
    """

    id: str
    session_id: str
    day: date
    type: str
    severity: int
    status: Status
    quote: Quote
    confidence: float | None
    others: tuple[str, ...]
    thought: str
    outdated: bool

    @property
    def name(self) -> str:
        return DISTORTIONS[self.type].name


def findings_of(db: Db, client_id: str, session_id: str | None = None) -> list[FindingView]:
    """The client's findings, or one session's, oldest first and in the order said."""
    query = select(Finding, Session).join(Session).where(Session.client_id == client_id)
    rows = db.exec(query.where(Session.id == session_id) if session_id else query)
    views = [
        value_of(FindingView, row, day=session.day, outdated=row.quote.revision < session.revision)
        for row, session in rows
    ]
    return sorted(views, key=lambda f: (f.day, f.session_id, f.quote.span.turn, f.quote.span.start))


def grouped(findings: Sequence[FindingView]) -> list[list[FindingView]]:
    """The findings, with repeats of one thought grouped so that one decision covers them."""
    groups: dict[tuple[object, ...], list[FindingView]] = {}
    for finding in findings:
        key = (finding.thought, finding.type, finding.status, finding.outdated)
        groups.setdefault(key, []).append(finding)
    return list(groups.values())


def decide(
    db: Db,
    finding_ids: Sequence[str],
    status: Status,
    *,
    retype: str | None = None,
    severity: int | None = None,
) -> None:
    for finding_id in finding_ids:
        finding = fetch(db, Finding, finding_id)
        session = fetch(db, Session, finding.session_id)
        if status is Status.CONFIRMED and finding.quote.revision < session.revision:
            raise Refusal("These words are no longer in the text; select the new ones instead.")
        if retype and retype != finding.type:
            # The type that it had takes the other's place, so that the same key undoes this.
            finding.others = tuple(finding.type if t == retype else t for t in finding.others)
        finding.type, finding.severity = retype or finding.type, severity or finding.severity
        require_known(finding.type, finding.severity)
        finding.status, finding.was_confirmed = status, False
        _settle(db, session)


def add_finding(db: Db, session_id: str, span: Span, kind: str, severity: int) -> None:
    require_known(kind, severity)
    quote = quote_from(db, session_id, span)
    if quote.role not in (Role.CLIENT, Role.RECAP):
        raise Refusal("A finding must quote the client or your recap, not another speaker.")
    for twin in db.exec(select(Finding).where(Finding.session_id == session_id)).all():
        if twin.type == kind and twin.quote.span.overlaps(span):
            db.delete(twin)
    db.add(
        Finding(
            session_id=session_id,
            type=kind,
            severity=severity,
            status=Status.CONFIRMED,
            quote=quote,
        )
    )
    _settle(db, fetch(db, Session, session_id))


def finish_review(db: Db, session_id: str) -> None:
    """Dismisses whatever is still only suggested."""
    for finding in _suggested(db, session_id):
        finding.status = Status.DISMISSED
    fetch(db, Session, session_id).reviewed = True


def _settle(db: Db, session: Session) -> None:
    """Marks the session as reviewed once none of its findings waits for a decision."""
    session.reviewed = session.reviewed or not _suggested(db, session.id)


def _suggested(db: Db, session_id: str) -> Sequence[Finding]:
    own = col(Finding.session_id) == session_id
    return db.exec(select(Finding).where(own, Finding.status == Status.SUGGESTED)).all()


def require_known(kind: str, severity: int) -> None:
    if kind not in DISTORTIONS or severity not in SEVERITY_ANCHORS:
        raise Refusal("Choose a type from the list, and a severity from 1 to 5.")
