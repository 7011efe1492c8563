"""The entries of a session plan, drawn from the brief.

An entry's `about` names what the next write-up should show to have been done.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import assets
from core.brief.brief import Brief
from core.brief.plan import RISK_QUESTIONS, UNSAFE_IN_DANGER
from core.chart.risks.dangers import homework_caution
from core.documents.material import from_record, source_of
from core.documents.scope import Scope
from core.domain.dates import counted, long_date
from core.domain.document import Entry
from core.domain.vocabulary import (
    BUILT_IN_TECHNIQUES,
    DANGER_RISK,
    NOT_DOCUMENTED,
    SUIT_ANY_THOUGHT,
)
from core.reading.listener import as_thought
from core.text.english.trim import as_sentence, shorten

ASK_RISK, REVIEW, SET_HOMEWORK, TECHNIQUE = "plan:risk", "plan:review", "plan:task", "plan:use:"
OWN, MENTION = "plan:own", "plan:words:"
_WORDS = assets.toml("session_plan.toml")
_ABOUT = {"review": REVIEW, "close": SET_HOMEWORK, "own": OWN}
_LONGEST_THOUGHT = 20
_SESSIONS_BEFORE_GOING_DEEPER = 3


def _planned(text: str, about: str, *identity: object) -> Entry:
    return replace(from_record(text, *identity), about=about)


def _agenda(scope: Scope) -> Iterator[Entry]:
    brief = scope.brief
    items, length = brief.plan.items, (brief.last and brief.last.minutes) or _WORDS["usual_minutes"]
    fixed = [round(item.share * length) for item in items]
    open_ended = sum(not item.share for item in items)
    each, spare = divmod(length - sum(fixed), open_ended)
    for item, minutes in zip(items, fixed, strict=True):
        if not item.share:
            minutes, spare = each + spare, 0
        about = _ABOUT.get(item.key.partition("/")[0], "")
        yield _planned(f"{minutes} min: {as_sentence(item.text)}", about, "agenda", item.key)


def _risk(scope: Scope) -> Iterator[Entry]:
    brief = scope.brief
    for risk in brief.open_risks:
        about = ASK_RISK if risk.kind in ("suicide", "self_harm") else MENTION + risk.name.lower()
        yield _planned(f"{risk.name} is open: “{RISK_QUESTIONS[risk.kind]}”", about, risk.kind)
    for check in brief.checks:
        yield from_record(f"{check.title}. {as_sentence(check.said[0])}", check.id)
    if brief.open_risks:
        step = (
            "Go through the safety plan." if brief.safety_plan else "Write a safety plan together."
        )
        yield _planned(step, MENTION + "safety plan")
    if not any(risk.kind == "suicide" for risk in brief.open_risks):
        is_known = brief.risk_last_asked != NOT_DOCUMENTED
        when = f" Last asked {brief.risk_last_asked}." if is_known else ""
        yield _planned(_WORDS["ask_about_suicide"] + when, ASK_RISK, "suicide")
    if brief.last is None:
        yield from_record(_WORDS["ask_at_first"])


def _review(scope: Scope) -> Iterator[Entry]:
    for task in (task for task in scope.brief.homework if task.set.outcome is None):
        text = f"Set {long_date(task.day)}: {as_sentence(task.set.task)}"
        if task.set.prediction:
            text += f" Compare with the prediction: {as_sentence(task.set.prediction)}"
        yield from_record(text, task.id)


def _is_about_safety(scope: Scope) -> bool:
    """Whether a danger that is not yet known and managed takes the place of the usual work."""
    return any(risk.kind == DANGER_RISK and not risk.managed for risk in scope.brief.open_risks)


def _technique(scope: Scope) -> tuple[str, str, str] | None:
    """The key and name of the technique to try on the target, and why."""
    target, records = scope.brief.plan.target, scope.brief.patterns.techniques
    if target is None or _is_about_safety(scope):
        return None
    barred = {record.technique.key for record in records if record.has_not_helped}
    if target.technique:
        return target.technique.key, target.technique.name, target.why
    others = (key for key in SUIT_ANY_THOUGHT if key not in barred)
    return next(((key, BUILT_IN_TECHNIQUES[key], "suits any thought") for key in others), None)


def _way(scope: Scope) -> dict[str, Any]:
    """The steps, the way out of a stall and the homework that go with today's work."""
    brief, techniques = scope.brief, _WORDS["techniques"]
    if technique := _technique(scope):
        return dict(techniques.get(technique[0], techniques["any"]))
    phase = "staying_well" if brief.plan.consolidates else "no_target"
    phase = phase if brief.last else "first_session"
    return dict(_WORDS["danger" if _is_about_safety(scope) else phase])


def _thought(brief: Brief) -> str:
    quote = brief.plan.target.occurrences[-1].quote.text if brief.plan.target else ""
    return shorten(as_thought(quote), _LONGEST_THOUGHT)


def _target(scope: Scope) -> Iterator[Entry]:
    brief = scope.brief
    if (target := brief.plan.target) and _technique(scope):
        latest, sessions = target.occurrences[-1], counted(len(target.severities), "session")
        text = f"{target.name}, in {len(target.seen)} of {sessions}: “{_thought(brief)}”."
        source = source_of(latest.quote, latest.session_id, latest.day)
        yield from_record(text, "target", target.type, source=source)
    if technique := _technique(scope):
        key, name, why = technique
        yield _planned(f"{name}: {why}.", TECHNIQUE + key, "technique", key)
    else:
        yield from_record(_way(scope)["target"])
    for record in (record for record in brief.patterns.techniques if record.has_not_helped):
        yield from_record(f"Leave out {record.technique.name.lower()}: {record.summary}.")


def _steps(scope: Scope) -> Iterator[Entry]:
    target, steps = scope.brief.plan.target, _way(scope)["steps"]
    if target and _technique(scope):
        steps = [_WORDS["is_it_testable"], _WORDS["rate_before"], *steps, _WORDS["rate_after"]]
        is_stubborn = len(target.seen) >= _SESSIONS_BEFORE_GOING_DEEPER
        steps += [_WORDS["go_deeper"]] * (is_stubborn and not scope.brief.open_risks)
    return (from_record(step.format(thought=_thought(scope.brief)), step) for step in steps)


def _stalls(scope: Scope) -> Iterator[Entry]:
    yield from_record(_way(scope)["stalls"])
    if technique := _technique(scope):
        barred = (technique[0], *(UNSAFE_IN_DANGER if scope.dangers else ()))
        records = scope.brief.patterns.techniques
        kept = (r for r in records if r.is_worth_keeping and r.technique.key not in barred)
        if record := next(kept, None):
            yield from_record(f"Switch to {record.technique.name.lower()}: {record.summary}.")
        yield from_record(_WORDS["if_it_is_true"])


def _homework(scope: Scope) -> Iterator[Entry]:
    if scope.dangers:
        # Even a diary can be found and read.
        yield from_record(homework_caution(scope.dangers[0]), "danger")
        yield from_record(_WORDS["beside_a_danger"])
        return
    yield from_record(_way(scope)["homework"])
    if _technique(scope):
        yield from_record(_WORDS["a_smaller_task"])


PARTS: dict[str, Callable[[Scope], Iterator[Entry]]] = {
    "plan_agenda": _agenda,
    "plan_risk": _risk,
    "plan_review": _review,
    "plan_target": _target,
    "plan_steps": _steps,
    "plan_stalls": _stalls,
    "plan_homework": _homework,
}
