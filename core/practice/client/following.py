"""Checks that the reply chosen by rule answers the question, and finds a better one if not."""

import math

from core.domain.interviewing import GROUP_OF, UNCOVERS
from core.practice.client.knowledge import FOR_ANYONE, Line, sayable
from core.practice.client.reaction import Reaction
from core.practice.client.recalling import POINTS_TO_THE_SUBJECT
from core.practice.client.retrieval import closeness, key_stems
from core.reading.coach import answering
from core.text.english.risk_words import names_risk

# These get the case's own yes or no, the first time that they are asked.
_DIRECT = (*UNCOVERS, "suicide_past")
_MAY_BE_MISHEARD = ("life", "health", "risk", "problem", "change", "ahead", "moment")
_ANSWERS, _BEATS_IMPROVISING, _WILL_DO = 0.8, 0.7, 0.35
# The least odds at which the rule's reply stands, by whether a model could answer instead, and
# whether the question was surely read.
_WORTH_KEEPING = {(False, False): 0.02, (False, True): 0, (True, False): 0.35, (True, True): 0.1}
_NEAREST, _NEAREST_IN_MIND = 10, 6
# In log odds: what a sure reading of the question is worth, and what closeness to it is.
_FOR_THE_RULE, _FOR_CLOSENESS = 3.0, 4.0
_FOR_THE_SUBJECT, _AGAINST_REPEATING = 0.5, 3.0
_SHARE_OF_CONTEXT = 0.35
# A line that is said again gets a new opening, so it is known by its last characters.
_ENDING = 25


def reconsidered(before: Reaction, by_rule: Reaction) -> Reaction:
    """`by_rule` is `before` with the turn's main question answered."""
    if not _is_open_to_doubt(before, by_rule):
        return by_rule
    is_lost = by_rule.kind in ("unsure", "nothing")
    ruled = " ".join(by_rule.lines[len(before.lines) :])
    is_sure = before.said.sureness >= _ANSWERS
    is_fresh = not is_lost and by_rule.lines[-1][-_ENDING:] not in before.roleplay.client_words
    if is_sure and is_fresh and _is_stock(before):
        return by_rule
    [ruled_odds] = [0.0] if is_lost else _odds(before, [ruled])
    if is_sure and is_fresh and ruled_odds >= _WILL_DO:
        return by_rule
    line, odds, merit = _best_line(before)
    [near] = _nearness(before, [ruled])
    ruled_merit = _merit(ruled_odds, near) + _FOR_THE_RULE * before.said.sureness * is_fresh
    will_do = _BEATS_IMPROVISING if before.improvises and not _is_on_risk(before) else _WILL_DO
    if line and odds >= will_do and merit > ruled_merit:
        line.tell(before)
        before.state.subject = by_rule.state.subject if by_rule.fixed else before.state.subject
        return before
    enough = _WORTH_KEEPING[before.improvises, is_sure]
    if not is_lost and (ruled_odds >= enough or by_rule.fixed or by_rule.kind == "stuck"):
        return by_rule
    before.phrase("no_more" if by_rule.kind == "nothing" else "lost", "unsure")
    before.fixed |= _is_on_risk(before)
    return before


def _is_open_to_doubt(before: Reaction, by_rule: Reaction) -> bool:
    question = before.said.question
    is_new = f"{question}/0" not in before.state.told
    if GROUP_OF[question] == "risk" and not (before.state.risk_found and before.said.sentence):
        return False
    if question == "arrow" or by_rule.kind == "deflect" or (question in _DIRECT and is_new):
        return False
    if "week/later" in by_rule.state.told and "week/later" not in before.state.told:
        return False
    if GROUP_OF[question] in ("change", "ahead"):
        return before.said.sureness < _ANSWERS
    return bool(before.said.sentence) and (
        question == "other" or GROUP_OF[question] in _MAY_BE_MISHEARD
    )


def _is_stock(reaction: Reaction) -> bool:
    """Whether it is one of the questions that a case is written for, and no follow-up."""
    said, group = reaction.said, GROUP_OF[reaction.said.question]
    if group == "risk" or not reaction.last_reply:
        return True
    is_new = f"{said.question}/0" not in reaction.state.told and group in FOR_ANYONE
    takes_up = key_stems(said.sentence) & key_stems(reaction.last_reply)
    return is_new and not (takes_up or POINTS_TO_THE_SUBJECT.search(said.sentence))


def _is_on_risk(reaction: Reaction) -> bool:
    return GROUP_OF.get(reaction.state.subject) == "risk" or names_risk(reaction.text)


def _best_line(reaction: Reaction) -> tuple[Line | None, float, float]:
    """The line that best answers the question, the odds that it does, and its merit."""
    asks_of_risk = GROUP_OF[reaction.said.question] == "risk"
    lines = {
        text: line
        for text, line in sayable(reaction).items()
        if (line.on_risk or not asks_of_risk) and text not in reaction.last_reply
    }
    near = dict(zip(lines, _nearness(reaction, [*lines]), strict=True))
    ranked = sorted(lines, key=near.__getitem__, reverse=True)
    in_mind = [text for text in ranked if _is_in_mind(lines[text], reaction)]
    tried = [*dict.fromkeys([*ranked[:_NEAREST], *in_mind[:_NEAREST_IN_MIND]])]
    said = reaction.roleplay.client_words
    scored = (
        (
            lines[text],
            odds,
            _merit(odds, near[text])
            + _FOR_THE_SUBJECT * (text in in_mind)
            - _AGAINST_REPEATING * (text in said),
        )
        for text, odds in zip(tried, _odds(reaction, tried), strict=True)
    )
    return max(scored, key=lambda each: each[2], default=(None, 0, 0))


def _is_in_mind(line: Line, reaction: Reaction) -> bool:
    state = reaction.state
    if GROUP_OF.get(state.subject) == "risk" and not state.event:
        return line.on_risk
    return line.event == state.event if state.event else line.subject == state.subject != ""


def _nearness(reaction: Reaction, texts: list[str]) -> list[float]:
    """A follow-up often names nothing, so what led up to it counts too."""
    to_question, to_context = (
        closeness(words, texts, reaction.embedder)
        for words in (reaction.said.sentence, f"{reaction.last_reply} {reaction.text}")
    )
    return [a + _SHARE_OF_CONTEXT * (b - a) for a, b in zip(to_question, to_context, strict=True)]


def _odds(reaction: Reaction, texts: list[str]) -> list[float]:
    question = "".join(reaction.text.rpartition(reaction.said.sentence)[:2])
    return answering(question, reaction.last_reply, texts, reaction.coach)


def _merit(odds: float, near: float) -> float:
    odds = min(max(odds, 0.001), 0.98)
    return math.log(odds / (1 - odds)) + _FOR_CLOSENESS * near
