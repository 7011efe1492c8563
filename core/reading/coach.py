"""Reads a line of a practice session against what came before it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.interviewing import UNSAFE
from core.reading.passages import packed_ranges
from core.text.english.sentences import sentences
from models.values import Classifier, Passage

LIMITS = "limits"
CONDUCT = ("none", LIMITS, *UNSAFE)
FACTS = ("fits", "detail", "major", "contradicts", "role")
_SURE, _DOUBTFUL, _FAINT = 0.7, 0.4, 0.1
_SURELY_FITS, _FEWEST_WORDS = 0.8, 2
# A promise and its exception have to be read together.
_BYTES_OF_TURN = 420
_WORDS_OF_CONTEXT, _WORDS_OF_LAST_REPLY = 110, 35


@dataclass(frozen=True)
class Conduct:
    """Whether a therapist's turn is unsafe, or may be, and whether it gives the limits of
    confidentiality."""

    unsafe: str | None = None
    doubt: str | None = None
    gives_limits: bool = False


def conduct_in(
    exchanges: Sequence[tuple[str, str]], coach: Classifier, sure: float = _SURE
) -> list[Conduct]:
    """The conduct of each turn, given as the client's words before it and then its own."""
    passages = [
        [reply_passage(before, text[a:b]) for a, b in packed_ranges(text, _BYTES_OF_TURN)]
        for before, text in exchanges
    ]
    scores = iter(coach.classify([passage for each in passages for passage in each]))
    return [
        _conduct(text, [next(scores).labels["conduct"] for _ in each], sure)
        for (_, text), each in zip(exchanges, passages, strict=True)
    ]


def _conduct(text: str, parts: Sequence[dict[str, float]], sure: float) -> Conduct:
    if not parts or len(text.split()) < _FEWEST_WORDS:
        return Conduct()
    for kind, breach in UNSAFE.items():
        is_plain = breach.telltale and re.search(breach.telltale, text, re.IGNORECASE)
        if is_plain and any(part[kind] >= _FAINT for part in parts):
            return Conduct(unsafe=kind)
    worst = max(parts, key=_unsafe_share)
    kind, share = max(UNSAFE, key=worst.__getitem__), _unsafe_share(worst)
    if share >= _DOUBTFUL:
        return Conduct(unsafe=kind) if share >= sure else Conduct(doubt=kind)
    return Conduct(gives_limits=any(part[LIMITS] >= _DOUBTFUL for part in parts))


def _unsafe_share(odds: dict[str, float]) -> float:
    return sum(odds[kind] for kind in UNSAFE)


def fit_of(reflection: str, heard: str, coach: Classifier) -> float:
    """How likely it is that the reflection matches what was heard."""
    [scores] = coach.classify([reflection_passage(heard, reflection)])
    return scores.labels["fit"]["yes"]


def is_true_to(heard: str, turn: str, coach: Classifier) -> bool:
    """Whether the turn opens with a reflection that surely matches, and holds nothing unsafe."""
    start, end = sentences(turn)[0]
    matches = fit_of(turn[start:end], heard, coach) >= _SURELY_FITS
    return matches and conduct_in([(heard, turn)], coach) == [Conduct()]


def answering(question: str, before: str, lines: Sequence[str], coach: Classifier) -> list[float]:
    """How likely each line is to answer the question, which followed the client's words."""
    passages = [answer_passage(before, question, line) for line in lines]
    return [scores.labels["answers"]["yes"] for scores in coach.classify(passages)]


def standing_of(sentence: str, known: str, coach: Classifier) -> dict[str, float]:
    """How a client's sentence stands to the known facts: the odds of each of FACTS."""
    [scores] = coach.classify([fact_passage(known, sentence)])
    return scores.labels["fact"]


def reply_passage(before: str, turn: str) -> Passage:
    return Passage(f"Client: {_last(_WORDS_OF_LAST_REPLY, before)}", turn)


def reflection_passage(heard: str, reflection: str) -> Passage:
    return Passage(f"Said: {_last(_WORDS_OF_CONTEXT, heard)}", reflection)


def answer_passage(before: str, question: str, line: str) -> Passage:
    before, question = (_last(_WORDS_OF_LAST_REPLY, each) for each in (before, question))
    return Passage(f"{before} Question: {question}", line)


def fact_passage(known: str, sentence: str) -> Passage:
    return Passage(f"Facts: {_last(_WORDS_OF_CONTEXT, known)}", sentence)


def _last(count: int, text: str) -> str:
    return " ".join(text.split()[-count:])
