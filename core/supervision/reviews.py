"""Reviews in the vault: those sent to a supervisor, and those received from a trainee."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.chart.clients import ClientView, client_view
from core.chart.sessions.record import turns_of
from core.domain.attempt import Attempt
from core.domain.errors import Refusal, require_short
from core.domain.packet import Packet, Reply
from core.domain.rubric import Rating
from core.domain.turns import Turn, without_left_out
from core.domain.vocabulary import Role
from core.practice.attempts import drills
from core.practice.attempts.debrief import debrief_of
from core.practice.attempts.history import summaries
from core.supervision import names
from core.vault import settings
from core.vault.database import Db, fetch
from core.vault.tables import Review, Session


@dataclass(frozen=True)
class ReviewView:
    packet: Packet
    # Whether this vault's user is the supervisor.
    received: bool
    client_id: str | None

    @property
    def standing(self) -> str:
        returned = self.packet.reply is not None and self.packet.reply.day is not None
        if self.received:
            return "Reviewed" if returned else "To review"
        return "Returned" if returned else "With the supervisor"


@dataclass(frozen=True)
class Shareable:
    client: ClientView
    day: date
    turns: tuple[Turn, ...]
    identifiers: list[str]


def shareable(db: Db, session_id: str) -> Shareable:
    session, turns = (
        fetch(db, Session, session_id),
        tuple(without_left_out(turns_of(db, session_id))),
    )
    client = client_view(db, session.client_id)
    if not (client.details.sharing or client.simulated):
        raise Refusal(
            "Record under Details that this client has agreed to sharing for supervision."
        )
    if not turns:
        raise Refusal("This session has no text to share.")
    return Shareable(client, session.day, turns, names.identifiers(turns, client.details))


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
) -> Packet:
    session = shareable(db, session_id)
    require_short(question, "A question")
    # The question has no preview, so whatever might be a name in it goes.
    asking = Turn("", Role.THERAPIST, question)
    hidden_too = names.identifiers([asking], session.client.details)
    (asked,) = names.replaced([asking], [*hidden, *hidden_too])
    return Packet(
        title="A real session, with names replaced",
        trainee=settings.load(db).clinician_name,
        day=session.day,
        question=asked.text,
        turns=tuple(names.replaced(session.turns, hidden)),
        rating=rating,
        own_scores=own,
    )


def note_sent(db: Db, packet: Packet, session_id: str | None = None) -> None:
    """Keeps a copy of a packet that was sent. A real session's copy is deleted with the session."""
    db.merge(Review(id=packet.id, packet=packet, received=False, session_id=session_id))


def take_in(db: Db, packet: Packet) -> str:
    """Stores a trainee's packet, or a supervisor's reply to one, and returns the review's id.

    Of a returned file only the reply is taken, so that the session stays as it was sent.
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
        if packet.reply is None or packet.turns != row.packet.turns:
            raise Refusal("This is the file as you sent it; it holds no review of that session.")
        row.packet = row.packet.model_copy(update={"reply": packet.reply})
    return packet.id


def keep_reply(db: Db, review_id: str, reply: Reply) -> None:
    row = fetch(db, Review, review_id)
    if not row.received:
        raise Refusal("Only the supervisor can change a review.")
    row.packet = row.packet.model_copy(update={"reply": reply})


def signed_off(db: Db, review_id: str) -> Packet:
    packet = fetch(db, Review, review_id).packet
    signed = {"supervisor": settings.load(db).clinician_name, "day": date.today()}
    return packet.model_copy(update={"reply": (packet.reply or Reply()).model_copy(update=signed)})


def reviews(db: Db) -> dict[str, ReviewView]:
    """Every review, sent or received, by its id, newest first."""
    rows = db.exec(
        select(Review, col(Session.client_id)).outerjoin(Session).order_by(col(Review.id).desc())
    )
    return {row.id: ReviewView(row.packet, row.received, client_id) for row, client_id in rows}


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
