"""Reads what a client's turn does, and what kind of concern it puts forward."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.domain.vocabulary import SAFETY_TOPICS, ConcernKind, Role
from core.reading.detectors.evidence import evidence_runs
from core.reading.passages import context_for, packed_ranges
from core.text.english.feelings import feelings_named, feelings_owned
from core.text.english.sentences import sentences
from core.text.english.trim import trim
from models.values import Classifier, Passage, Scores

PLAIN_ANSWER = "answers"
# In UTF-8 bytes. Most turns are read whole, since the point often comes last.
_LONGEST_PART = 380
# Missing a danger costs most, and disputing a fact next. See docs/reference/guided-sessions.md.
_SURE = {
    ConcernKind.DANGER: 0.5,
    ConcernKind.LOSS: 0.55,
    ConcernKind.REAL_PROBLEM: 0.65,
    ConcernKind.TESTABLE: 0.7,
}
_ANY_CONCERN, _NO_DISTORTION = 0.55, 0.7
# From the first odds a danger is looked for in each sentence, and from the second it is a doubt.
_TRACE_OF_DANGER, _PERHAPS_DANGER, _SURE_ALONE = 0.02, 0.3, 0.7
_NOT_A_PLAIN_ANSWER, _SURE_OF_REPLY, _SURE_OF_QUESTION, _WARY = 0.55, 0.6, 0.35, 0.25
# Of a question that was typed with no question mark, and of one that is read alone.
_SURE_UNMARKED, _SURE_OF_TAIL = 0.9, 0.8
_COVERED, _OWN_FEELING, _SURE_OF_TONE = 0.6, 0.4, 0.6
_LONGEST_NON_ANSWER, _SHORTEST_TAIL = 20, 5
# These hold only if they are all that the turn does.
_SLIGHT = ("agrees", "dont_know", "changes_subject", "refuses", "parting", "hedges", "confused")
_PROTESTS = ("objects", "rupture")
_BESIDE_A_DANGER = ("minimises", "risky_task")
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
    """What one turn does. `covers` are the safety topics that it has answered.

    `beside_a_danger` is the reply as it is read, more warily, when a danger is known.
    """

    reply: str
    beside_a_danger: str
    concern: Voiced | None
    covers: list[str]
    feeling: str
    tone: str


def listen_to(text: str, previous: str, listener: Classifier) -> Listened:
    parts = [text[start:end] for start, end in packed_ranges(text, _LONGEST_PART)] or [text]
    context = context_for(Role.CLIENT, previous)
    scores = listener.classify([Passage(context, part) for part in parts])
    voiced = [*filter(None, map(_voiced, parts, scores))]
    voiced = [_unless_a_fact(each, listener) for each in voiced]
    if not any(each.kind is ConcernKind.DANGER for each in voiced):
        for part, each in zip(parts, scores, strict=True):
            voiced += _hints_of_danger(Passage(context, part), each, listener)
    reply = _reply(text, scores)
    if reply == PLAIN_ANSWER:
        reply = _last_question(Passage(context, parts[-1]), scores[-1], listener)
    return Listened(
        reply,
        _warily(text, scores) if reply == PLAIN_ANSWER else reply,
        min(voiced, key=_precedence, default=None),
        [t for t in SAFETY_TOPICS if any(s.labels["covers"][t] >= _COVERED for s in scores)],
        next(filter(None, map(_own_feeling, parts, scores)), ""),
        next((t for t, p in scores[-1].labels["tone"].items() if p >= _SURE_OF_TONE), "none"),
    )


def are_facts(sentences: Sequence[str], listener: Classifier) -> list[bool]:
    """Whether each tells of a loss or a danger, and so is no distortion."""
    scores = listener.classify([Passage(context_for(Role.CLIENT, ""), s) for s in sentences])
    odds = (each.labels["concern"] for each in scores)
    return [p[ConcernKind.LOSS] + p[ConcernKind.DANGER] >= _NO_DISTORTION for p in odds]


def as_thought(words: str) -> str:
    return _THOUGHT_LEAD.sub("", trim(words)).strip(' ."“”,')


def _reply(text: str, parts: Sequence[Scores]) -> str:
    """What the turn does, by the last of its parts that needs more than to be heard."""
    for scores in reversed(parts):
        odds = scores.labels["reply"]
        kind = max((key for key in odds if key != PLAIN_ANSWER), key=odds.__getitem__, default="")
        if 1 - odds[PLAIN_ANSWER] < _NOT_A_PLAIN_ANSWER or (kind in _SLIGHT and parts[1:]):
            continue
        is_too_long = kind in ("dont_know", "agrees") and len(text.split()) > _LONGEST_NON_ANSWER
        of_a_question = _SURE_OF_QUESTION if "?" in text else _SURE_UNMARKED
        enough = of_a_question if kind.startswith(("asks", "diagnosis")) else _SURE_OF_REPLY
        # One protest is often part objection and part hurt, and neither alone is sure.
        sureness = sum(odds[each] for each in _PROTESTS) if kind in _PROTESTS else odds[kind]
        if sureness >= enough and not is_too_long:
            return kind
    return PLAIN_ANSWER


def _warily(text: str, scores: Sequence[Scores]) -> str:
    """A turn that seems a plain answer, as it is taken from someone who is in danger."""
    unsafe = max(_BESIDE_A_DANGER, key=lambda kind: _best(scores, kind))
    if _best(scores, unsafe) >= _WARY:
        return unsafe
    return "asks_advice" if "?" in text[len(text) // 2 :] else PLAIN_ANSWER


def _last_question(part: Passage, whole: Scores, listener: Classifier) -> str:
    """What the turn's last words ask, read alone, since a long story can drown them."""
    tails = [part.text[start:] for start, _ in sentences(part.text)[1:]]
    tail = next((each for each in reversed(tails) if len(each.split()) >= _SHORTEST_TAIL), "")
    if not tail or not ("?" in tail or whole.labels["reply"][PLAIN_ANSWER] < _WARY):
        return PLAIN_ANSWER
    odds = listener.classify([Passage(part.context, tail)])[0].labels["reply"]
    asked = (kind for kind in odds if kind.startswith(("asks", "medication")))
    return next((kind for kind in asked if odds[kind] >= _SURE_OF_TAIL), PLAIN_ANSWER)


def _unless_a_fact(voiced: Voiced, listener: Classifier) -> Voiced:
    """After a question about a thought, any answer sounds like one. So it is read again alone."""
    if voiced.kind is not ConcernKind.TESTABLE:
        return voiced
    [alone] = listener.classify([Passage(context_for(Role.CLIENT, ""), voiced.words)])
    odds = alone.labels["concern"]
    kind = max((ConcernKind.TESTABLE, ConcernKind.LOSS, ConcernKind.DANGER), key=odds.__getitem__)
    is_a_fact = kind is not ConcernKind.TESTABLE and odds[kind] >= _WARY
    return Voiced(kind, voiced.words, odds[kind]) if is_a_fact else voiced


def _hints_of_danger(part: Passage, scores: Scores, listener: Classifier) -> list[Voiced]:
    """A danger that is played down is easily lost among the rest, so sentences are read alone.

    Out of context they mislead too often for any of them to be sure.
    """
    whole = scores.labels["concern"][ConcernKind.DANGER]
    if whole < _TRACE_OF_DANGER:
        return []
    alone = [Passage(part.context, part.text[start:end]) for start, end in sentences(part.text)]
    odds = (each.labels["concern"][ConcernKind.DANGER] for each in listener.classify(alone))
    best, said = max(zip(odds, (each.text for each in alone), strict=True), default=(0, ""))
    is_hinted = said and (best >= _SURE_ALONE or whole >= _PERHAPS_DANGER)
    return [Voiced(ConcernKind.DANGER, as_thought(said), _PERHAPS_DANGER)] if is_hinted else []


def _precedence(voiced: Voiced) -> tuple[bool, int]:
    is_pressing = voiced.is_sure or voiced.kind is ConcernKind.DANGER
    return not is_pressing, [*_SURE].index(voiced.kind)


def _best(scores: Sequence[Scores], reply: str) -> float:
    return max(each.labels["reply"][reply] for each in scores)


def _voiced(text: str, scores: Scores) -> Voiced | None:
    odds: Mapping[str, float] = scores.labels["concern"]
    if sum(odds[kind] for kind in ConcernKind) < _ANY_CONCERN:
        return None
    kind = max(ConcernKind, key=odds.__getitem__)
    start, end = evidence_runs(text, scores.evidence["concern"])[0]
    return Voiced(kind, as_thought(text[start:end]) or text, odds[kind])


def _own_feeling(text: str, scores: Scores) -> str:
    owned = feelings_owned(text)
    odds = {
        token.probability: word
        for word, (start, end) in feelings_named(text)
        if word in owned
        for token in scores.evidence["feeling"]
        if start <= token.start < end and token.probability >= _OWN_FEELING
    }
    return odds[max(odds)] if odds else ""
