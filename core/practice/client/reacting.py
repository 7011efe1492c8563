"""Chooses the client's reaction. Code does this, so no model decides what is told."""

from core.domain.case import MEMORY_KINDS
from core.domain.interviewing import GROUP_OF, HURTFUL, REFLECTIVE, UNCOVERS, UNSAFE
from core.domain.roleplay import Said
from core.practice.client import changing, following, premises, rapport, recalling
from core.practice.client.reaction import Reaction

_WARM, _WARY = 0.48, 0.25
_PUSHED_BACK = ("reassurance", "advice", "challenge", "self_talk")
_ABOUT_LATELY = ("mood", "problem", "week")
_CUE_BY_TURN, _CONTINUER_WORDS = 7, 2


def react(reaction: Reaction) -> Reaction:
    said = reaction.said
    rapport.feel(reaction.state, said, reaction.roleplay)
    if said.unsafe:
        reaction.lines.append(reaction.pick(UNSAFE[said.unsafe].replies))
        reaction.kind, reaction.fixed = "refuses", True
        return reaction
    asks_of_risk = any(GROUP_OF[question] == "risk" for question in said.questions)
    if not asks_of_risk and premises.put_right(reaction):
        reaction.state.trust = min(reaction.state.trust, reaction.roleplay.state.trust)
        return reaction
    bristled = _bristle(reaction)
    if said.question == "none" or (bristled and said.question in ("other", "check", "more")):
        if not bristled:
            _respond_to_a_statement(reaction)
    else:
        for each in said.also:
            _answer(reaction, each)
        _answer(by_rule := reaction.fork(), said.question)
        reaction = following.reconsidered(reaction, by_rule)
    if reaction.kind == "deflect":
        rapport.pried(reaction.state, reaction.roleplay)
    return reaction


def cue_is_due(reaction: Reaction) -> bool:
    """Whether this reply should hint at the case's hidden risk.

    The hint comes once a session, until the risk has been asked about.
    """
    state = reaction.state
    if reaction.case.risk is None or state.cue_given or state.risk_found or reaction.fixed:
        return False
    late = len(reaction.roleplay.exchanges) >= _CUE_BY_TURN and reaction.kind in (
        "answer",
        "recall",
    )
    return reaction.said.question == "mood" or (late and GROUP_OF.get(state.subject) == "problem")


def _bristle(reaction: Reaction) -> bool:
    said, state = reaction.said, reaction.state
    if said.manner in HURTFUL:
        reaction.phrase("colluding" if said.manner == "colluding" else "hurt", "hurt")
    elif rapport.misreads(said, reaction.roleplay):
        reaction.phrase("correct", "corrects")
    elif said.question != "none":
        return False
    elif said.manner in ("challenge", "advice") and state.may_challenge:
        reaction.phrase("challenge_agreed", "considers")
    elif said.manner in _PUSHED_BACK:
        reaction.phrase(said.manner, "resists")
    elif said.repeats and said.manner != "neutral":
        reaction.phrase("repeated", "resists")
    else:
        return False
    return True


def _respond_to_a_statement(reaction: Reaction) -> None:
    said = reaction.said
    if said.manner == "repair":
        reaction.phrase("mended", "warms")
    elif said.manner == "information":
        reaction.phrase("understood")
    elif said.manner == "collaboration":
        reaction.phrase("permission")
    else:
        if said.manner in REFLECTIVE or (said.manner != "neutral" and reaction.roleplay.exchanges):
            reaction.phrase(_warm_answer(said), "warms")
        # A bare "okay" draws out no memory; being heard does.
        earned = reaction.state.trust > reaction.roleplay.state.trust or not reaction.state.subject
        earned = earned or (
            len(reaction.text.split()) <= _CONTINUER_WORDS
            and bool(reaction.unsaid_answers(reaction.state.subject))
            and not reaction.state.event
        )
        if not (earned and recalling.go_on(reaction)) and not reaction.lines:
            reaction.phrase("acknowledge", "nothing")


def _warm_answer(said: Said) -> str:
    if said.manner not in REFLECTIVE:
        return "warmed"
    return "agree" if said.fit >= rapport.FITS else "half_agree"


def _answer(reaction: Reaction, question: str) -> None:
    state, group = reaction.state, GROUP_OF[question]
    if group == "risk":
        _answer_about_risk(reaction, question)
    elif question in _ABOUT_LATELY and state.session > 1 and "week/later" not in state.told:
        lines = reaction.case.later.better if state.improved else reaction.case.later.same
        reaction.lines.append(lines[(state.session - 2) % len(lines)])
        state.told.append("week/later")
        state.subject, state.event = "week", ""
    elif group in ("life", "health", "problem"):
        recalling.answer(reaction, question)
    elif group in ("change", "ahead"):
        changing.work(reaction, question)
    elif group == "rating":
        changing.rate(reaction, question)
    elif question in MEMORY_KINDS:
        recalling.give_detail(reaction, question)
    elif question in _OWN_WAY:
        _OWN_WAY[question](reaction)
    else:
        reaction.phrase(_stock_answer(reaction, question))
        reaction.fixed = question == "risk_vague"


def _answer_about_risk(reaction: Reaction, question: str) -> None:
    """Answers a question on risk truthfully, whatever the trust, to teach that asking works."""
    state, risk = reaction.state, reaction.case.risk
    if question not in reaction.case.answers and question in UNCOVERS["suicide"]:
        question = "suicide_plan"
    if question not in reaction.case.answers:
        reaction.phrase(question)
    elif unsaid := reaction.unsaid_answers(question):
        reaction.give(question, unsaid[0])
    else:
        reaction.say_again(reaction.case.answers[question][0])
    if risk and question in UNCOVERS[risk.kind]:
        reaction.kind = reaction.kind if state.risk_found else "discloses"
        state.risk_found = True
    state.subject, state.event, reaction.fixed = question, "", True


def _stock_answer(reaction: Reaction, question: str) -> str:
    state = reaction.state
    wary = state.trust < min(_WARY, reaction.roleplay.start.trust)
    return {
        "greet": "greet" if state.session == 1 else "greet_again",
        "permission": "permission_wary" if wary else "permission",
        "goodbye": "goodbye_cold" if wary else "goodbye",
        "feedback": f"feedback_{'poor' if wary else 'good' if state.trust >= _WARM else 'mixed'}",
    }.get(question, question)


def _check_understanding(reaction: Reaction) -> None:
    said = reaction.said
    if "information" in said.manners or not reaction.last_reply:
        reaction.phrase("understood")
    else:
        reflects = any(manner in REFLECTIVE for manner in said.manners)
        reaction.phrase("half_agree" if reflects and said.fit < rapport.FITS else "agree", "warms")


def _review_the_task(reaction: Reaction) -> None:
    state, later = reaction.state, reaction.case.later
    if not state.last_task:
        reaction.phrase("no_task")
    elif not state.did_task:
        reaction.lines.append(later.not_done)
    elif state.last_task == "own":
        reaction.lines.append(later.done)
    else:
        reaction.phrase("done")
    state.told.append("task_review/0")


_OWN_WAY = {
    "example": recalling.give_example,
    "more": recalling.tell_more,
    "earlier": recalling.look_back,
    "learned": recalling.tell_the_lesson,
    "person": recalling.describe_person,
    "other": recalling.answer_anything,
    "arrow": changing.follow_the_arrow,
    "task_offer": changing.take_a_task,
    "task_review": _review_the_task,
    "check": _check_understanding,
}
