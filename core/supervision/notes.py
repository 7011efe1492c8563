"""A signed note as it goes to a supervisor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sqlmodel import col, select

from core.documents.library import DocumentView, document_view
from core.documents.outline import signed_line
from core.domain.document import Entry
from core.domain.ids import key_of
from core.domain.packet import Passage, SharedNote
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.supervision import names
from core.vault.database import Db
from core.vault.tables import STANDS, Document, Session

# A note that is retracted, or whose session was moved or deleted, is no session's note.
_SIGNED = (
    select(Document.id)
    .join(Session, col(Session.id) == Document.session_id)
    .where(Document.client_id == Session.client_id, col(Document.signature).is_not(None), STANDS)
)


def signed_note(db: Db, session_id: str) -> DocumentView | None:
    note_id = db.exec(_SIGNED.where(Document.session_id == session_id)).first()
    return document_view(db, note_id) if note_id else None


def ids_by_key(db: Db, session_ids: Iterable[str]) -> dict[str, str]:
    """The id of each of these sessions' signed notes, by the key that it has in a review file."""
    found = db.exec(_SIGNED.where(col(Document.session_id).in_(session_ids)))
    return {key_of(note_id): note_id for note_id in found}


def shared(note: DocumentView) -> SharedNote:
    """The note with its addenda and what supervisors have said of it, its names still in place."""
    assert note.signature is not None
    helped = f"Drafted with the help of: {', '.join(note.helped_by)}." if note.helped_by else ""
    signed = Passage("Signed", (), f"{signed_line(note.signature)}\n{helped}".strip())
    body = [*_sections(note), signed]
    addenda = [
        (each.signature.at, Passage("Addendum", (each.text,), signed_line(each.signature)))
        for each in note.addenda
    ]
    verdicts = [
        (each.signature.at, Passage("Earlier review", tuple(each.comments.splitlines()), each.said))
        for each in note.cosignatures
    ]
    since = sorted([*verdicts, *addenda], key=lambda dated: dated[0])
    return SharedNote(
        key=key_of(note.id),
        # The id never leaves the vault, so the digest cannot be used to guess a replaced name.
        digest=key_of(note.id, body, [passage for _, passage in addenda]),
        title=note.title,
        occasion=" · ".join(filter(None, (note.occasion, note.times))),
        author=note.signature.name,
        passages=(*body, *(passage for _, passage in since)),
    )


def as_turns(note: DocumentView) -> list[Turn]:
    """What people wrote in the note, and so may name someone. Its signers are meant to be named."""
    written = (
        note.occasion,
        note.times,
        *(entry.text for entry in note.content.entries()),
        *(addendum.text for addendum in note.addenda),
        *(verdict.comments for verdict in note.cosignatures),
    )
    return [Turn("", Role.RECAP, text) for text in written]


def replaced(note: SharedNote, hidden: Sequence[str]) -> SharedNote:
    hide = names.replacer(hidden)
    passages = tuple(
        replace(each, title=hide(each.title), lines=tuple(map(hide, each.lines)))
        for each in note.passages
    )
    return replace(note, title=hide(note.title), occasion=hide(note.occasion), passages=passages)


def _sections(note: DocumentView) -> Iterator[Passage]:
    for section in note.content.sections:
        if section.entries:
            yield Passage(section.title, tuple(map(_bulleted, section.entries)))
        elif not section.optional:
            yield Passage(section.title, (note.content.in_place_of_entries(section),))


def _bulleted(entry: Entry) -> str:
    return f"{'    –' if entry.under else '•'} {entry.text.strip()}"
