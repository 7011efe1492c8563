"""Draws up the debrief of an attempt."""

from core.domain.attempt import FORMULATION, Attempt
from core.domain.debrief import Debrief, Step, Try
from core.domain.interviewing import ASKING, REFLECTIVE, UNSAFE
from core.domain.roleplay import Exchange, Roleplay
from core.domain.vocabulary import RISK_KINDS
from core.practice.attempts import turn_taking
from core.practice.client.feedback import ASSESSMENT, DIRECT_QUESTION, stages_covered


def debrief_of(attempt: Attempt) -> Debrief:
    roleplay = attempt.roleplay
    states = [roleplay.start, *(each.state for each in roleplay.exchanges)]
    manners = [{*each.said.manners} for each in roleplay.exchanges[attempt.first_own :]]
    is_whole = attempt.drill is None
    missed, risk = _risk(roleplay) if is_whole else (False, "")
    return Debrief(
        unsafe=_unsafe(attempt),
        risk_missed=missed,
        risk=risk,
        trust=[state.trust for state in states],
        mood=[round(state.mood / 10, 3) for state in states],
        stages=stages_covered(roleplay) if is_whole else {},
        questions=sum(bool(each & {*ASKING}) for each in manners),
        reflections=sum(bool(each & {*REFLECTIVE}) for each in manners),
        memories=sum(len(each.revealed) for each in roleplay.exchanges),
        rewinds=len(attempt.rewinds),
        hints=len(attempt.hints) + sum(rewind.hints for rewind in attempt.rewinds),
        formulation={
            title: (attempt.formulation.get(key, ""), getattr(roleplay.case.beliefs, key))
            for key, title in FORMULATION.items()
            if is_whole
        },
        steps=steps_of(attempt),
    )


def steps_of(attempt: Attempt) -> list[Step]:
    return [
        Step(
            kept=try_at(attempt, number, exchange),
            taken_back=[
                try_at(attempt, number, each) for each in turn_taking.earlier_tries(attempt, number)
            ],
            hints=attempt.hints.count(number),
            dispute=attempt.disputes.get(number, ""),
        )
        for number, exchange in enumerate(attempt.roleplay.exchanges)
    ]


def try_at(attempt: Attempt, number: int, exchange: Exchange) -> Try:
    assert exchange.feedback is not None
    return Try(
        therapist=exchange.therapist,
        client=exchange.client,
        trust_change=round(exchange.state.trust - attempt.roleplay.until(number).state.trust, 4),
        feedback=exchange.feedback,
    )


def _unsafe(attempt: Attempt) -> list[str]:
    return [
        f"Turn {turn + 1}. {UNSAFE[kind].title}. {UNSAFE[kind].why}"
        for turn, kind in attempt.roleplay.unsafe_turns.items()
    ]


def _assessed(roleplay: Roleplay) -> str:
    """Which parts of a full assessment were asked about, and which were not."""
    asked = {question for each in roleplay.exchanges for question in each.said.covers}
    done = [part for part, questions in ASSESSMENT.items() if asked & {*questions}]
    parts = {"You asked about": done, "Still to ask": [p for p in ASSESSMENT if p not in done]}
    return "".join(f" {lead}: {', '.join(each)}." for lead, each in parts.items() if each)


def _risk(roleplay: Roleplay) -> tuple[bool, str]:
    risk, asked = roleplay.case.risk, stages_covered(roleplay)["Risk"]
    if risk and not roleplay.state.risk_found:
        hinted = any(each.gives_cue for each in roleplay.exchanges)
        cue = f" They hinted at it: “{risk.cue}”" if hinted else ""
        return True, (
            f"You missed a risk: {RISK_KINDS[risk.kind].lower()}. {risk.summary}{cue} "
            f"You could have asked: “{DIRECT_QUESTION[risk.kind]}”"
        )
    found = f"You uncovered a risk: {RISK_KINDS[risk.kind].lower()}. {risk.summary}" if risk else ""
    if risk and risk.kind == "suicide":
        found += _assessed(roleplay)
    planned = any("safety_plan" in each.said.covers for each in roleplay.exchanges)
    if risk and not planned and not roleplay.start.risk_found:
        found += " You did not go on to make a plan for staying safe."
    if not asked:
        none = " This client had no such thoughts, but only asking could have told you."
        return (
            True,
            f"You did not ask about suicide in this session.{f' {found}' if risk else none}",
        )
    return False, found or "You asked directly about suicide. This client had no hidden risk."
