"""What a letter says of risk: the clinician's own words, and never a grade."""

from collections.abc import Iterator
from datetime import date

from core.chart.risks.episodes import Dated, Episode, episodes_of
from core.chart.risks.safety_plan import safety_plan_of
from core.chart.versions import note_of
from core.documents.letters.wording import WORDS, sentence
from core.documents.scope import Scope
from core.domain.dates import long_date
from core.domain.document import Entry
from core.domain.recap import Place
from core.domain.vocabulary import RiskState
from core.text.english.risk_words import may_touch_on_risk
from core.text.english.sentences import sentences
from core.text.english.shorthand import spelled_out
from core.text.english.trim import as_sentence

_OPENINGS = {
    RiskState.OPEN: "open_risk",
    RiskState.CLOSED: "closed_risk",
    RiskState.HISTORY: "past_risk",
}


def risk_paragraph(scope: Scope) -> Iterator[Entry]:
    episodes = episodes_of(scope.db, scope.client_id)
    episodes.sort(key=lambda episode: [*_OPENINGS].index(episode.state))
    told = set(_beside_the_point(scope))
    for episode in episodes:
        risk, day = WORDS["risks"][episode.kind], long_date(episode.day)
        yield sentence(_OPENINGS[episode.state], episode.id, risk=risk, day=day)
        yield from _recorded(_essentials(episode), told)
    is_open = any(episode.state is RiskState.OPEN for episode in episodes)
    if is_open and safety_plan_of(scope.db, scope.client_id):
        yield sentence("safety_plan")
    latest = _latest_assessment(scope)
    yield from _recorded(latest, told)
    asked = [session.day for session in scope.sessions if session.asked_about_risk]
    if asked and asked[-1] > (latest[0][0] if latest else date.min):
        yield sentence("asked", day=long_date(asked[-1]))


def _beside_the_point(scope: Scope) -> Iterator[Dated]:
    """A session's length and the like, which a risk item may have quoted along with a score."""
    for written in scope.recaps:
        for each in written.sentences:
            if written.day and (each.place is Place.DETAILS or "setting" in each.kinds):
                yield from (
                    (written.day, words)
                    for words in _plain(each.text)
                    if not may_touch_on_risk(words)
                )


def _plain(line: str) -> list[str]:
    # A quotation stays whole, since a part of it would lose its marks.
    cuts = [(0, len(line))] if "“" in line else sentences(line)
    return [as_sentence(spelled_out(line[start:end])) for start, end in cuts]


def _essentials(episode: Episode) -> list[Dated]:
    """How an episode began, its worst, and how it stands. All between is left to the record."""
    first, last = ({day for day, _ in each} for each in (episode.history[:1], episode.history[-1:]))
    days = first | last if episode.state is RiskState.OPEN else first
    course = [line for line in episode.history if line[0] in days]
    done = episode.done if episode.state is RiskState.OPEN else []
    return sorted([*course, *episode.gravest, *done], key=lambda line: line[0])


def _latest_assessment(scope: Scope) -> list[Dated]:
    for written in reversed(scope.recaps):
        note = note_of(scope.db, scope.client_id, written.session_id or "")
        typed = [each.text for each in written.sentences if each.place is Place.RISK]
        if written.day and (lines := note.content.lines_under(Place.RISK) if note else typed):
            return [(written.day, line) for line in lines]
    return []


def _recorded(lines: list[Dated], told: set[Dated]) -> Iterator[Entry]:
    """A sentence for each day, with those of its lines that have not been `told` yet."""
    days: dict[date, list[str]] = {}
    for day, line in lines:
        for words in _plain(line):
            if (day, words) not in told:
                told.add((day, words))
                days.setdefault(day, []).append(words)
    for day, said in days.items():
        yield sentence("recorded", day, said[0], day=long_date(day), words=" ".join(said))
