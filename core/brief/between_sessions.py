"""What the record holds about the time since the last session, and the time ahead."""

from collections.abc import Sequence

from core.chart.facts.decided import Decided, sentences_of
from core.chart.risks.episodes import Dated
from core.chart.sessions.record import SessionSummary
from core.domain.dates import long_date, with_date
from core.domain.facts import Coming, Noted
from core.domain.recap import Place
from core.text.english.words import keywords
from core.vault.database import Db

# An event with no date is taken to be ahead for this many entries.
_STILL_AHEAD = 3


def what_happened(db: Db, entries: Sequence[SessionSummary]) -> list[Dated]:
    """Each contact or missed session, in the clinician's words."""
    lines = []
    for entry in entries:
        told = [
            s.text
            for s in sentences_of(db, entry.id)
            if s.place is not Place.DETAILS or entry.missed
        ]
        lines.append((entry.day, f"{entry.title}: {' '.join(told)}" if told else entry.title))
    return lines


def coming_up(
    facts: Sequence[Decided], sessions: Sequence[SessionSummary], last: SessionSummary | None
) -> list[str]:
    """Events that were still ahead at the last session. Of two mentions, the newer stands."""
    recent = {session.id for session in sessions[-_STILL_AHEAD:]}
    lines: dict[frozenset[str], str] = {}
    for each in facts:
        if not isinstance(event := each.fact, Coming):
            continue
        subject = frozenset(word for word in keywords(event.words) if word.isalpha())
        lines = {
            known: line
            for known, line in lines.items()
            if 2 * len(known & subject) <= len(known | subject) - 1
        }
        if event.day is None and each.session_id in recent:
            lines[subject] = f"{event.words} (noted {long_date(each.day)})"
        elif event.day and (last is None or event.day >= last.day):
            lines[subject] = with_date(event.words, event.day)
    return list(lines.values())


def own_plan(facts: Sequence[Decided], entries: Sequence[SessionSummary]) -> list[str]:
    """What the clinician noted for next time, in these entries."""
    ids = {entry.id for entry in entries}
    noted = [
        each.fact.words
        for each in facts
        if each.session_id in ids and isinstance(each.fact, Noted) and each.fact.kind == "next_time"
    ]
    typed = [line.strip() for entry in entries for line in entry.for_next_time.splitlines()]
    return [words[0].upper() + words[1:] for words in dict.fromkeys(noted + typed) if words]
