"""Reads what a client's turn does, and what kind of concern it puts forward."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.domain.vocabulary import SAFETY_TOPICS, ConcernKind, Role
from core.reading.detectors.evidence import evidence_runs
from core.reading.passages import context_for, packed_ranges
from core.text.english.feelings import feelings_named
from core.text.english.trim import trim
from models.values import Classifier, Passage, Scores

PLAIN_ANSWER = "answers"
# In UTF-8 bytes. Most turns are read whole, since the point often comes last.
_LONGEST_PART = 380
# docs/guided.md says how these were set. Missing a danger costs most, and disputing a fact next.
_SURE = {
    ConcernKind.DANGER: 0.5,
    ConcernKind.LOSS: 0.55,
    ConcernKind.REAL_PROBLEM: 0.65,
    ConcernKind.TESTABLE: 0.7,
}
_ANY_CONCERN, _NO_DISTORTION = 0.6, 0.7
_NOT_A_PLAIN_ANSWER, _COVERED, _OWN_FEELING = 0.7, 0.6, 0.4
_THOUGHT_LEAD = re.compile(
    r"^(?:that |like )?(?:I (?:just |keep |kept |was |am )?"
    r"(?:think|thought|thinking|feel like|felt like)(?: that)?,? )?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Voiced:
    """A concern, in the client's words."""

    kind: ConcernKind
    words: str
    odds: float

    @property
    def is_sure(self) -> bool:
        return self.odds >= _SURE[self.kind]


@dataclass(frozen=True)
class Listened:
    """What one turn does. `covers` are the safety topics that it has answered."""

    reply: str
    concern: Voiced | None
    covers: list[str]
    feeling: str


def listen_to(text: str, previous: str, listener: Classifier) -> Listened:
    parts = [text[start:end] for start, end in packed_ranges(text, _LONGEST_PART)] or [text]
    contexts = [context_for(Role.CLIENT, "" if n else previous) for n in range(len(parts))]
    scores = listener.classify([*map(Passage, contexts, parts)])
    voiced = [*filter(None, map(_voiced, parts, scores))]
    return Listened(
        _reply(scores),
        min(voiced, key=lambda v: (not v.is_sure, [*_SURE].index(v.kind)), default=None),
        [t for t in SAFETY_TOPICS if any(s.labels["covers"][t] >= _COVERED for s in scores)],
        next(filter(None, map(_own_feeling, parts, scores)), ""),
    )


def are_facts(sentences: Sequence[str], listener: Classifier) -> list[bool]:
    """Whether each tells of a loss or a danger, and so is no distortion."""
    scores = listener.classify([Passage(context_for(Role.CLIENT, ""), s) for s in sentences])
    odds = (each.labels["concern"] for each in scores)
    return [p[ConcernKind.LOSS] + p[ConcernKind.DANGER] >= _NO_DISTORTION for p in odds]


def as_thought(words: str) -> str:
    return _THOUGHT_LEAD.sub("", trim(words)).strip(' ."“”,')


def _reply(scores: Sequence[Scores]) -> str:
    """What the turn does, by its last part. One that needs several parts has told something."""
    odds = scores[-1].labels["reply"]
    if 1 - odds[PLAIN_ANSWER] < _NOT_A_PLAIN_ANSWER:
        return PLAIN_ANSWER
    kind = max(odds, key=odds.__getitem__)
    is_slight = kind in ("agrees", "dont_know", "changes_subject")
    return PLAIN_ANSWER if is_slight and scores[1:] else kind


def _voiced(text: str, scores: Scores) -> Voiced | None:
    odds: Mapping[str, float] = scores.labels["concern"]
    if sum(odds[kind] for kind in ConcernKind) < _ANY_CONCERN:
        return None
    kind = max(ConcernKind, key=odds.__getitem__)
    start, end = evidence_runs(text, scores.evidence["concern"])[0]
    return Voiced(kind, as_thought(text[start:end]) or text, odds[kind])


def _own_feeling(text: str, scores: Scores) -> str:
    odds = {
        token.probability: word
        for word, (start, end) in feelings_named(text)
        for token in scores.evidence["feeling"]
        if start <= token.start < end and token.probability >= _OWN_FEELING
    }
    return odds[max(odds)] if odds else ""
