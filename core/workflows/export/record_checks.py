"""Holds the rows of a record file to the rules that the app's own forms apply."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from sqlmodel import SQLModel

from core.chart.clients import checked, details_of
from core.chart.findings.review import require_known
from core.chart.measures.catalogue import OwnScale, checked_scale, instrument_from
from core.chart.techniques import Use, require_ratings
from core.domain.errors import Refusal
from core.domain.facts import Score
from core.domain.ids import is_id
from core.domain.instruments import INSTRUMENTS, score
from core.domain.turns import Span, require_roles, require_within_limit
from core.domain.vocabulary import DISTORTIONS, ENDINGS, ENTRY_KINDS, RISK_KINDS, SCHOOLS
from core.vault.database import value_of
from core.vault.tables import (
    CLIENT_TABLES,
    SESSION_TABLES,
    Addendum,
    Client,
    Cosignature,
    Decision,
    Document,
    Finding,
    Measure,
    Objective,
    Recording,
    Retraction,
    RiskItem,
    Scale,
    Session,
    TargetMark,
    TechniqueUse,
    Transcript,
    Unit,
)
from models.values import unpacked

DAMAGED = "That file is not a Thoughtline client record, or it is damaged."
Rows = dict[type[SQLModel], list[Any]]


def require_sound(rows: Rows) -> None:
    (client,) = rows[Client]
    if not (_is_whole(rows, client) and _uses_known_terms(rows, client)):
        raise Refusal(DAMAGED)
    try:
        _require_possible_values(rows, client)
    except Refusal as refusal:
        raise Refusal(f"That record is damaged. {refusal}") from None


def instruments_used(rows: Rows) -> set[str]:
    """The keys of the instruments that the scores, objectives and decisions are on."""
    decided = (row.fact for row in rows[Decision] if isinstance(row.fact, Score))
    aimed = (row for row in rows[Objective] if row.instrument)
    return {each.instrument for each in (*rows[Measure], *aimed, *decided)}


def _is_whole(rows: Rows, client: Client) -> bool:
    """Whether every row belongs to this one client, and every quote is in its session."""
    sessions = sorted(session.id for session in rows[Session])
    signed = {row.id for row in rows[Document] if row.signature}
    added = (*rows[Addendum], *rows[Retraction], *rows[Cosignature])
    return (
        all(is_id(row.id) for row in (client, *rows[Session]))
        and all(row.client_id == client.id for table in CLIENT_TABLES for row in rows[table])
        and {row.session_id for table in SESSION_TABLES for row in rows[table]} <= {*sessions}
        and {row.session_id for row in rows[RiskItem]} <= {None, *sessions}
        and {row.session_id for row in rows[Document] if not row.signature} <= {None, *sessions}
        and not rows[Recording]
        and {row.document_id for row in added} <= signed
        and sorted(row.session_id for row in rows[Transcript]) == sessions
        and all(_quotes_in_place(rows))
    )


def _quotes_in_place(rows: Rows) -> Iterator[bool]:
    turns = {row.session_id: row.turns for row in rows[Transcript]}
    revisions = {row.id: row.revision for row in rows[Session] if not row.text_dropped}
    quoted = (*rows[Finding], *rows[TechniqueUse], *rows[Decision])
    spans: list[tuple[str, Span]] = [(row.session_id, row.span) for row in rows[Unit]] + [
        (row.session_id, row.quote.span)
        for row in quoted
        if row.quote and row.quote.revision == revisions.get(row.session_id)
    ]
    for session_id, span in spans:
        yield 0 <= span.turn < len(turns[session_id])


def _uses_known_terms(rows: Rows, client: Client) -> bool:
    return (
        client.school in (None, *SCHOOLS)
        and client.ending in ("", *ENDINGS)
        and {row.contact for row in rows[Session]} <= ENTRY_KINDS.keys()
        and {row.type for row in rows[TargetMark]} <= DISTORTIONS.keys()
        and {row.target for row in rows[TechniqueUse]} <= {None, *DISTORTIONS}
        and {row.kind for row in rows[RiskItem]} <= RISK_KINDS.keys()
        and all(is_id(row.key) or row.key in INSTRUMENTS for row in rows[Scale])
        and instruments_used(rows) <= {*INSTRUMENTS, *(row.key for row in rows[Scale])}
        and len({unpacked(row.embedding).shape for row in rows[Unit]}) < 2
    )


def _require_possible_values(rows: Rows, client: Client) -> None:
    checked(details_of(client))
    if any(row.day > date.today() + timedelta(days=1) for row in rows[Session]):
        raise Refusal("A session cannot be dated in the future.")
    for transcript in rows[Transcript]:
        require_roles(transcript.turns)
        require_within_limit(" ".join(turn.text for turn in transcript.turns))
    for finding in rows[Finding]:
        require_known(finding.type, finding.severity)
    for use in rows[TechniqueUse]:
        require_ratings(value_of(Use, use))
    for row in rows[Scale]:
        checked_scale(value_of(OwnScale, row))
    among = INSTRUMENTS | {row.key: instrument_from(row) for row in rows[Scale]}
    for row in rows[Measure]:
        # Format 1 took any past date, so only the numbers are checked.
        total = None if row.prorated else row.total
        scored = score(row.instrument, date.today(), row.items, total, among)
        if (row.prorated or row.total is None) and scored.total != row.total:
            raise Refusal("A total does not agree with its items.")
