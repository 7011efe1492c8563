"""A supervisor's verdict on a note: giving it, and entering it on the note when it comes back."""

from sqlmodel import col, select

from core.documents.editing import signature_of
from core.documents.library import document_view
from core.domain.errors import Refusal
from core.domain.packet import Packet, Verdict
from core.supervision import notes
from core.supervision.names import is_same_person
from core.vault import audit
from core.vault.audit import Action
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Cosignature, Document

OWN_NOTE = "A note cannot be co-signed or returned by the person who wrote it."
GONE = "This note has since been retracted, or its session moved to another client."
ADDED_TO = "The note has had an addendum since it was sent. Send it again."


def verdict_on(db: Db, packet: Packet, approved: bool, name: str, role: str) -> Verdict:
    """The supervisor's verdict, with the comments that they have typed on the note."""
    assert packet.note is not None
    comments = packet.reply.on_the_note.strip() if packet.reply else ""
    if not (approved or comments):
        raise Refusal("Say under Comments on the note what the trainee is to put right.")
    if _is_own(packet, name):
        raise Refusal(OWN_NOTE)
    verdict, given = Verdict(approved, comments, signature_of(db, name, role)), packet.verdict
    # Saving the file again must not sign the note twice.
    return given if given and given.says_the_same_as(verdict) else verdict


def enter(db: Db, packet: Packet, note_id: str | None) -> None:
    """Enters a returned packet's verdict on its note, once, unless something stands in the way."""
    verdict = packet.verdict
    if not (verdict and note_id) or verdict in verdicts_on(db, [note_id])[note_id]:
        return
    if not obstacle(db, packet, note_id):
        client_id = fetch(db, Document, note_id).client_id
        db.add(Cosignature(client_id=client_id, document_id=note_id, **vars(verdict)))
        log(db, verdict, client_id)


def obstacle(db: Db, packet: Packet, note_id: str) -> str:
    """Why a returned packet's verdict cannot be entered on the note, if it cannot."""
    assert packet.note is not None and packet.verdict is not None
    if _is_own(packet, packet.verdict.signature.name):
        return OWN_NOTE
    in_the_vault = notes.shared(document_view(db, note_id))
    return "" if in_the_vault.digest == packet.note.digest else ADDED_TO


def verdicts_on(db: Db, note_ids: list[str]) -> dict[str, list[Verdict]]:
    found: dict[str, list[Verdict]] = {note_id: [] for note_id in note_ids}
    for row in db.exec(select(Cosignature).where(col(Cosignature.document_id).in_(note_ids))):
        found[row.document_id].append(value_of(Verdict, row))
    return found


def log(db: Db, verdict: Verdict, client_id: str | None = None) -> None:
    audit.log(db, Action.SIGN, "co-signature" if verdict.approved else "note returned", client_id)


def _is_own(packet: Packet, name: str) -> bool:
    writers = (packet.trainee, packet.note.author if packet.note else "")
    return any(is_same_person(name, writer) for writer in writers)
