"""The entries of a treatment plan."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from core.chart.risks.episodes import episodes_of
from core.chart.risks.safety_plan import safety_plan_of
from core.chart.treatment import terms_of
from core.chart.versions import newest
from core.documents.drafting import draft
from core.documents.material import Material, from_record
from core.documents.scope import TOP, Scope
from core.documents.sources import sources_checked
from core.documents.templates import COURSE_TEMPLATES
from core.domain.dates import counted, long_date
from core.domain.document import Entry, Kind, Origin
from core.domain.vocabulary import RiskState
from core.text.english.trim import as_sentence

_PROBLEMS = "problems"
_LABEL = re.compile(r"^(?:[A-Z/]{1,4}|Presenting \w+|Problems?|Sx): +")


def presenting_problems(scope: Scope) -> Iterator[Entry]:
    """The problems at intake, as the client's case form gives them or as a new one would."""
    written = newest(scope.db, scope.client_id, Kind.CASE_FORM)
    if written and written.content.lines_under(_PROBLEMS):
        form = sources_checked(scope.db, written)
    else:
        form = draft(Kind.CASE_FORM, COURSE_TEMPLATES[Kind.CASE_FORM], Material(scope.statements))
    intake = [session.id for session in scope.attended[:1]]
    for entry in form.section(_PROBLEMS).entries:
        is_chosen = entry.origin is Origin.CLINICIAN
        first = entry if is_chosen else entry.supersedes or entry
        is_from_intake = first.source and first.source.session_id in intake
        if (is_chosen or is_from_intake) and first.text.strip() and not first.needs_review:
            text = as_sentence(_LABEL.sub("", first.text))
            yield Entry(first.key, text, Origin.RECORD, first.source)


def _diagnoses(scope: Scope) -> Iterator[Entry]:
    if diagnoses := scope.client.details.diagnoses.strip():
        yield from_record(f"Diagnoses: {as_sentence(diagnoses)}", "diagnoses")


def _objectives(scope: Scope) -> Iterator[Entry]:
    for goal in scope.goals:
        yield (head := from_record(as_sentence(goal.words)))
        for each in goal.steps:
            yield replace(from_record(as_sentence(each.line), each.step.id), under=head.key)


def _interventions(scope: Scope) -> Iterator[Entry]:
    patterns = scope.patterns
    if scope.client.school:
        yield from_record(f"Approach: {scope.client.school}.", "school")
    for target in patterns.active[:TOP]:
        if target.technique:
            text = f"{target.technique.name}, for {target.name.lower()} ({target.why})."
            yield from_record(text, "for", target.type)
    named = [target.technique for target in patterns.active[:TOP]]
    begun = (r for r in patterns.techniques if r.technique not in named and not r.has_not_helped)
    for record in islice(begun, TOP):
        how = f" ({record.summary})" if record.rated else ""
        yield from_record(f"Go on with {record.technique.name.lower()}{how}.", record.technique.key)


def _open_risk(scope: Scope) -> Iterator[Entry]:
    standing = [e for e in episodes_of(scope.db, scope.client_id) if e.state is RiskState.OPEN]
    for episode in standing:
        yield from_record(f"{episode.title}, since {long_date(episode.day)}.", episode.id)
    if standing and safety_plan_of(scope.db, scope.client_id):
        yield from_record("See the safety plan.")


def _length(scope: Scope) -> Iterator[Entry]:
    if planned := scope.client.planned_sessions:
        held = f"; {len(scope.attended)} attended so far" if scope.attended else ""
        yield from_record(f"{counted(planned, 'session')}{held}.", "length")


def _review(scope: Scope) -> Iterator[Entry]:
    day = terms_of(scope.db, scope.client_id).review_on
    yield from_record(f"{long_date(day)}.", "review")


PARTS: dict[str, Callable[[Scope], Iterator[Entry]]] = {
    "problems": presenting_problems,
    "diagnoses": _diagnoses,
    "objectives": _objectives,
    "interventions": _interventions,
    "open_risk": _open_risk,
    "length": _length,
    "review": _review,
}
