"""Which statements earn a place under a heading: clear ones, with no repeats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.documents.passages import Passages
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
    headings: Sequence[Heading], statements: Sequence[Statement], taken: Passages
) -> dict[Heading, list[Pick]]:
    """The statements that could go under each heading. Each is offered to one heading at most."""
    offered: dict[Heading, list[Pick]] = {heading: [] for heading in headings}
    for order, statement in enumerate(statements):
        best, fit = best_heading(statement, headings)
        easy = best.draws_on[_MANY_KINDS:] or statement.role is Role.RECAP
        sure = _SURE_ENOUGH if easy else _SURE
        if statement.section in SHARED_SECTIONS and statement.role is not Role.RECAP:
            sure = _SURE_OF_A_STEP
        if fit >= sure and not taken.overlap(statement) and (worth := substance(statement)):
            offered[best].append(Pick(statement, fit * worth, order))
    return offered


def best_heading(statement: Statement, headings: Sequence[Heading]) -> tuple[Heading, float]:
    fits = [sum([statement.sections.get(kind, 0) for kind in h.draws_on]) for h in headings]
    return headings[fits.index(best := max(fits))], best


def passed_over(
    headings: Sequence[Heading], statements: Sequence[Statement], taken: Sequence[Entry]
) -> list[tuple[Heading, Statement]]:
    """The spoken statements that belong under a heading but are in no entry, the fullest first.

    One may be too rambling to quote, and still worth a line.
    """
    told = [*filter(Passages.quoted_in(taken).overlap, statements)]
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


def choose(offered: Sequence[Pick], most: int, ready: Sequence[Entry]) -> list[Pick]:
    """Up to `most` of the worthiest picks, with no repeats, in the order they were said."""
    known = [{*keywords(text)} for text in {entry.text for entry in ready}] if offered else []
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
    current: dict[Statement, Pick] = {}
    # Only a state that has a topic can be brought up to date, and only by one of its own kind.
    states: dict[str, list[Statement]] = {section: [] for section in _STATES}
    for pick in offered:
        said = pick.statement
        if said.topics and (alike := states.get(said.section)) is not None:
            if earlier := next((each for each in alike if _updates(said, each)), None):
                alike.remove(earlier)
                worth = max(pick.worth, current.pop(earlier).worth)
                pick = replace(pick, worth=worth, supersedes=earlier)
            alike.append(said)
        current[said] = pick
    return [*current.values()]


def _updates(later: Statement, earlier: Statement) -> bool:
    return (
        later.day != earlier.day
        and later.keywords != earlier.keywords
        and bool({*later.topics} & {*earlier.topics})
        and bool({*later.keywords} & {*earlier.keywords})
        and float(later.embedding @ earlier.embedding) >= _SAME_SUBJECT
    )


def repeats(one: Statement, other: Statement) -> bool:
    alike = float(one.embedding @ other.embedding) >= _REPEAT
    return one is other or alike or _covered(one, [{*other.keywords}])


def _covered(statement: Statement, known: Sequence[set[str]]) -> bool:
    own = {*statement.keywords}
    return any(len(own & words) >= 0.6 * min(len(own), max(len(words), 4)) for words in known)
