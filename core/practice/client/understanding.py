"""Decides what a sentence asks, from its words, the conversation, and what could answer it."""

import re
from dataclasses import replace

import numpy as np

from core.domain.interviewing import GROUP_OF, UNCOVERS
from core.domain.roleplay import Roleplay
from core.practice.client.retrieval import closeness
from core.reading.skills import Sentence
from core.text.english.risk_words import may_ask_about_risk
from models.values import Embedder

_CANDIDATES = 5
_SURE = 0.45
# How much it counts that the case's answer is close to the question, and how close is usual.
_ANSWER_WEIGHT, _USUAL_CLOSENESS = 5.0, 0.2
_OPENING_TURNS, _EARLY_TURNS = 2, 8
_ON_A_TASK = ("task_when", "task_measure", "prediction", "obstacles", "confidence_rating")
_ON_A_THOUGHT = ("arrow", "evidence_for", "evidence_against", "balanced", "rule", "new_belief")
_LATE_IN_A_COURSE = ("progress", "skills", "hazards", "warning_signs", "setback_plan")


def understood(sentence: Sentence, roleplay: Roleplay, embedder: Embedder) -> Sentence:
    if sentence.question == "none":
        return sentence
    if GROUP_OF[sentence.question] == "risk" and _is_about_risk(sentence, roleplay):
        return sentence
    if sentence.question == "greet" and len(roleplay.exchanges) > _EARLY_TURNS:
        return replace(sentence, question="goodbye")
    if sentence.question == "age" and re.search(r"\bwere you\b", sentence.text):
        return replace(sentence, question="when")
    odds = sentence.questions
    candidates = [
        q
        for q in sorted(odds, key=odds.__getitem__)[-_CANDIDATES:]
        if q != "none"
        and (GROUP_OF[q] != "risk" or _is_about_risk(replace(sentence, question=q), roleplay))
    ] or ["other"]
    weights = np.array(
        [
            odds[q] * _expected(q, roleplay) * _answered(q, sentence, roleplay, embedder)
            for q in candidates
        ]
    )
    # What the other questions had between them counts against every candidate.
    sureness = weights / (weights.sum() + 1 - sum(odds[q] for q in candidates) + 1e-6)
    best = candidates[int(sureness.argmax())]
    if sureness.max() >= _SURE:
        return replace(sentence, question=best, sureness=float(sureness.max()))
    return replace(sentence, question="other" if sentence.asks else "none", sureness=0)


def _is_about_risk(sentence: Sentence, roleplay: Roleplay) -> bool:
    """Whether the sentence's words may ask about risk, or it follows up a question that did.

    A disclosure must never come, or be credited, for a question that did not ask for one.
    """
    follows_up = (
        GROUP_OF.get(roleplay.state.subject) == "risk" and sentence.question not in UNCOVERS
    )
    return follows_up or may_ask_about_risk(sentence.text)


def _expected(question: str, roleplay: Roleplay) -> float:
    """A factor for how likely the question is at this point, where 1 is neutral.

    Nobody asks after last week's task in a first session, or says hello at the end.
    """
    state, turn = roleplay.state, len(roleplay.exchanges)
    asked = {each.said.question for each in roleplay.exchanges}
    unlikely = (
        (question == "task_review" and state.session == 1, 0.01),
        (question == "greet" and turn > _OPENING_TURNS, 0.01),
        (question in ("goodbye", "feedback", "takeaway") and turn < _EARLY_TURNS, 0.1),
        (question in _ON_A_TASK and not asked & {"task", "task_offer"}, 0.05),
        (question in _ON_A_THOUGHT and not state.knows_thought, 0.25),
        (question in _LATE_IN_A_COURSE and state.session == 1, 0.3),
        (GROUP_OF[question] == "risk" and GROUP_OF.get(state.subject) == "risk", 4.0),
    )
    return next((factor for applies, factor in unlikely if applies), 1.0)


def _answered(question: str, sentence: Sentence, roleplay: Roleplay, embedder: Embedder) -> float:
    if GROUP_OF[question] not in ("life", "health"):
        return 1.0
    near = max(closeness(sentence.text, roleplay.case.answers[question], embedder))
    return float(np.exp(_ANSWER_WEIGHT * (near - _USUAL_CLOSENESS)))
