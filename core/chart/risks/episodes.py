"""Groups risk items into episodes, however many sessions and scores each showed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.chart.facts.decided import sentences_by_session
from core.chart.risks.items import RiskView, episode_key, risk_items
from core.chart.sessions.record import SessionSummary, sessions_of
from core.domain.dates import long_date
from core.domain.recap import PRESENT_RISK, Place, Sentence
from core.domain.turns import Quote, Span
from core.domain.vocabulary import RISK_KINDS, RiskState, Role
from core.text.english.trim import as_sentence
from core.vault.database import Db, value_of

# Words, with the day on which they were said or written.
Dated = tuple[date, str]
_STATES = {RiskState.OPEN: "Open risk", RiskState.HISTORY: "History", RiskState.CLOSED: "Closed"}


@dataclass(frozen=True)
class Episode:
    """Risk items of one kind that are shown and closed as one, with what was written about them.

    Its id and day are its first item's, and a change to that item is a change to them all.
    `gravest` tells of means, preparation or an act, and `done` of what was done about it. `history`
    holds the rest. All are oldest first.
    """

    id: str
    client_id: str
    kind: str
    name: str
    state: RiskState
    day: date
    closing_note: str
    items: Sequence[RiskView]
    gravest: list[Dated]
    history: list[Dated]
    done: list[Dated]

    @property
    def managed(self) -> bool:
        return all(item.managed for item in self.items)

    @property
    def quotes(self) -> list[Quote]:
        return [quote for item in self.items for quote in item.quotes]

    @property
    def title(self) -> str:
        return f"{_STATES[self.state]}: {self.name}"

    @property
    def told(self) -> dict[str, str]:
        """The account of the episode by caption, with a line for each day."""
        named = {"Most serious": self.gravest, "Course": self.history, "Done": self.done}
        told = {caption: _by_day(lines) for caption, lines in named.items() if lines}
        return told | ({"Closing note": self.closing_note} if self.closing_note else {})


def episodes_of(db: Db, client_id: str) -> list[Episode]:
    """The client's episodes, in the order of RISK_KINDS. A check or a false alarm is none."""
    items = sorted(risk_items(db, client_id), key=lambda item: (item.day, item.id))
    groups: dict[object, list[RiskView]] = {}
    for item in sorted(items, key=lambda item: [*RISK_KINDS].index(item.kind)):
        if not item.is_false_alarm and item.state is not RiskState.CHECK:
            groups.setdefault(episode_key(item), []).append(item)
    # Words that could be about several episodes are about the open one, or the gravest kind.
    ranked = sorted(groups.values(), key=lambda group: group[0].state is not RiskState.OPEN)
    written = _written_about(db, ranked, [item for item in items if item.is_false_alarm])
    return [_episode(group, written.get(group[0].id, [])) for group in groups.values()]


def _written_about(
    db: Db, episodes: Sequence[Sequence[RiskView]], dismissed: Sequence[RiskView]
) -> dict[str, list[tuple[SessionSummary, Sentence]]]:
    """Each recap's sentences on risk, by the first item of the episode that they are about."""
    found: dict[str, list[tuple[SessionSummary, Sentence]]] = {}
    sessions = sessions_of(db, episodes[0][0].client_id) if episodes else []
    sessions = [s for s in sessions if any(_lasts_over(group, s.day) for group in episodes)]
    recaps = sentences_by_session(db, [session.id for session in sessions])
    for session in sessions:
        begun = [group for group in episodes if _lasts_over(group, session.day)]
        raised = [group for group in begun if any(item.session_id == session.id for item in group)]
        for sentence in (s for s in recaps[session.id] if Place.RISK in (s.subject, s.place)):
            is_dismissed = sentence.kind in PRESENT_RISK and _quote_it(dismissed, session, sentence)
            about = [group for group in raised if _quote_it(group, session, sentence)]
            if about or not is_dismissed:
                found.setdefault((about or raised or begun)[0][0].id, []).append(
                    (session, sentence)
                )
    return found


def _lasts_over(items: Sequence[RiskView], day: date) -> bool:
    first = items[0]
    last_day = date.max if first.state is RiskState.OPEN else first.closed_on or items[-1].day
    return first.day <= day <= last_day


def _quote_it(items: Sequence[RiskView], session: SessionSummary, sentence: Sentence) -> bool:
    own = (quote for item in items if item.session_id == session.id for quote in item.quotes)
    return any(q.revision == session.revision and q.span.overlaps(sentence.span) for q in own)


def _episode(
    items: Sequence[RiskView], written: Sequence[tuple[SessionSummary, Sentence]]
) -> Episode:
    def of_kind(*kinds: str) -> list[Dated]:
        return [(session.day, s.text) for session, s in written if s.kind in kinds]

    history = [
        (s.day, sentence.text)
        for s, sentence in written
        if sentence.kind not in ("danger", "safeguard")
    ]
    for item in items:
        told = [sentence.span for session, sentence in written if session.id == item.session_id]
        said = [item.note, *(_untold(quote, told) for quote in item.quotes)]
        history += [(item.day, words) for words in said if words]
    history.sort(key=lambda line: line[0])
    return value_of(
        Episode,
        items[0],
        items=items,
        gravest=of_kind("danger"),
        history=history,
        done=of_kind("safeguard"),
    )


def _untold(quote: Quote, told: Sequence[Span]) -> str:
    """The quote's words, less any whole sentence of them that the episode already gives."""
    if quote.text in " ".join(span.quote for span in told):
        return ""
    if quote.role is not Role.RECAP:
        return quote.in_context
    words = quote.text
    for span in told:
        if span.overlaps(quote.span) and words.count(span.quote) == 1:
            words = words.replace(span.quote, "")
    return " ".join(words.split())


def _by_day(lines: Sequence[Dated]) -> str:
    days: dict[date, list[str]] = {}
    for day, words in dict.fromkeys(lines):
        days.setdefault(day, []).append(as_sentence(words))
    return "\n".join(f"{long_date(day)}: {' '.join(words)}" for day, words in days.items())
