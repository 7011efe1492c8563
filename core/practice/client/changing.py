"""Reactions to the work of therapy. Insight has to be earned, and belief moves slowly."""

import re

from core.domain.interviewing import TECHNIQUES
from core.domain.roleplay import State
from core.practice.client import phrases
from core.practice.client.reaction import Reaction

# The trust that each kind of work takes.
_TO_UNDERSTAND, _TO_EXAMINE, _TO_OWN_A_RULE, _TO_TAKE_A_TASK = 0.36, 0.38, 0.5, 0.34
_ARROW = (0.34, 0.44, 0.54)
_BELIEF_STEP, _MOST_IN_A_SESSION, _LEAST_BELIEF = 3.0, 18.0, 15.0
_MOOD_STEP = 0.2
_UNDERSTANDING = ("formulation", "model", "chain")
_ON_A_THOUGHT = ("evidence_for", "evidence_against", "alternative", "friend", "costs", "defusion")
_TASK_DETAILS = ("task_when", "task_measure", "prediction", "obstacles")
_LOOKING_BACK = ("progress", "skills", "encouragement")
_STUCK_AS = {
    **dict.fromkeys(_UNDERSTANDING, "understanding"),
    **dict.fromkeys(("notice", "allow", "defusion"), "practice"),
    **dict.fromkeys(_LOOKING_BACK, "too_early"),
    "new_belief": "balanced",
}
_OUT_OF_A_HUNDRED = re.compile(r"100|hundred|percent|per cent|%", re.IGNORECASE)
_TOP_IS_BAD = re.compile(
    r"\b(?:100?|ten) (?:is|being|means|as)(?: \w+){0,3} "
    r"(?:worst|unbearable|panic|most (?:anxious|stressed|depressed|angry|intense|distress))",
    re.IGNORECASE,
)
_OUT_OF_TEN = re.compile(r"\b(?:10|ten)\b", re.IGNORECASE)


def work(reaction: Reaction, question: str) -> None:
    state = reaction.state
    if question in _TASK_DETAILS and state.task == "given":
        reaction.phrase(question)
    elif _is_earned(reaction, question):
        if question in _ON_A_THOUGHT and not state.knows_thought:
            reaction.say_thought()
        for line in reaction.unsaid_answers(question)[:1]:
            reaction.give(question, line)
            break
        else:
            reaction.say_again(reaction.case.answers[question][0])
        state.subject = question
        _take_in(reaction, question)
    else:
        reaction.kind = "stuck"
        reaction.lines.append(reaction.pick(phrases.STUCK[_STUCK_AS.get(question, question)]))
    if question in _TASK_DETAILS and state.task and question not in state.worked:
        state.worked.append(question)
        state.commitment += 0.08


def follow_the_arrow(reaction: Reaction) -> None:
    """Answers a downward-arrow question with the next step towards the core belief.

    This is the only way to the core belief: one step a turn, each on more trust than the last.
    """
    state, steps = reaction.state, reaction.case.beliefs.arrow
    if not state.knows_thought:
        reaction.say_thought()
    elif state.arrow >= len(steps):
        reaction.say_again(steps[-1])
    elif state.trust < _ARROW[-1 if state.arrow == len(steps) - 1 else min(state.arrow, 1)]:
        reaction.phrase("deflect", "deflect")
    else:
        reaction.kind = "belief"
        reaction.lines.append(steps[state.arrow])
        state.arrow += 1


def take_a_task(reaction: Reaction) -> None:
    state = reaction.state
    willing = state.trust >= _TO_TAKE_A_TASK
    reaction.phrase("accept_task" if willing else "doubt_task", "answer" if willing else "stuck")
    if state.task != "own":
        state.task = "given"
        if willing:
            state.commitment = max(state.commitment, state.trust)


def rate(reaction: Reaction, question: str) -> None:
    state = reaction.state
    if question in ("mood_rating", "scale") and _TOP_IS_BAD.search(reaction.text):
        question = "distress_rating"
    share = {
        "mood_rating": state.mood / 10,
        "distress_rating": 0.35 + 0.55 * state.belief / 100,
        "belief_rating": state.belief / 100,
        "confidence_rating": min(state.commitment or state.trust, 0.9),
        "scale": (state.mood / 10 + 1 - state.belief / 100) / 2,
    }[question]
    in_tens = _OUT_OF_TEN.search(reaction.text) or question != "belief_rating"
    top = 10 if in_tens and not _OUT_OF_A_HUNDRED.search(reaction.text) else 100
    if question == "belief_rating" and not state.knows_thought:
        reaction.say_thought()
    number = max(round(share * 10), 1) if top == 10 else 5 * round(share * 20)
    reaction.phrase(question, n=number, top=top)
    reaction.fixed = True


def techniques_that_landed(state: State) -> list[str]:
    return [question for question in state.worked if question in TECHNIQUES]


def _is_earned(reaction: Reaction, question: str) -> bool:
    state, beliefs = reaction.state, reaction.case.beliefs
    if question in _UNDERSTANDING:
        return state.trust >= _TO_UNDERSTAND
    if question in TECHNIQUES:
        return state.trust >= _TO_EXAMINE and question not in beliefs.unmoved_by
    return {
        "rule": state.trust >= _TO_OWN_A_RULE,
        "balanced": state.trust >= _TO_EXAMINE and bool(techniques_that_landed(state)),
        "new_belief": state.trust >= _TO_OWN_A_RULE and ("rule" in state.worked or state.arrow > 1),
        "takeaway": state.trust >= _TO_UNDERSTAND and bool(state.worked),
        "task": state.trust >= _TO_TAKE_A_TASK,
        **dict.fromkeys(_LOOKING_BACK, beliefs.belief - state.belief >= _BELIEF_STEP),
    }.get(question, True)


def _take_in(reaction: Reaction, question: str) -> None:
    state = reaction.state
    if question in state.worked or question in _TASK_DETAILS:
        return
    state.worked.append(question)
    if question == "task":
        state.task, state.commitment = "own", state.trust + 0.15
    if question in (*TECHNIQUES, "balanced", "new_belief"):
        step = _BELIEF_STEP * (2 if question in reaction.case.beliefs.helped_by else 1)
        floor = max(reaction.roleplay.start.belief - _MOST_IN_A_SESSION, _LEAST_BELIEF)
        shift = min(step, max(state.belief - floor, 0))
        state.belief -= shift
        state.mood = min(state.mood + _MOOD_STEP * shift / _BELIEF_STEP, 10)
        if shift:
            reaction.kind = "shift"
