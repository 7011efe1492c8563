"""Reviews in the vault: those sent to a supervisor, and those received from a trainee."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import col, select

from core.domain.attempt import Attempt
from core.domain.errors import Refusal, require_short
from core.domain.ids import key_of
from core.domain.packet import Packet, Passage, Reply, Verdict
from core.domain.rubric import Rating
from core.practice.attempts import drills
from core.practice.attempts.debrief import debrief_of
from core.practice.attempts.history import summaries
from core.supervision import cosigning, names, notes
from core.supervision.sharing import shareable
from core.vault import settings
from core.vault.database import Db, fetch
from core.vault.tables import Client, Review, Session

_WITHDRAWN = (Passage("Withdrawn", (cosigning.GONE,)),)


@dataclass(frozen=True)
class ReviewView:
    packet: Packet
    # Whether this vault's user is the supervisor.
    received: bool
    # In the trainee's vault, for a real session: whose it is.
    client_id: str | None
    client_name: str | None
    # The note that was sent, while it stands.
    note_id: str | None = None
    # Why the supervisor's verdict is not on that note.
    obstacle: str = ""

    @property
    def standing(self) -> str:
        if self.obstacle:
            return "Withdrawn" if self.note_id is None else "Not entered on the note"
        if self.packet.verdict:
            return self.packet.verdict.outcome
        returned = self.packet.reply is not None and self.packet.reply.day is not None
        if self.received:
            return "Reviewed" if returned else "To review"
        return "Returned" if returned else "With the supervisor"


def packet_of_attempt(db: Db, attempt: Attempt, question: str) -> Packet:
    assert attempt.rating is not None
    require_short(question, "A question")
    return Packet(
        title=attempt.title,
        trainee=settings.load(db).clinician_name,
        day=attempt.day,
        question=question,
        turns=tuple(attempt.roleplay.turns()),
        rating=attempt.rating,
        own_scores=attempt.own_scores,
        debrief=debrief_of(attempt),
    )


def packet_of_session(
    db: Db,
    session_id: str,
    hidden: Sequence[str],
    rating: Rating,
    own: dict[str, int],
    question: str,
    *,
    with_text: bool = True,
    note_digest: str = "",
) -> Packet:
    """A real session with its names replaced. Its note goes if the previewed digest is given."""
    session = shareable(db, session_id)
    require_short(question, "A question")
    turns, note = session.turns if with_text else (), session.note if note_digest else None
    if note_digest and not (note and note.digest == note_digest):
        raise Refusal("The note has changed since this preview; close it, and send the note again.")
    if not (turns or note):
        raise Refusal("Choose the note or the session's text to send.")
    what = ("A real session and its note" if note else "A real session") if turns else "A note"
    return Packet(
        title=f"{what}, with names replaced",
        trainee=settings.load(db).clinician_name,
        day=session.day,
        question=session.asked(question, hidden),
        turns=tuple(names.replaced(turns, hidden)),
        rating=rating,
        own_scores=own if turns else {},
        note=notes.replaced(note, hidden) if note else None,
    )


def note_sent(db: Db, packet: Packet, session_id: str | None = None) -> None:
    """Keeps a copy of a packet that was sent. A real session's copy is deleted with the session."""
    db.merge(Review(id=packet.id, packet=packet, received=False, session_id=session_id))


def take_in(db: Db, packet: Packet) -> str:
    """Stores a trainee's packet, or a supervisor's reply to one, and returns the review's id.

    Of a returned file only the reply is taken, so that the session stays as it was sent. A verdict
    in it is entered on the note, if that is still as the supervisor saw it.
    """
    row = db.get(Review, packet.id)
    if row is None and packet.reply:
        # Taking it in could bring back a session that has been erased.
        raise Refusal(
            "This review answers a session that was not sent from this vault, or has been deleted."
        )
    if row is None:
        db.add(Review(id=packet.id, packet=packet, received=True))
    elif not row.received:
        _take_reply(db, row, packet)
    return packet.id


def _take_reply(db: Db, row: Review, returned: Packet) -> None:
    sent = row.packet
    if returned.reply is None:
        raise Refusal("This is the file as you sent it; it holds no review of that session.")
    if (returned.turns, returned.note) != (sent.turns, sent.note):
        raise Refusal("This file does not hold the session or note that you sent.")
    if sent.verdict and (not returned.verdict or sent.verdict.supersedes(returned.verdict)):
        raise Refusal("You have already opened a later reply from your supervisor.")
    row.packet = sent.model_copy(update={"reply": returned.reply})
    if sent.note and row.session_id:
        cosigning.enter(db, row.packet, notes.ids_by_key(db, [row.session_id]).get(sent.note.key))


def keep_reply(db: Db, review_id: str, reply: Reply) -> None:
    row = _received(db, review_id)
    if reply.verdict and reply.verdict != row.packet.verdict:
        cosigning.log(db, reply.verdict)
    row.packet = row.packet.model_copy(update={"reply": reply})


def signed_off(db: Db, review_id: str) -> Packet:
    """The packet as it goes back to the trainee. Nothing is kept until its file has been saved."""
    return _signed(_received(db, review_id).packet, settings.load(db).clinician_name)


def with_verdict(db: Db, review_id: str, approved: bool, name: str, role: str) -> Packet:
    """Like `signed_off`, with the packet's note co-signed or returned."""
    packet = _received(db, review_id).packet
    verdict = cosigning.verdict_on(db, packet, approved, name, role)
    return _signed(packet, verdict.signature.name, verdict)


def _signed(packet: Packet, supervisor: str, verdict: Verdict | None = None) -> Packet:
    signed = {"supervisor": supervisor, "day": date.today(), "verdict": verdict}
    return packet.model_copy(update={"reply": (packet.reply or Reply()).model_copy(update=signed)})


def _received(db: Db, review_id: str) -> Review:
    if not (row := fetch(db, Review, review_id)).received:
        raise Refusal("Only the supervisor can change a review.")
    return row


def reviews(db: Db) -> dict[str, ReviewView]:
    """Every review, sent or received, by its id, newest first."""
    rows = db.exec(
        select(Review, col(Client.id), col(Client.name))
        .select_from(Review)
        .outerjoin(Session)
        .outerjoin(Client)
        .order_by(col(Review.id).desc())
    ).all()
    note_ids = notes.ids_by_key(db, {row.session_id for row, *_ in rows if row.session_id})
    entered = cosigning.verdicts_on(db, [*note_ids.values()])

    def beside_its_note(view: ReviewView) -> ReviewView:
        packet = view.packet
        if view.received or packet.note is None:
            return view
        if (note_id := note_ids.get(packet.note.key)) is None:
            # A retracted note prints nowhere, and so neither does its copy.
            packet = packet.model_copy(update={"note": replace(packet.note, passages=_WITHDRAWN)})
            return replace(view, packet=packet, obstacle=cosigning.GONE)
        is_left_out = packet.verdict and packet.verdict not in entered[note_id]
        obstacle = cosigning.obstacle(db, packet, note_id) if is_left_out else ""
        return replace(view, note_id=note_id, obstacle=obstacle)

    return {
        row.id: beside_its_note(ReviewView(row.packet, row.received, client_id, name))
        for row, client_id, name in rows
    }


def note_standing(db: Db, session_id: str) -> str:
    """Where the session's signed note stands with the supervisor; empty if it was never sent."""
    if (note := notes.signed_note(db, session_id)) is None:
        return ""
    sent = select(Review).where(Review.session_id == session_id).order_by(col(Review.id).desc())
    key = key_of(note.id)
    latest = next(
        (r.packet for r in db.exec(sent) if r.packet.note and r.packet.note.key == key), None
    )
    if latest and not latest.verdict:
        return "With the supervisor."
    return f"{note.cosignatures[-1].said}." if note.cosignatures else ""


def assigned_drills(db: Db) -> dict[str, str]:
    """Who assigned each drill that has not been passed since."""
    attempts = summaries(db).values()
    replies = (view.packet.reply for view in reviews(db).values() if not view.received)
    return {
        skill: reply.supervisor or "your supervisor"
        for reply in replies
        if reply and reply.day
        for skill in reply.drills
        if skill not in drills.passed(attempts, since=reply.day)
    }


def remove_review(db: Db, review_id: str) -> None:
    db.delete(fetch(db, Review, review_id))
