"""The bridge from last time: a few key quotes from the last session, made short."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.chart.findings.review import findings_of
from core.chart.memory_units import statements_of
from core.chart.risks.items import risk_items
from core.chart.sessions.record import SessionSummary, sessions_of, still_as_read, transcript_of
from core.domain.turns import Quote, Span, Turn
from core.domain.vocabulary import Role, Status
from core.reading.statements import Statement
from core.tasks.writing import Scribe, Style
from core.text.english.risk_words import names_risk
from core.text.english.sentences import sentences
from core.text.english.trim import quoted, shorten, trim
from core.vault.database import Db, fetch
from core.vault.tables import Client

_BROUGHT = ("problem", "situation", "change", "onset")
_TOOK_AWAY = ("response", "encouragement", "coping")
_MAIN = "Main thought"
_SURE = 0.5
_LONGEST_WORDS = 32


@dataclass(frozen=True)
class BridgeLine:
    label: str
    text: str
    quote: Quote
    by_model: bool


@dataclass(frozen=True)
class BridgeJob:
    session_id: str
    revision: int
    quotes: list[str]


def bridge_from(db: Db, session: SessionSummary) -> list[BridgeLine]:
    worded = transcript_of(db, session.id).bridge
    lines = []
    for label, quote in _key_quotes(db, session):
        text, written = shorten(trim(quote.text), _LONGEST_WORDS), worded.get(quote.text)
        written = written if written and _may_be_reworded(db, session, label, quote) else None
        shown = written or (quoted(text) if quote.role is Role.CLIENT else text)
        lines.append(BridgeLine(label, shown, quote, by_model=bool(written)))
    return lines


def bridge_job(db: Db, client_id: str) -> BridgeJob | None:
    """The last session's key quotes that the wording model has not seen yet."""
    attended = [session for session in sessions_of(db, client_id) if session.number]
    if not attended or not fetch(db, Client, client_id).suggestions:
        return None
    last = attended[-1]
    seen = transcript_of(db, last.id).bridge
    quotes = [
        quote.text
        for label, quote in _key_quotes(db, last)
        if quote.text not in seen and _may_be_reworded(db, last, label, quote)
    ]
    return BridgeJob(last.id, last.revision, quotes) if quotes else None


def word_bridge(job: BridgeJob, scribe: Scribe) -> dict[str, str]:
    """The wording model's short line for each of the job's quotes.

    A line that failed its check is empty, so that it is not tried again.
    """
    return {
        quote: scribe.line(Style.BRIDGE, [Turn("", Role.CLIENT, quote)]) or ""
        for quote in job.quotes
    }


def store_bridge(db: Db, job: BridgeJob, lines: Mapping[str, str]) -> None:
    if still_as_read(db, job.session_id, job.revision):
        transcript = transcript_of(db, job.session_id)
        transcript.bridge = {**transcript.bridge, **lines}


def _may_be_reworded(db: Db, session: SessionSummary, label: str, quote: Quote) -> bool:
    """The main thought and any risk stay in the client's words, and a recap in the clinician's."""
    if quote.role is not Role.CLIENT or label == _MAIN or names_risk(quote.text):
        return False
    items = (item for item in risk_items(db, session.client_id) if item.session_id == session.id)
    return not any(quote.span.overlaps(said.span) for item in items for said in item.quotes)


def _key_quotes(db: Db, session: SessionSummary) -> list[tuple[str, Quote]]:
    statements = statements_of(db, session.client_id, session.id)
    findings = findings_of(db, session.client_id, session.id)
    confirmed = [finding for finding in findings if finding.status is Status.CONFIRMED]
    main = max(confirmed, key=lambda finding: finding.severity).quote if confirmed else None
    if main:
        statements = [s for s in statements if not s.span.overlaps(main.span)]
    half = (len(statements) + 1) // 2
    brought = _clearest(statements[:half], _BROUGHT) or _opening(db, session)
    took_away = _clearest(statements[half:], _TOOK_AWAY)
    keyed = (("Brought", brought), (_MAIN, main), ("Took away", took_away))
    return [(label, quote) for label, quote in keyed if quote]


def _clearest(statements: Sequence[Statement], sections: Sequence[str]) -> Quote | None:
    def clarity(statement: Statement) -> float:
        fit = sum(statement.sections.get(section, 0) for section in sections)
        return fit * min(len(statement.keywords), 6) if fit >= _SURE else 0

    best = max(statements, key=clarity, default=None)
    return Quote(best.span, best.role, best.revision) if best and clarity(best) > 1.5 else None


def _opening(db: Db, session: SessionSummary) -> Quote | None:
    """With no model to choose, the first full sentence of a recap."""
    turns: Sequence[Turn] = transcript_of(db, session.id).turns
    for index, turn in enumerate(turns):
        for start, end in sentences(turn.text[:2000]) if turn.role is Role.RECAP else ():
            if len(turn.text[start:end].split()) >= 6:
                return Quote(Span.cut(turns, index, start, end), Role.RECAP, session.revision)
    return None
