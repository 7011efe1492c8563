"""Which statements earn a place under a heading: clear ones, with no repeats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.documents.substance import substance
from core.domain.document import Entry, Heading
from core.domain.vocabulary import SHARED_SECTIONS, Role
from core.reading.statements import Statement
from core.text.english.words import is_backchannel, keywords

# A clinician's own sentence, or a heading that gathers many kinds, is hard to get wrong.
_SURE, _SURE_ENOUGH, _MANY_KINDS = 0.85, 0.4, 8
_SURE_OF_A_STEP = 0.7
_REPEAT = 0.75
_SAME_SUBJECT = 0.62
_FEWEST_KEYWORDS, _ENOUGH_KEYWORDS, _MOST_PASSED_OVER = 2, 6, 100
# These describe a present state, which a later session may bring up to date.
_STATES = frozenset({"background", "problem", "emotion", "impact", "stance", "history"})


@dataclass(frozen=True)
class Pick:
    statement: Statement
    worth: float
    order: int
    supersedes: Statement | None = None


def candidates(
    headings: Sequence[Heading], statements: Sequence[Statement], taken: Sequence[Entry]
) -> dict[Heading, list[Pick]]:
    """The statements that could go under each heading. Each is offered to one heading at most."""
    offered: dict[Heading, list[Pick]] = {heading: [] for heading in headings}
    for order, statement in enumerate(statements):
        best, fit = best_heading(statement, headings)
        easy = best.draws_on[_MANY_KINDS:] or statement.role is Role.RECAP
        sure = _SURE_ENOUGH if easy else _SURE
        if statement.section in SHARED_SECTIONS and statement.role is not Role.RECAP:
            sure = _SURE_OF_A_STEP
        if fit >= sure and not is_quoted(statement, taken) and (worth := substance(statement)):
            offered[best].append(Pick(statement, fit * worth, order))
    return offered


def best_heading(statement: Statement, headings: Sequence[Heading]) -> tuple[Heading, float]:
    fits = {h: sum(statement.sections.get(kind, 0) for kind in h.draws_on) for h in headings}
    return max(fits.items(), key=lambda fit: fit[1])


def passed_over(
    headings: Sequence[Heading], statements: Sequence[Statement], taken: Sequence[Entry]
) -> list[tuple[Heading, Statement]]:
    """The spoken statements that belong under a heading but are in no entry, the fullest first.

    One may be too rambling to quote, and still worth a line.
    """
    told = [statement for statement in statements if is_quoted(statement, taken)]
    placed = [
        (*best_heading(statement, headings), statement)
        for statement in statements
        if statement.role is not Role.RECAP and _tells_something(statement)
    ]
    placed.sort(key=lambda each: -each[1] * min(len(each[2].keywords), _ENOUGH_KEYWORDS))
    found: list[tuple[Heading, Statement]] = []
    for heading, fit, statement in placed:
        if len(found) == _MOST_PASSED_OVER:
            break
        if fit >= _SURE_ENOUGH and not any(repeats(statement, t) for t in told):
            told.append(statement)
            found.append((heading, statement))
    return found


def _tells_something(statement: Statement) -> bool:
    quote = statement.span.quote
    only_asks = quote.endswith("?") and statement.section not in SHARED_SECTIONS
    return len(statement.keywords) >= _FEWEST_KEYWORDS and not (only_asks or is_backchannel(quote))


def is_quoted(statement: Statement, entries: Sequence[Entry]) -> bool:
    sources = (source for entry in entries for source in entry.sources)
    return any(
        s.session_id == statement.session_id and s.span.overlaps(statement.span) for s in sources
    )


def choose(offered: Sequence[Pick], most: int, ready: Sequence[Entry]) -> list[Pick]:
    """Up to `most` of the worthiest picks, with no repeats, in the order they were said."""
    known = [{*keywords(entry.text)} for entry in ready]
    waiting = [pick for pick in _brought_up_to_date(offered) if not _covered(pick.statement, known)]
    chosen: list[Pick] = []
    kinds: Counter[str] = Counter()
    while waiting and len(chosen) < most:
        # Each further statement of one kind is worth less, so that a heading covers more ground.
        best = max(waiting, key=lambda pick: pick.worth * 0.85 ** kinds[pick.statement.section])
        chosen.append(best)
        kinds[best.statement.section] += 1
        waiting = [pick for pick in waiting if not repeats(pick.statement, best.statement)]
    return sorted(chosen, key=lambda pick: pick.order)


def _brought_up_to_date(offered: Sequence[Pick]) -> list[Pick]:
    current: list[Pick] = []
    for pick in offered:
        earlier = next((p for p in current if _updates(pick.statement, p.statement)), None)
        if earlier:
            current.remove(earlier)
            pick = replace(pick, worth=max(pick.worth, earlier.worth), supersedes=earlier.statement)
        current.append(pick)
    return current


def _updates(later: Statement, earlier: Statement) -> bool:
    return (
        later.day != earlier.day
        and later.section == earlier.section in _STATES
        and bool({*later.topics} & {*earlier.topics})
        and later.keywords != earlier.keywords
        and bool({*later.keywords} & {*earlier.keywords})
        and float(later.embedding @ earlier.embedding) >= _SAME_SUBJECT
    )


def repeats(one: Statement, other: Statement) -> bool:
    alike = float(one.embedding @ other.embedding) >= _REPEAT
    return one is other or alike or _covered(one, [{*other.keywords}])


def _covered(statement: Statement, known: Sequence[set[str]]) -> bool:
    own = {*statement.keywords}
    return any(len(own & words) >= 0.6 * min(len(own), max(len(words), 4)) for words in known)
