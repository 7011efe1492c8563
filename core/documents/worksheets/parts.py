"""What a worksheet starts with: the client's own words, where they are safe to take home."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from core.chart.facts.decided import Decided
from core.chart.findings.review import FindingView, findings_of
from core.chart.homework import HomeworkView, homework_of
from core.documents.for_the_client import plainly
from core.documents.material import from_record, source_of
from core.documents.scope import TOP, Scope
from core.documents.thought_chains import situation_of
from core.documents.worksheets.layout import TECHNIQUE_OF
from core.documents.written import Written
from core.domain.document import Entry, Kind
from core.domain.facts import Thought
from core.domain.turns import Quote
from core.domain.vocabulary import Role, Status
from core.reading.listener import as_thought
from core.text.english.risk_words import may_touch_on_risk
from core.text.english.trim import as_sentence, quoted
from core.text.english.words import keywords

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_MOST_STEPS, _RECENT = 5, 3
Part = Callable[[Scope], Iterable[Entry]]


@dataclass(frozen=True)
class _Said:
    """A thought in the client's own words."""

    words: str
    quote: Quote
    recap: Written


def _said(scope: Scope, session_id: str, quote: Quote) -> _Said:
    """A recap's words are the client's only where it quotes them."""
    recap = next(each for each in scope.recaps if each.session_id == session_id)
    if quote.role is Role.CLIENT:
        return _Said(as_thought(quote.text), quote, recap)
    around = " ".join(each.text for each in recap.sentences if each.span.overlaps(quote.span))
    own = (each for each in _QUOTED.findall(around) if each in quote.text or quote.text in each)
    return _Said(next(own, ""), quote, recap)


def _chosen(scope: Scope, *types: str) -> _Said | None:
    """The fullest recent thought of the top target or, failing those, of any that is confirmed."""
    findings = [f for f in findings_of(scope.db, scope.client_id) if f.status is Status.CONFIRMED]
    facts = [each for each in scope.decided if each.status is Status.CONFIRMED]
    groups: list[Sequence[FindingView | Decided]] = [
        *(each.occurrences for each in scope.patterns.active if not types or each.type in types),
        [finding for finding in findings if not types or finding.type in types],
        [each for each in facts if isinstance(each.fact, Thought)],
    ]
    for group in groups:
        recent = (_said(scope, each.session_id, each.quote) for each in reversed(group[-_RECENT:]))
        fit = [
            s
            for s in recent
            if s.words and not scope.tells_of_risk(s.recap.session_id, s.quote.span)
        ]
        if fit:
            return max(fit, key=lambda said: len(keywords(said.words)))
    return None


def _thought(scope: Scope, *types: str) -> Iterator[Entry]:
    if said := _chosen(scope, *types):
        source = source_of(said.quote, said.recap.session_id, said.recap.day)
        yield from_record(quoted(as_sentence(said.words)), source=source)


def _situation(scope: Scope) -> Iterator[Entry]:
    if said := _chosen(scope):
        for text, span in situation_of(said.recap.sentences, said.quote.span):
            if words := plainly(text):
                yield said.recap.entry(words, span, "situation")


def _experiment(scope: Scope) -> HomeworkView | None:
    tasks = reversed(homework_of(scope.db, scope.client_id))
    return next((task for task in tasks if task.set.prediction and not task.set.outcome), None)


def _prediction(scope: Scope) -> Iterable[Entry]:
    if task := _experiment(scope):
        return [from_record(as_sentence(task.set.prediction), task.id, "prediction")]
    return _thought(scope, "fortune_telling", "mind_reading", "magnification")


def _test(scope: Scope) -> Iterator[Entry]:
    if (task := _experiment(scope)) and (words := plainly(task.set.task)):
        yield from_record(words, task.id)


def _goals(scope: Scope) -> Iterable[Entry]:
    plain = filter(None, map(plainly, scope.client.details.goals))
    return map(from_record, islice(plain, TOP))


def _feared(scope: Scope) -> Iterable[Entry]:
    """The tasks that were set after exposure in a session, which are steps already agreed."""
    faced = {use.session_id for use in scope.uses if use.technique.key == TECHNIQUE_OF[Kind.LADDER]}
    tasks = (task for task in homework_of(scope.db, scope.client_id) if task.session_id in faced)
    return map(
        from_record, [*filter(None, (plainly(task.set.task) for task in tasks))][-_MOST_STEPS:]
    )


def _safely(part: Part, scope: Scope) -> Iterator[Entry]:
    """A client in danger gets nothing: a sheet can be found, and their fear is no error."""
    for entry in () if scope.dangers else part(scope):
        flagged = (scope.tells_of_risk(each.session_id, each.span) for each in entry.sources)
        if not (may_touch_on_risk(entry.text) or any(flagged)):
            yield entry


_PARTS: dict[str, Part] = {
    "sheet_thought": _thought,
    "sheet_situation": _situation,
    "sheet_prediction": _prediction,
    "sheet_test": _test,
    "sheet_goals": _goals,
    "sheet_feared": _feared,
}
PARTS = {name: partial(_safely, part) for name, part in _PARTS.items()}
