"""Risk as a document gives it: what was said or written, and never how the app came by it."""

from collections.abc import Iterator

from core.chart.risks.items import RiskView, risk_items, screening_gaps
from core.documents import material
from core.documents.material import from_record, source_of
from core.documents.scope import Scope
from core.domain.dates import long_date
from core.domain.document import Entry
from core.domain.recap import Place
from core.domain.vocabulary import NOT_SCREENED, Coverage, RiskState, Role, Status
from core.text.english.trim import as_sentence


def risk(scope: Scope) -> Iterator[Entry]:
    for item in reversed(risk_items(scope.db, scope.client_id)):
        if _belongs(item, scope):
            yield from _item(item, scope)
    asked = [s for s in scope.sessions if s.risk_question and s.asked_about_risk]
    if asked and (words := asked[-1].risk_question) and words.role is not Role.RECAP:
        source = source_of(words, asked[-1].id, asked[-1].day)
        yield from_record(material.asked_line(words), "asked", words.text, source=source)
    if any(session.coverage is not Coverage.WHOLE for session in scope.sessions):
        yield from _unscreened(scope)


def _belongs(item: RiskView, scope: Scope) -> bool:
    if item.state is RiskState.CHECK:
        return False
    if scope.session_id is None:
        return item.state is not RiskState.CLOSED
    same_day = item.session_id is None and any(
        s.day == item.day and s.number for s in scope.sessions
    )
    return (item.session_id == scope.session_id or same_day) and not item.is_false_alarm


def _item(item: RiskView, scope: Scope) -> Iterator[Entry]:
    if item.note:
        past = ", past" if item.past else ""
        dated = "" if scope.session_id else f" ({long_date(item.day)})"
        yield from_record(f"{item.name}{past}{dated}: {as_sentence(item.note)}", item.id)
    session = next((s for s in scope.sessions if s.id == item.session_id), None)
    for quote in item.quotes:
        is_confirmed = item.status is Status.CONFIRMED
        # A note has all of its recap already, and the clinician's own words need no label.
        if quote.role is Role.RECAP and (scope.session_id or not is_confirmed):
            continue
        labelled = is_confirmed and quote.role is not Role.RECAP
        text = (
            material.risk_line(item.kind, quote, past=item.past)
            if labelled
            else material.said(quote)
        )
        identity = (item.session_id, quote.text, quote.question)
        if session and quote.revision == session.revision:
            yield from_record(text, *identity, source=source_of(quote, session.id, session.day))
        elif item.state is RiskState.OPEN:
            yield from_record(f"{text} (From text since corrected.)", *identity)


def _unscreened(scope: Scope) -> Iterator[Entry]:
    """An entry saying that text was not screened for risk, unless a note's recap covers risk.

    Beside the clinician's own assessment of risk, it would read as if they had made none.
    """
    if scope.session_id is None:
        yield from_record(
            f"{screening_gaps(scope.db, [scope.client_id])[scope.client_id]}.", "unscreened"
        )
    elif not any(s.place is Place.RISK for written in scope.recaps for s in written.sentences):
        yield from_record(f"{NOT_SCREENED}.", "unscreened")
