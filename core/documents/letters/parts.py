"""The paragraphs of a letter, each made from one part of the record and no other."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from core.brief.brief import is_review_due
from core.chart.diary.next_appointment import next_call
from core.chart.measures.trends import Trend
from core.chart.versions import newest
from core.documents.letters.risk import risk_paragraph
from core.documents.letters.wording import WORDS, run_together, sentence
from core.documents.material import from_record
from core.documents.scope import TOP, Scope
from core.documents.treatment_parts import presenting_problems
from core.domain.dates import counted, long_date
from core.domain.document import Entry, Kind
from core.text.english.risk_words import may_touch_on_risk
from core.text.english.shorthand import spelled_out
from core.text.english.trim import as_sentence

_TITLED = re.compile(r"(?P<title>Dr|Doctor|Prof|Professor)\.? (?P<names>[^,;(\d–]+)", re.IGNORECASE)
_NONE = re.compile(r"(?:none|nil|no|n/?a|-+)\.?", re.IGNORECASE)
_MOST_TECHNIQUES = 6


def _to(scope: Scope) -> Iterator[Entry]:
    if doctor := scope.client.details.doctor.strip():
        yield from_record(doctor, "letter", "to")


def _greeting(scope: Scope) -> Iterator[Entry]:
    """Of more than two names, which are the family's cannot be known, so all are used."""
    if named := _TITLED.match(scope.client.details.doctor.strip()):
        names = named["names"].split()
        yield sentence(
            "greeting", doctor=" ".join([named["title"], *(names if names[2:] else names[-1:])])
        )
    else:
        yield sentence("any_doctor")


def _opening(purpose: str, scope: Scope) -> Iterator[Entry]:
    client, attended = scope.client, scope.attended
    if purpose == "discharge":
        purpose = client.ending or purpose
    elif not attended and purpose != "risk":
        purpose = "unseen"
    text = WORDS["opening"][purpose].format(
        name=client.name,
        first=attended and long_date(attended[0].day),
        ended=client.ended_on and long_date(client.ended_on),
    )
    yield from_record(text, "letter", "opening")


def _problems(scope: Scope) -> Iterator[Entry]:
    """Risk has its own tick, so no problem that tells of it comes in here."""
    problems = [
        replace(entry, text=as_sentence(spelled_out(entry.text)))
        for entry in presenting_problems(scope)
        if not may_touch_on_risk(entry.text)
        and not any(scope.tells_of_risk(each.session_id, each.span) for each in entry.sources)
    ]
    yield from (sentence("problems"), *problems) if problems else ()


def _detail(name: str, scope: Scope) -> Iterator[Entry]:
    if text := getattr(scope.client.details, name).strip():
        entry = sentence(f"no_{name}" if _NONE.fullmatch(text) else name, **{name: text})
        yield replace(entry, text=as_sentence(entry.text))


def _attendance(scope: Scope) -> Iterator[Entry]:
    if days := [long_date(session.day) for session in scope.attended]:
        yield sentence(
            "met" if days[1:] else "met_once", count=len(days), first=days[0], last=days[-1]
        )
    if missed := sum(session.missed for session in scope.sessions):
        yield sentence("missed" if missed > 1 else "missed_one", count=missed)


def _work(scope: Scope) -> Iterator[Entry]:
    records = scope.patterns.techniques
    if scope.client.school:
        yield sentence("school", school=scope.client.school)
    if names := [record.technique.name.lower() for record in records[:_MOST_TECHNIQUES]]:
        yield sentence("techniques" if names[1:] else "technique", techniques=run_together(names))
    helpful = [record.technique.name.lower() for record in records if record.preferred][:TOP]
    if helpful and len(helpful) < len(records):
        yield sentence("helped", techniques=run_together(helpful))


def _scores(scope: Scope) -> Iterator[Entry]:
    return (entry for trend in scope.patterns.trends if trend.points for entry in _course_of(trend))


def _course_of(trend: Trend) -> Iterator[Entry]:
    scale, points = trend.instrument, trend.points
    (first_day, first), (last_day, last) = points[0], points[-1]
    gain, least = trend.gain, scale.reliable_change

    def banded(total: int) -> str:
        return f"{total} ({scale.band(total)})" if scale.band(total) else str(total)

    verdict = "reliably_better" if gain > 0 else "reliably_worse"
    verdict = verdict if abs(gain) >= (least or 0) else "not_reliable"
    yield sentence(
        "scores" if gain else "same_scores" if points[1:] else "one_score",
        scale.key,
        scale=scale.name,
        about=f", for {scale.about}," if scale.about else "",
        moved="fell" if last < first else "rose",
        first=banded(first),
        first_day=long_date(first_day),
        last=banded(last),
        last_day=long_date(last_day),
        verdict=WORDS["wording"][verdict] if least else "",
    )
    # From first to last alone, a relapse would read as progress.
    if trend.worsening and verdict != "reliably_worse":
        best_day, best = trend.best
        yield sentence("slipped", scale.key, best=best, best_day=long_date(best_day))


def _goals(scope: Scope) -> Iterator[Entry]:
    if goals := [spelled_out(goal.words) for goal in scope.goals]:
        yield sentence("goals" if goals[1:] else "goal", goals=run_together(goals))
    if met := [each.aim for goal in scope.goals for each in goal.steps if each.step.met_on]:
        yield sentence("met_objectives", objectives=run_together(map(spelled_out, met)))


def _next(scope: Scope) -> Iterator[Entry]:
    client = scope.client
    if client.planned_sessions:
        yield sentence("planned", sessions=counted(client.planned_sessions, "session"))
    if call := next_call(scope.db, scope.client_id):
        yield sentence("call", day=long_date(call))
    if client.details.next_appointment:
        yield sentence("booked", day=long_date(client.details.next_appointment))
    if client.review_on and not is_review_due(client, date.today()):
        yield sentence("review", day=long_date(client.review_on))


def _staying_well(scope: Scope) -> Iterator[Entry]:
    """Tells only of a signed plan, since a draft may never have reached the client."""
    plan = newest(scope.db, scope.client_id, Kind.RELAPSE_PLAN)
    if plan and plan.signature:
        yield sentence("relapse_plan")
        if signs := [
            line for line in plan.content.lines_under("warnings") if not may_touch_on_risk(line)
        ]:
            yield sentence(
                "warnings", signs=run_together(f"“{s.strip('“”.')}”" for s in signs[:TOP])
            )


PARTS: dict[str, Callable[[Scope], Iterator[Entry]]] = {
    "letter_to": _to,
    "letter_greeting": _greeting,
    **{f"letter_{purpose}": partial(_opening, purpose) for purpose in WORDS["ticked"]},
    "letter_problems": _problems,
    "letter_diagnoses": partial(_detail, "diagnoses"),
    "letter_medication": partial(_detail, "medication"),
    "letter_attendance": _attendance,
    "letter_work": _work,
    "letter_scores": _scores,
    "letter_goals": _goals,
    "letter_safety": risk_paragraph,
    "letter_next": _next,
    "letter_staying_well": _staying_well,
}
