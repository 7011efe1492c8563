"""Entries drawn from what the clinician has confirmed in a client's record."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from core.chart.findings.review import FindingView, findings_of, grouped
from core.chart.homework import homework_of
from core.chart.sessions.record import transcript_of
from core.chart.techniques import technique_list
from core.documents import (
    for_the_client,
    material,
    plan_parts,
    relapse_parts,
    risk_parts,
    treatment_parts,
)
from core.documents.letters import parts as letter_parts
from core.documents.material import Flagged, Material, from_record, source_of
from core.documents.passages import Passages
from core.documents.scope import TOP, Scope
from core.documents.thought_chains import thought_chains
from core.documents.worksheets import parts as worksheet_parts
from core.domain.dates import counted, long_date
from core.domain.document import Entry, Template
from core.domain.turns import Quote
from core.domain.vocabulary import OUTCOME_NAMES, Role, Status
from core.reading.statements import Statement
from core.text.english.trim import as_sentence
from core.vault.database import Db


def material_from_record(
    db: Db, client_id: str, session_id: str | None, template: Template
) -> Material:
    """The material in a client's record for one session or, without one, the whole course."""
    scope = Scope(db, client_id, session_id)
    wanted = {name[1:] for h in template.headings for name in h.draws_on if name.startswith("@")}
    parts = {name: list(_PARTS[name](scope)) for name in sorted(wanted)}
    recap = scope.recaps[0] if session_id and scope.recaps else None
    # Reading every statement is slow, and some documents draw on none.
    statements = _not_entered(scope) if template.draws_on_statements else []
    thoughts, risks = cache(partial(_flagged_thoughts, scope)), lambda: scope.risk_words
    return Material(statements, parts, thoughts, risks, recap)


def _not_entered(scope: Scope) -> list[Statement]:
    """The statements, but for those of a task or technique on which the clinician has decided."""
    steps = (each for each in scope.decided if each.fact.kind in ("task", "work"))
    entered = Passages((step.session_id, step.quote.span) for step in steps)
    return [
        said
        for said in scope.statements
        if not (said.section in ("homework", "intervention") and entered.overlap(said))
    ]


def _flagged_thoughts(scope: Scope) -> Flagged:
    findings = findings_of(scope.db, scope.client_id, scope.session_id)
    return [(f.session_id, f.quote.span) for f in findings if f.status != Status.DISMISSED]


def _history(scope: Scope) -> Iterator[Entry]:
    details = scope.client.details
    for label, text in (("Diagnoses", details.diagnoses), ("Medication", details.medication)):
        if text.strip():
            yield from_record(f"{label}: {as_sentence(text.strip())}", label)


def _goals(scope: Scope) -> Iterator[Entry]:
    return (from_record(as_sentence(goal)) for goal in scope.client.details.goals)


def _school(scope: Scope) -> Iterator[Entry]:
    if scope.client.school:
        yield from_record(scope.client.school, "school")


def _scores(scope: Scope) -> Iterator[Entry]:
    for trend in scope.patterns.trends:
        if scope.session_id is None:
            yield from_record(f"{trend.summary}.", trend.instrument.key)
            continue
        for measure_id, sitting in trend.sittings.items():
            session = scope.sessions[0]
            if (
                sitting.day == session.day
                and session.number
                and not scope.is_told_in_the_note(measure_id)
            ):
                yield from_record(f"{sitting.summary}.", measure_id)


def _thought(finding: FindingView) -> Entry:
    source = source_of(finding.quote, finding.session_id, finding.day)
    return from_record(
        material.thought_line(finding.type, finding.quote), finding.id, source=source
    )


def _thoughts(scope: Scope) -> Iterator[Entry]:
    if scope.session_id is None:
        latest = (target.occurrences[-1] for target in scope.patterns.active[:TOP])
        return (_thought(finding) for finding in latest if not _is_in_a_chain(finding, scope))
    findings = findings_of(scope.db, scope.client_id, scope.session_id)
    return (_thought(same[0]) for same in grouped(findings) if same[0].status is Status.CONFIRMED)


def _is_in_a_chain(finding: FindingView, scope: Scope) -> bool:
    own = (
        s
        for written in scope.recaps
        if written.session_id == finding.session_id
        for s in written.sentences
    )
    return any(mark.span.overlaps(finding.quote.span) for s in own for mark in s.marked("thought"))


def _chains(scope: Scope) -> Iterator[Entry]:
    names = {key: technique.name for key, technique in technique_list(scope.db).items()}
    return thought_chains(scope.recaps, names)


def _phrases(mark: str, scope: Scope) -> Iterator[Entry]:
    return for_the_client.phrases(scope.recaps, mark)


def _patterns(scope: Scope, most: int = TOP) -> Iterator[Entry]:
    for target in scope.patterns.active[:most]:
        latest, seen = target.occurrences[-1], len(target.seen)
        text = f"{target.name}, in {seen} of {counted(len(target.severities), 'reviewed session')}."
        source = source_of(latest.quote, latest.session_id, latest.day)
        yield from_record(text, "pattern", target.type, source=source)


def _techniques(scope: Scope) -> Iterator[Entry]:
    for technique in dict.fromkeys(use.technique for use in scope.uses):
        uses = [use for use in scope.uses if use.technique == technique]
        days = ", ".join(dict.fromkeys(long_date(use.day) for use in uses))
        quote = uses[0].quote if scope.session_id else None
        source = source_of(quote, uses[0].session_id, uses[0].day) if quote else None
        text = f"{technique.name}." if scope.session_id else f"{technique.name}: {days}."
        yield from_record(text, "technique", technique.key, source=source)


def _skills(scope: Scope) -> Iterator[Entry]:
    for session in scope.sessions if scope.session_id else ():
        transcript = transcript_of(scope.db, session.id)
        for line, span in material.skill_lines(transcript.turns, transcript.skills):
            quote = Quote(span, Role.THERAPIST, session.revision)
            yield from_record(line, source=source_of(quote, session.id, session.day))


def _ratings(scope: Scope) -> Iterator[Entry]:
    for view in scope.uses:
        dated = "" if scope.session_id else f", {long_date(view.day)}"
        if view.use.how_it_went:
            yield from_record(f"{view.technique.name}{dated}: {view.use.how_it_went}.", view.id)


def _homework(scope: Scope) -> Iterator[Entry]:
    tasks = [
        task
        for task in homework_of(scope.db, scope.client_id)
        if scope.covers(task.session_id) and not scope.is_told_in_the_note(task.id)
    ]
    for task in tasks:
        text = as_sentence(task.set.task)
        if task.set.prediction:
            text += f" Prediction: {as_sentence(task.set.prediction)}"
        if scope.session_id is None:
            text = f"{long_date(task.day)}: {text}"
            if task.set.outcome:
                result = f": {task.set.result}" if task.set.result else ""
                text += " " + as_sentence(OUTCOME_NAMES[task.set.outcome] + result)
        yield from_record(text, task.id)


def _progress(scope: Scope) -> Iterator[Entry]:
    yield from (
        from_record(f"{t.summary}.", t.instrument.key) for t in scope.patterns.trends if t.change
    )
    for kind, name, first, last in scope.eased:
        yield from_record(
            f"{name}: severity {first} at first, {last} when last seen.", "eased", kind
        )


_PARTS: dict[str, Callable[[Scope], Iterator[Entry]]] = {
    "history": _history,
    "goals": _goals,
    "school": _school,
    "risk": risk_parts.risk,
    "scores": _scores,
    "thoughts": _thoughts,
    "chains": _chains,
    "patterns": _patterns,
    "target": lambda scope: _patterns(scope, 1),
    "techniques": _techniques,
    "skills": _skills,
    "ratings": _ratings,
    "homework": _homework,
    "progress": _progress,
    "my_progress": relapse_parts.my_progress,
    "my_skills": relapse_parts.my_skills,
    "my_signs": relapse_parts.my_signs,
    "my_actions": relapse_parts.my_actions,
    "my_help": relapse_parts.my_help,
    "people": relapse_parts.people,
    "professionals": relapse_parts.professionals,
    **plan_parts.PARTS,
    **treatment_parts.PARTS,
    **letter_parts.PARTS,
    **worksheet_parts.PARTS,
    **{part: partial(_phrases, mark) for part, mark in for_the_client.PARTS.items()},
}
