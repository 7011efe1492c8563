"""A client's documents, as they are read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from sqlalchemy.orm import defer
from sqlmodel import col, select

from core.chart.clients import ClientView, client_view
from core.chart.recordings import recording_of
from core.chart.sessions.record import sessions_of
from core.chart.techniques import Use, worksheet_use
from core.documents.drafts import is_stale
from core.documents.sources import sources_checked
from core.documents.templates import CONTACT_NOTE
from core.domain.dates import long_date
from core.domain.document import WORKSHEETS, Content, Kind, Signature, Source, Template
from core.domain.errors import Refusal
from core.domain.packet import Verdict
from core.vault.database import Db, fetch, value_of
from core.vault.tables import STANDS, Addendum, Cosignature, Document, Retraction

Added = TypeVar("Added", Addendum, Cosignature, Retraction)


class Retracted(Refusal):
    def __init__(self) -> None:
        super().__init__("This document was retracted as entered in error, so it cannot be used.")


@dataclass(frozen=True)
class AddendumView:
    text: str
    signature: Signature


@dataclass(frozen=True)
class CosignatureView(Verdict):
    # An addendum has been made since, which the supervisor had not seen.
    added_to_since: bool = False

    @property
    def said(self) -> str:
        uncovered = self.approved and self.added_to_since
        return super().said + (", before a later addendum" if uncovered else "")


@dataclass(frozen=True)
class RetractionView:
    reason: str
    signature: Signature


@dataclass(frozen=True)
class CameBack:
    """The ratings that came back on a worksheet, and the session that went over them."""

    session_id: str
    ratings: Use


@dataclass(frozen=True)
class DocumentSummary:
    id: str
    kind: Kind
    session_id: str | None
    day: date
    occasion: str
    template: Template
    signature: Signature | None
    retraction: RetractionView | None

    @property
    def title(self) -> str:
        is_note = self.kind is Kind.PROGRESS_NOTE and self.template.name != CONTACT_NOTE.name
        return f"Progress note ({self.template.name})" if is_note else self.template.name

    @property
    def entry_title(self) -> str:
        """The title of a note's session, such as "Session 3" or "Phone call"."""
        return self.occasion.partition(" · ")[0]

    @property
    def standing(self) -> str:
        return f"Signed {long_date(self.signature.at)}" if self.signature else "Draft"


@dataclass(frozen=True)
class DocumentView(DocumentSummary):
    """A document in full, with its client, content and addenda.

    A stale draft is one whose sessions or record have changed since it was drafted.
    """

    client: ClientView
    content: Content
    times: str
    helped_by: tuple[str, ...]
    addenda: list[AddendumView]
    stale: bool
    # For a course document: the title of each session that shares its day with another, by id.
    namesakes: dict[str, str] = field(default_factory=dict)
    cosignatures: list[CosignatureView] = field(default_factory=list)
    came_back: CameBack | None = None
    signing_deletes_sound: bool = False

    def place_of(self, source: Source) -> str:
        """Where an entry's words are, such as "3 Mar 2026, Phone call, turn 1"."""
        day = long_date(source.day) if source.day else ""
        parts = (day, self.namesakes.get(source.session_id or ""), f"turn {source.span.turn + 1}")
        return ", ".join(filter(None, parts))

    @property
    def awaits_signature(self) -> bool:
        """A worksheet is the client's to fill in, so it is no draft for lack of a signature."""
        return self.signature is None and self.kind not in WORKSHEETS

    @property
    def is_returned(self) -> bool:
        """Whether a supervisor has sent it back, and has had no answer."""
        return any(not (c.approved or c.added_to_since) for c in self.cosignatures[-1:])

    @property
    def when(self) -> str:
        return " · ".join(
            filter(None, [f"{long_date(self.day)} {self.times}".strip(), self.occasion])
        )


def documents_of(db: Db, client_id: str, *, retracted_too: bool = False) -> list[DocumentSummary]:
    """The client's documents by kind, with notes last, and the newest first within each kind."""
    own = select(Document).options(defer(Document.content))  # type: ignore[arg-type]
    own = own.where(Document.client_id == client_id)
    rows = _in_order(db.exec(own if retracted_too else own.where(STANDS)))
    retractions = _retractions(db, rows)
    return [value_of(DocumentSummary, row, retraction=retractions.get(row.id)) for row in rows]


def standing_rows(db: Db, client_id: str) -> list[Document]:
    """The rows of the client's documents that stand, in the same order."""
    return _in_order(db.exec(select(Document).where(Document.client_id == client_id, STANDS)))


def _in_order(found: Iterable[Document]) -> list[Document]:
    rows = [*found]
    # Only a note's day is its session's. Any other's came from the clock, which may have moved.
    rows.sort(key=lambda row: (row.day if row.session_id else date.min, row.id), reverse=True)
    rows.sort(key=lambda row: [*Kind].index(row.kind))
    return rows


def document_view(db: Db, document_id: str) -> DocumentView:
    return document_views(db, [fetch(db, Document, document_id)])[0]


def document_views(db: Db, rows: Sequence[Document]) -> list[DocumentView]:
    """The rows in full. What they share, or have little of, is read once for them all."""
    clients = {key: client_view(db, key) for key in {row.client_id for row in rows}}
    addenda, cosignatures = _added(db, Addendum, rows), _added(db, Cosignature, rows)
    retractions = _retractions(db, rows)

    def view_of(row: Document) -> DocumentView:
        own = addenda[row.id]
        use = worksheet_use(db, row.id) if row.kind in WORKSHEETS else None
        sound = recording_of(db, row.session_id) if row.session_id and not row.signature else None
        return value_of(
            DocumentView,
            row,
            retraction=retractions.get(row.id),
            client=clients[row.client_id],
            content=row.content if row.signature else sources_checked(db, row),
            addenda=[value_of(AddendumView, addendum) for addendum in own],
            came_back=CameBack(use.session_id, value_of(Use, use)) if use else None,
            cosignatures=[
                value_of(CosignatureView, each, added_to_since=any(a.id > each.id for a in own))
                for each in cosignatures[row.id]
            ],
            signing_deletes_sound=bool(sound and sound.goes_at_signing),
            stale=is_stale(db, row),
            namesakes={} if row.session_id else _namesakes(db, row.client_id),
        )

    return [view_of(row) for row in rows]


def printable_view(db: Db, document_id: str) -> DocumentView:
    """The document as it may be printed or copied."""
    if (view := document_view(db, document_id)).retraction:
        raise Retracted
    return view


def retraction_of(db: Db, document_id: str) -> RetractionView | None:
    row = db.exec(select(Retraction).where(Retraction.document_id == document_id)).first()
    return value_of(RetractionView, row) if row else None


def content_of(db: Db, document_id: str) -> Content:
    return fetch(db, Document, document_id).content


def _added(db: Db, table: type[Added], rows: Sequence[Document]) -> dict[str, list[Added]]:
    """What the table holds on each of these documents, oldest first."""
    found: dict[str, list[Added]] = {row.id: [] for row in rows}
    own = select(table).where(col(table.document_id).in_(found))
    for each in db.exec(own.order_by(col(table.id))):
        found[each.document_id].append(each)
    return found


def _retractions(db: Db, rows: Sequence[Document]) -> dict[str, RetractionView]:
    found = _added(db, Retraction, rows)
    return {key: value_of(RetractionView, own[0]) for key, own in found.items() if own}


def _namesakes(db: Db, client_id: str) -> dict[str, str]:
    sessions = sessions_of(db, client_id)
    days = Counter(session.day for session in sessions)
    return {session.id: session.title for session in sessions if days[session.day] > 1}
