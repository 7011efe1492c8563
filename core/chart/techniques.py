"""The editable list of techniques, and each time that one was used."""

from dataclasses import asdict, dataclass
from datetime import date

from sqlmodel import col, select

from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.turns import Quote
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, JUDGED_ACROSS_SESSIONS, Emotion, Status
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Document, Session, Technique, TechniqueUse


@dataclass(frozen=True)
class TechniqueView:
    key: str
    name: str
    across_sessions: bool
    retired: bool = False


@dataclass(frozen=True)
class Use:
    """One use of a technique, and how it went.

    Belief in the unhelpful thought, and distress, are 0–100: a fall is good. None is unrated.
    """

    technique: str
    target: str | None = None
    belief_before: int | None = None
    belief_after: int | None = None
    emotion: Emotion | None = None
    willing: bool | None = None
    distress_before: int | None = None
    distress_after: int | None = None

    @property
    def belief_fall(self) -> int | None:
        before, after = self.belief_before, self.belief_after
        return None if before is None or after is None else before - after

    @property
    def how_it_went(self) -> str:
        parts = [
            *rating_shift("belief", self.belief_before, self.belief_after),
            *rating_shift("distress", self.distress_before, self.distress_after),
        ]
        if self.emotion:
            parts.append(
                "felt the same" if self.emotion is Emotion.SAME else f"felt {self.emotion}"
            )
        if self.willing is not None:
            parts.append(f"{'willing' if self.willing else 'not willing'} to experiment")
        return ", ".join(parts)


@dataclass(frozen=True)
class UseView:
    id: str
    session_id: str
    day: date
    status: Status
    quote: Quote | None
    technique: TechniqueView
    use: Use


def rating_shift(name: str, before: int | None, after: int | None) -> list[str]:
    """A rating's change in words, as a list of one phrase; empty if it was not rated."""
    if after is None:
        return [] if before is None else [f"{name} {before} out of 100"]
    return [f"{name} {'?' if before is None else before} to {after} out of 100"]


def technique_list(db: Db) -> dict[str, TechniqueView]:
    """The built-in techniques, with the clinician's changes and additions laid over them."""
    listed = {
        key: TechniqueView(key, name, key in JUDGED_ACROSS_SESSIONS)
        for key, name in BUILT_IN_TECHNIQUES.items()
    }
    listed |= {row.key: value_of(TechniqueView, row) for row in db.exec(select(Technique))}
    return dict(sorted(listed.items(), key=lambda item: item[1].name.casefold()))


def save_technique(
    db: Db, key: str | None, name: str, *, across_sessions: bool, retired: bool = False
) -> None:
    name = " ".join(name.split())
    require_short(name, "A technique's name", 80)
    others = (other.name.casefold() for other in technique_list(db).values() if other.key != key)
    if not name or name.casefold() in others:
        raise Refusal("Give the technique a name that no other has.")
    db.merge(
        Technique(key=key or new_id(), name=name, across_sessions=across_sessions, retired=retired)
    )


def record_use(
    db: Db, session_id: str, use: Use, use_id: str | None = None, *, quote: Quote | None = None
) -> str:
    """Adds or updates a confirmed use of a technique, and returns its id.

    Saying how a suggested technique went also confirms that it was delivered.
    """
    if use.technique not in technique_list(db):
        raise Refusal("Choose a technique from the list.")
    require_ratings(use)
    values = asdict(use)
    values["status"] = Status.CONFIRMED
    if use_id:
        return fetch(db, TechniqueUse, use_id).sqlmodel_update(values).id
    db.add(row := TechniqueUse(session_id=session_id, quote=quote, **values))
    return row.id


def require_ratings(use: Use) -> None:
    ratings = (use.belief_before, use.belief_after, use.distress_before, use.distress_after)
    if any(rating is not None and not 0 <= rating <= 100 for rating in ratings):
        raise Refusal("Belief and distress are rated from 0 to 100.")


def set_use_status(db: Db, use_id: str, status: Status) -> None:
    fetch(db, TechniqueUse, use_id).status = status


def uses_of(db: Db, client_id: str, *, dismissed_too: bool = False) -> list[UseView]:
    """Confirmed and suggested uses in attended sessions, oldest first."""
    listed = technique_list(db)
    rows = db.exec(
        select(TechniqueUse, col(Session.day))
        .join(Session)
        .where(Session.client_id == client_id, ~col(Session.missed))
        .order_by(col(Session.day), Session.id, TechniqueUse.id)
    )
    return [
        value_of(UseView, row, day=day, technique=listed[row.technique], use=value_of(Use, row))
        for row, day in rows
        if dismissed_too or row.status is not Status.DISMISSED
    ]


def worksheet_use(db: Db, document_id: str) -> TechniqueUse | None:
    """The use that holds the ratings which came back on a worksheet."""
    client = select(Document.client_id).where(Document.id == document_id).scalar_subquery()
    own = select(TechniqueUse).join(Session).where(Session.client_id == client)
    confirmed = own.where(TechniqueUse.status == Status.CONFIRMED)
    return db.exec(confirmed.where(TechniqueUse.worksheet_id == document_id)).first()
