"""One client's distortion memory: targets by priority, and what has helped."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import select

from core.brief.efficacy import FADED, TrackRecord, technique_map
from core.brief.priority import Priority, priorities
from core.chart.findings.review import FindingView, findings_of
from core.chart.measures.trends import Trend, trends_of
from core.chart.sessions.record import SessionSummary, sessions_of
from core.chart.techniques import TechniqueView, UseView, technique_list, uses_of
from core.domain.vocabulary import DISTORTIONS, RESTRUCTURING, Mark, Status
from core.vault import settings
from core.vault.database import Db
from core.vault.tables import TargetMark


@dataclass(frozen=True)
class Target:
    """One type of distortion that the client has shown, with its priority and what to try next.

    `severities` has an entry for each counted session; None where the type did not occur. It
    `has_faded` if the work on it has brought the belief low, and it has not occurred since.
    """

    type: str
    priority: Priority
    mark: Mark | None
    severities: tuple[int | None, ...]
    occurrences: tuple[FindingView, ...]
    technique: TechniqueView | None
    why: str
    has_faded: bool

    @property
    def name(self) -> str:
        return DISTORTIONS[self.type].name

    @property
    def seen(self) -> list[int]:
        return [severity for severity in self.severities if severity]


@dataclass(frozen=True)
class Patterns:
    """A client's targets, techniques' track records and trends in scores.

    Only attended, reviewed sessions are counted. Pinned targets come first, resolved last.
    """

    counted: list[SessionSummary]
    targets: list[Target]
    techniques: list[TrackRecord]
    trends: list[Trend]

    @property
    def active(self) -> list[Target]:
        return [target for target in self.targets if target.mark is not Mark.RESOLVED]


def patterns_of(db: Db, client_id: str) -> Patterns:
    counted = [s for s in sessions_of(db, client_id) if s.reviewed and s.number]
    highest: dict[str, dict[str, int]] = {session.id: {} for session in counted}
    occurrences: dict[str, list[FindingView]] = {}
    for finding in findings_of(db, client_id):
        if finding.status is Status.CONFIRMED and finding.session_id in highest:
            in_session = highest[finding.session_id]
            in_session[finding.type] = max(finding.severity, in_session.get(finding.type, 0))
            occurrences.setdefault(finding.type, []).append(finding)
    marks = {
        m.type: m for m in db.exec(select(TargetMark).where(TargetMark.client_id == client_id))
    }
    uses = uses_of(db, client_id)
    records, listed = technique_map(uses), technique_list(db)
    scored = priorities(list(highest.values()), settings.load(db).priority_weights)
    targets = [
        Target(
            kind,
            priority,
            _standing_mark(marks.get(kind), occurrences[kind][-1]),
            tuple(in_session.get(kind) for in_session in highest.values()),
            tuple(occurrences[kind]),
            *next_technique(kind, records, listed),
            _has_faded(occurrences[kind][-1], uses),
        )
        for kind, priority in scored.items()
    ]
    targets.sort(key=lambda t: (t.mark is Mark.RESOLVED, t.mark is None, -t.priority.score))
    return Patterns(counted, targets, records, trends_of(db, [client_id])[client_id])


def mark_target(db: Db, client_id: str, kind: str, mark: Mark | None) -> None:
    own = select(TargetMark).where(TargetMark.client_id == client_id, TargetMark.type == kind)
    for earlier in db.exec(own).all():
        db.delete(earlier)
    if mark:
        db.add(TargetMark(client_id=client_id, type=kind, mark=mark, day=date.today()))


def _standing_mark(mark: TargetMark | None, latest: FindingView) -> Mark | None:
    """The clinician's mark on a target, unless it was resolved and has since occurred again."""
    if mark is None:
        return None
    recurred = (latest.day, latest.id) > (mark.day, mark.id)
    return None if mark.mark is Mark.RESOLVED and recurred else mark.mark


def _has_faded(latest: FindingView, uses: Sequence[UseView]) -> bool:
    since = (view for view in uses if view.status is Status.CONFIRMED and view.day >= latest.day)
    ratings = (view.use.belief_after for view in since if view.use.target == latest.type)
    given = [rating for rating in ratings if rating is not None]
    return bool(given) and given[-1] <= FADED


def next_technique(
    kind: str, records: list[TrackRecord], listed: dict[str, TechniqueView]
) -> tuple[TechniqueView | None, str]:
    """What to try next on a type, and why. One that has not helped is never offered silently."""
    records = [record for record in records if not record.technique.retired]
    tried = {record.technique.key: record for record in records}
    starters = [key for key in DISTORTIONS[kind].techniques if not listed[key].retired]
    # Restructuring names the whole of the work, so a part of it that helped says more.
    kept = sorted(
        (record for record in records if record.is_worth_keeping),
        key=lambda record: record.technique.key == RESTRUCTURING,
    )
    for record in kept:
        if kind in record.helped_with:
            return record.technique, record.summary
    for key in starters:
        if key not in tried:
            return listed[key], "not tried yet"
        if not tried[key].has_not_helped:
            return listed[key], tried[key].summary
    if best := next(iter(kept), None):
        return best.technique, f"{best.summary} with other targets"
    return None, "the usual techniques have not helped so far"
