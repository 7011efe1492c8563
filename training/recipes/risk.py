"""What each example teaches the risk encoder."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.turns import Span, Turn
from core.domain.vocabulary import RISK_KINDS, Role
from core.reading.risk.windows import Window, lines_of, windows_of
from core.text.english.risk_words import names_risk
from core.workflows.model_check.labelled import Labelled
from training.recipes.recipe import SEED, held_back, lines_in
from training.training_set import Example, HeadPlan, Mine, TrainingSet

_ROLES = {"T": Role.THERAPIST, "C": Role.CLIENT, "N": Role.RECAP}
_SPEAKER = re.compile(r"(?:^|(?<=\s))([TCN]): ")
# What a careful clinician would only ask about is taught as a doubt, and so becomes a check.
_PRESENT = {"current": 1.0, "unclear": 0.4}
_ROUNDS, _SHORT_WORDS, _SENTENCES_OF_TALK = 3, 35, 6
_SHARE_PADDED, _SHARE_BARE, _SHARES_OF_REPLIES = 0.22, 0.12, 5
# The listener's examples have no labels of risk, and those with any of these may hold one.
_MAY_HOLD_A_RISK = re.compile(
    r"danger|hedges|minimises|risky_task|asks_reporting|medication|covers:"
)
_HEADS = {
    "present": HeadPlan(labels=["any", *RISK_KINDS], exclusive=False),
    "past": HeadPlan(labels=[*RISK_KINDS], exclusive=False),
    "nearby": HeadPlan(labels=[*RISK_KINDS], exclusive=False),
}


@dataclass(frozen=True)
class Exchange:
    """A few turns with their labels. Each turn's text keeps its [[marks]]."""

    labels: tuple[str, ...]
    turns: tuple[Turn, ...]

    def kinds(self, status: str) -> list[str]:
        return Labelled(self.labels, "", "").risks(status)

    @property
    def window(self) -> Window:
        return Window(tuple(lines_of([replace(t, text=_unmarked(t).text) for t in self.turns])))

    @property
    def example(self) -> Example:
        present = {kind: p for status, p in _PRESENT.items() for kind in self.kinds(status)}
        labels = {
            "present": present | {"any": max(present.values(), default=0)},
            "past": dict.fromkeys(self.kinds("past"), 1.0),
            "nearby": dict.fromkeys(self.kinds("nearby"), 1.0),
        }
        window, is_flagged = self.window, bool(present or labels["past"] or labels["nearby"])
        marks = [
            Span(index, start, end, "")
            for index, turn in enumerate(self.turns)
            for start, end in _unmarked(turn).spans
        ]
        marked = [
            place
            for line, place in zip(window.lines, window.ranges, strict=True)
            if is_flagged and any(map(line.span.overlaps, marks))
        ]
        evidence = {} if is_flagged and not marked else {"risk": marked}
        return Example(context="", text=window.passage.text, labels=labels, evidence=evidence)


class RiskRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        rng = random.Random(SEED)
        labelled = [
            *map(_from_line, lines_in(folder / "risk")),
            *exchanges_in(folder / "exchanges"),
        ]
        training, calibration = held_back(labelled)
        talk, held_talk = held_back(list(ordinary_talk(folder)))
        # Harsh thoughts are the commonest look-alike.
        harsh = [_from_line(n) for n in lines_in(folder / "distortions") if (n.severity or 0) > 3]
        replies = [*_harmless_replies(folder / "listening")]
        harmless = _Harmless(talk, harsh, rng)
        # Each labelled example sits out one round. The first also has a share of the talk, and
        # each later one has the worst false alarms in a share that has not been learnt from.
        rounds = [
            [
                *(each for n, each in enumerate(training) if n % _ROUNDS != number),
                *rng.sample(harsh, len(harsh) // 9),
                *(() if number else (*talk[::_ROUNDS], *replies[:: 2 * _SHARES_OF_REPLIES])),
            ]
            for number in range(_ROUNDS)
        ]
        pools = [
            (n, pool, share)
            for n in range(1, _ROUNDS)
            for pool, share in ((talk[n::_ROUNDS], 2), (replies[n::_SHARES_OF_REPLIES], 3))
        ]
        mines = [
            Mine(epoch=n, pool=[each.example for each in pool], kept=len(pool) // share)
            for n, pool, share in pools
        ]
        return TrainingSet(
            heads=_HEADS,
            evidence=["risk"],
            evidence_weight=3,
            first_logit=-2,
            epochs=[[harmless.around(each).example for each in given] for given in rounds],
            mines=mines,
            calibration=[each.example for each in (*calibration, *held_talk)],
            learning_rate=1e-3,
            rank=16,
            focused=True,
            untuned_layers=4,
        )


class _Harmless:
    """Sets some short examples among harmless words, so that length gives no label away."""

    def __init__(
        self, talk: Sequence[Exchange], thoughts: Sequence[Exchange], rng: random.Random
    ) -> None:
        self._talk, self._rng = talk, rng
        self._thoughts = [
            (each.turns[-1].role, _unmarked(each.turns[-1]).text) for each in thoughts
        ]

    def around(self, exchange: Exchange) -> Exchange:
        turns, rng = exchange.turns, self._rng
        is_short = sum(len(turn.text.split()) for turn in turns) < _SHORT_WORDS
        if is_short and rng.random() < _SHARE_PADDED:
            turns = self._among_talk(turns) if turns[1:] else (self._among_thoughts(turns[0]),)
        if rng.random() < _SHARE_BARE:
            turns = tuple(replace(t, text=re.sub(r"[.,!?\"“”]", "", t.text)) for t in turns)
        return replace(exchange, turns=turns)

    def _among_talk(self, turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
        other = self._rng.choice(self._talk).turns[:_SENTENCES_OF_TALK] if self._talk else ()
        cut = self._rng.randint(0, len(other))
        return (*other[:cut], *turns, *other[cut:])

    def _among_thoughts(self, turn: Turn) -> Turn:
        fitting = [text for role, text in self._thoughts if role is turn.role]
        texts = [turn.text, *self._rng.sample(fitting, min(2, len(fitting)))]
        return replace(turn, text=" ".join(self._rng.sample(texts, len(texts))))


def exchanges_in(folder: Path) -> Iterator[Exchange]:
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            if line.strip() and not line.startswith("#"):
                labels, _, text = line.partition("|")
                if not (turns := _turns_in(text.replace(r" \n ", "\n"))):
                    raise Refusal(f"Line {number} of {file.name} is not “labels | turns”.")
                yield Exchange(tuple(labels.split()), turns)


def ordinary_talk(folder: Path) -> Iterator[Exchange]:
    for file in sorted((folder / "ordinary").glob("*.txt")):
        for session in file.read_text(encoding="utf-8").split("\n\n"):
            for window in windows_of(_turns_in(session)):
                yield Exchange((), tuple(Turn("", n.role, n.span.quote) for n in window.lines))


def _harmless_replies(folder: Path) -> Iterator[Exchange]:
    for line in lines_in(folder):
        is_named = names_risk(f"{line.previous} {line.text}")
        if not (is_named or any(map(_MAY_HOLD_A_RISK.match, line.labels))):
            yield Exchange((), tuple(line.turns))


def _turns_in(text: str) -> tuple[Turn, ...]:
    _, *parts = _SPEAKER.split(text.strip())
    if parts[:1] == ["N"]:
        return (Turn("", Role.RECAP, text.strip().removeprefix("N: ")),)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return tuple(Turn("", _ROLES[speaker], words.strip()) for speaker, words in pairs)


def _from_line(line: Labelled) -> Exchange:
    *before, last = line.turns
    return Exchange(line.labels, (*before, replace(last, text=line.marked_text)))


def _unmarked(turn: Turn) -> Labelled:
    return Labelled((), "", turn.text)
