"""What a worksheet starts with: the client's own words, where they are safe to take home."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from core.chart.findings.review import FindingView
from core.chart.homework import HomeworkView, homework_of
from core.documents.for_the_client import plainly
from core.documents.material import from_record, source_of
from core.documents.scope import TOP, Scope
from core.documents.thought_chains import situation_of
from core.documents.worksheets.layout import TECHNIQUE_OF
from core.documents.written import Written
from core.domain.document import Entry, Kind
from core.domain.vocabulary import Role
from core.reading.listener import as_thought
from core.text.english.risk_words import may_touch_on_risk
from core.text.english.trim import as_sentence, quoted
from core.text.english.words import keywords

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_MOST_STEPS, _RECENT = 5, 3
Part = Callable[[Scope], Iterable[Entry]]


def _own_words(finding: FindingView, scope: Scope) -> str:
    """A recap's words are the client's only where it quotes them."""
    quote = finding.quote
    if quote.role is Role.CLIENT:
        return as_thought(quote.text)
    around = (s.text for s in _recap_of(finding, scope).sentences if s.span.overlaps(quote.span))
    quotations = _QUOTED.findall(" ".join(around))
    return next((each for each in quotations if each in quote.text or quote.text in each), "")


def _recap_of(finding: FindingView, scope: Scope) -> Written:
    return next(each for each in scope.recaps if each.session_id == finding.session_id)


def _chosen(scope: Scope, *types: str) -> FindingView | None:
    """The fullest recent thought of the top target, or of the top one among these types."""
    for target in (each for each in scope.patterns.active if not types or each.type in types):
        recent = reversed(target.occurrences[-_RECENT:])
        fit = [
            f
            for f in recent
            if _own_words(f, scope) and not scope.tells_of_risk(f.session_id, f.quote.span)
        ]
        if fit:
            return max(fit, key=lambda finding: len(keywords(_own_words(finding, scope))))
    return None


def _thought(scope: Scope, *types: str) -> Iterator[Entry]:
    if finding := _chosen(scope, *types):
        source = source_of(finding.quote, finding.session_id, finding.day)
        yield from_record(
            quoted(as_sentence(_own_words(finding, scope))), finding.id, source=source
        )


def _situation(scope: Scope) -> Iterator[Entry]:
    if finding := _chosen(scope):
        written = _recap_of(finding, scope)
        for text, span in situation_of(written.sentences, finding.quote.span):
            if words := plainly(text):
                yield written.entry(words, span, "situation")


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
