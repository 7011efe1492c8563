"""Stores the readers' flags of risk: the encoders' at once, and the second reader's later."""

from collections.abc import Sequence

from core.chart.risks.items import note_detected
from core.chart.sessions.corrections import risk_rows
from core.domain.turns import Turn
from core.domain.vocabulary import Level, RiskState
from core.reading.quotes import quote_of
from core.reading.risk.flags import RiskFlag
from core.vault.database import Db
from core.vault.tables import Session


def store_flags(db: Db, session: Session, turns: Sequence[Turn], flags: Sequence[RiskFlag]) -> None:
    for flag in flags:
        for span in sorted(flag.spans, key=lambda span: (span.turn, span.start)):
            quote = quote_of(turns, span, session.revision)
            note_detected(db, session, flag.kind, quote, past=flag.past, level=flag.level)


def store_second_flags(
    db: Db, session: Session, turns: Sequence[Turn], flags: Sequence[RiskFlag]
) -> None:
    """Adds the flags on new words, and makes a check of an undecided alert that was lowered."""
    items = risk_rows(db, session)
    for item in items:
        own = [flag for flag in flags if flag.kind == item.kind and not flag.past]
        is_lowered = all(flag.level is Level.CHECK for flag in own) and all(
            quote.revision == session.revision
            and any(flag.was_lowered and flag.touches(quote.span) for flag in own)
            for quote in item.quotes
        )
        if is_lowered and item.detected and item.state is RiskState.OPEN and not item.managed:
            item.state, item.level = RiskState.CHECK, Level.CHECK
    known = [q.span for item in items for q in item.quotes if q.revision == session.revision]
    store_flags(db, session, turns, [flag for flag in flags if not any(map(flag.touches, known))])
    session.awaits_second_reader = False
