"""A session's sorted recap, and the facts in it that the clinician has decided on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlmodel import col, select

from core.chart.measures.catalogue import instruments_of
from core.chart.sessions.record import turns_of
from core.chart.techniques import technique_list
from core.domain.facts import Fact, Found
from core.domain.recap import Sentence
from core.domain.turns import Quote
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, Status
from core.reading.recaps.facts import facts_in
from core.reading.recaps.sorting import sort_recaps
from core.vault.database import Db, value_of
from core.vault.tables import Decision, Session, Transcript


@dataclass(frozen=True)
class Decided:
    """A fact that the clinician has confirmed or dismissed.

    `made` is the id of the row that confirming it added to the record, if it added one.
    """

    session_id: str
    day: date
    key: str
    status: Status
    fact: Fact
    quote: Quote
    made: str | None


def sentences_of(db: Db, session_id: str) -> Sequence[Sentence]:
    """The session's sorted recap. Until a model has read it, its labels alone sort it."""
    return sentences_by_session(db, [session_id])[session_id]


def sentences_by_session(db: Db, session_ids: Collection[str]) -> dict[str, Sequence[Sentence]]:
    stored = select(Transcript.session_id, Transcript.sentences)
    return {
        session_id: sentences or sort_recaps(turns_of(db, session_id), None)
        for session_id, sentences in db.exec(
            stored.where(col(Transcript.session_id).in_(session_ids))
        ).all()
    }


def facts_of(db: Db, session_id: str, day: date) -> list[Found]:
    listed = technique_list(db).items()
    own = {key: t.name for key, t in listed if key not in BUILT_IN_TECHNIQUES and not t.retired}
    return facts_in(sentences_of(db, session_id), day, own, instruments_of(db))


def decided_facts(db: Db, client_id: str) -> list[Decided]:
    """The client's confirmed and dismissed facts, oldest first."""
    rows = db.exec(
        select(Decision, col(Session.day))
        .join(Session)
        .where(Session.client_id == client_id)
        .order_by(col(Session.day), Session.id, Decision.id)
    )
    return [value_of(Decided, row, day=day) for row, day in rows]


def confirmed_facts(db: Db, client_id: str) -> list[Decided]:
    return [each for each in decided_facts(db, client_id) if each.status is Status.CONFIRMED]
