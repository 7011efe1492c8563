"""Follows a draft's sources into text that has since been corrected."""

from dataclasses import replace

from core.chart.sessions.record import turns_of
from core.domain.document import Content, Entry, Source, with_entries
from core.domain.turns import Quote
from core.vault.database import Db
from core.vault.tables import Document, Session


def sources_checked(db: Db, row: Document) -> Content:
    """Follows each quote into corrected text, and marks for review those that are gone."""

    def followed(source: Source) -> Source | None:
        session = db.get(Session, source.session_id)
        if session is None or session.client_id != row.client_id:
            return None
        if session.revision == source.revision:
            return replace(source, day=session.day)
        quote = Quote(source.span, source.role, source.revision)
        if (again := quote.found_again(turns_of(db, session.id), session.revision)) is None:
            return None
        return replace(source, span=again.span, revision=again.revision, day=session.day)

    def checked(entry: Entry) -> Entry:
        if entry.supersedes and checked(entry.supersedes).needs_review:
            entry = replace(entry, supersedes=None)
        if entry.source is None or entry.source.session_id is None:
            return entry
        source, cites = followed(entry.source), tuple(filter(None, map(followed, entry.cites)))
        if source is None or len(cites) < len(entry.cites):
            return replace(entry, needs_review=True)
        return replace(entry, source=source, cites=cites)

    return with_entries(row.content, checked)
