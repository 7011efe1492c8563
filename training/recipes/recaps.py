"""What whole recaps teach the classifier that sorts their sentences and marks their facts."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS
from core.domain.recap import MARKS, PLACE_OF_KIND
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, RISK_KINDS, Role
from core.reading.passages import PASSAGE_BYTES
from core.reading.recaps.run_ons import BEGINS
from core.reading.recaps.verdicts import context_from
from core.text.english.sentences import Range
from core.text.english.shorthand import spelled_out
from core.text.recaps.labels import labels_in
from core.workflows.model_check.labelled import read_labelled
from training.recipes.recipe import SEED
from training.training_set import Example, HeadPlan, TrainingSet

_MARK = re.compile(r"\[\[(\w+): (.+?)]]")
_HEADING = "label"
_KNOWN = {_HEADING, *PLACE_OF_KIND, *BUILT_IN_TECHNIQUES, *RISK_KINDS}
_HEADS = {
    "kind": HeadPlan(labels=list(PLACE_OF_KIND), exclusive=True),
    "also": HeadPlan(labels=list(PLACE_OF_KIND), exclusive=False, loss_weight=0.4),
    "delivered": HeadPlan(labels=list(BUILT_IN_TECHNIQUES), exclusive=False, loss_weight=0.7),
    "risk": HeadPlan(labels=list(RISK_KINDS), exclusive=False),
}
_EPOCHS = 4
_SHUFFLED = 0.35
_RECAPS_BETWEEN_CALIBRATION = 40
_JOINTS = (" ", " ", " ", " ", ", ", ", ", "; ", " - ", " / ")


@dataclass(frozen=True)
class Line:
    labels: tuple[str, ...]
    marked_text: str

    @property
    def text(self) -> str:
        return _MARK.sub(r"\2", self.marked_text)

    @property
    def marks(self) -> dict[str, list[Range]]:
        found: dict[str, list[Range]] = {name: [] for name in MARKS}
        for mark in _MARK.finditer(self.marked_text):
            start = len(_MARK.sub(r"\2", self.marked_text[: mark.start()]))
            name = "total" if mark[1] in INSTRUMENTS else mark[1]
            found[name].append((start, start + len(mark[2])))
        return found


def read_recaps(folder: Path) -> list[list[Line]]:
    recaps: list[list[Line]] = [[]]
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate([*file.read_text(encoding="utf-8").splitlines(), ""], 1):
            labels, _, text = line.partition("|")
            if not line.strip():
                recaps.append([])
            elif not line.startswith("#"):
                names = {mark[1] for mark in _MARK.finditer(text)} - {*MARKS, *INSTRUMENTS}
                if names or not (text.strip() and labels.split() and {*labels.split()} <= _KNOWN):
                    raise Refusal(f"Line {number} of {file.name} is not “labels | text”.")
                recaps[-1].append(Line(tuple(labels.split()), text.strip()))
    return [recap for recap in recaps if recap]


class RecapRecipe:
    afterwards = None

    def build(self, folder: Path) -> TrainingSet:
        recaps, rng = read_recaps(folder / "recaps"), random.Random(SEED)
        held = recaps[::_RECAPS_BETWEEN_CALIBRATION]
        training = [recap for recap in recaps if recap not in held]
        epochs = [
            [
                *(
                    example
                    for recap in training
                    for example in _sentences(_varied(recap, rng), rng)
                ),
                *(example for recap in training for example in _run_ons(recap, rng)),
                *(example for example in _borrowed(folder) if rng.random() < 0.35),
            ]
            for _ in range(_EPOCHS)
        ]
        return TrainingSet(
            heads=_HEADS,
            evidence=[*MARKS, BEGINS],
            evidence_weight=4,
            first_logit=-4.5,
            epochs=epochs,
            calibration=[example for recap in held for example in _sentences(recap, rng)],
            learning_rate=5e-4,
            rank=24,
        )


def _sentences(recap: Sequence[Line], rng: random.Random) -> Iterator[Example]:
    for number, line in enumerate(recap):
        if _HEADING in line.labels:
            continue
        kinds = [label for label in line.labels if label in PLACE_OF_KIND]
        shares = [6, 1, 1][: len(kinds)]
        labels: dict[str, dict[str, float]] = {
            "kind": {kind: share / sum(shares) for kind, share in zip(kinds, shares, strict=False)},
            **dict.fromkeys(("also", "delivered", "risk"), dict.fromkeys(line.labels, 1.0)),
        }
        # Any sentence may follow any other, so its own words must be able to decide.
        before = recap[: number if rng.random() > _SHUFFLED else rng.randrange(len(recap))]
        yield Example(
            context=context_from(" ".join(earlier.text for earlier in before)),
            text=line.text,
            labels=labels,
            evidence=line.marks | ({BEGINS: []} if line.text != line.text.lower() else {}),
        )


def _run_ons(recap: Sequence[Line], rng: random.Random) -> Iterator[Example]:
    """Examples of a recap's sentences run together, to teach where each begins."""
    for first in rng.sample(range(len(recap)), len(recap) // 6):
        joint, text, begins = rng.choice(_JOINTS), "", []
        change = _bare if joint == " " and rng.random() < 0.7 else _without_stop
        for line in recap[first : first + rng.randint(1, 5)]:
            words = change(line).text.lstrip("-*• ")
            if not words or len(text + words) > PASSAGE_BYTES:
                break
            if text:
                text += joint
                begins.append((len(text), len(text) + 1))
            text += words
        if text:
            before = context_from(" ".join(change(line).text for line in recap[:first]))
            yield Example(context=before, text=text, labels={}, evidence={BEGINS: begins})


def _borrowed(folder: Path) -> Iterator[Example]:
    """The detectors' examples in a clinician's voice, for rare techniques and kinds of risk."""
    for name in ("therapist", "risk"):
        for file in sorted((folder / name).glob("*.txt")):
            for line in read_labelled(file):
                if line.role is not Role.RECAP:
                    continue
                labels = {"delivered": {line.technique: 1.0} if line.technique else {}}
                if name == "risk":
                    labels["risk"] = dict.fromkeys(line.risks("current") + line.risks("past"), 1)
                yield Example(context=context_from(""), text=line.text, labels=labels)


def _varied(recap: Sequence[Line], rng: random.Random) -> list[Line]:
    """The same recap as another writer might have typed it."""
    changes = {_unlabelled: 0.3, _in_full: 0.2, _bare: 0.12, _without_stop: 0.15}
    chosen = [change for change, share in changes.items() if rng.random() < share]
    lines = (
        [_with_other_numbers(line, rng) for line in recap] if rng.random() < 0.5 else list(recap)
    )
    for change in chosen:
        lines = [changed if (changed := change(line)).text.strip() else line for line in lines]
    return lines


def _with_other_numbers(line: Line, rng: random.Random) -> Line:
    """The line with its marked numbers varied, so that no total or rating is known by its value."""

    def near(found: re.Match[str]) -> str:
        value = int(found[2])
        step = 5 if value >= 15 and not value % 5 and found[1] not in INSTRUMENTS else 1
        return f"[[{found[1]}: {max(value - step * rng.randint(0, 2), 0)}]]"

    return replace(line, marked_text=re.sub(r"\[\[(\w+): (\d+)]]", near, line.marked_text))


def _unlabelled(line: Line) -> Line:
    typed = next(iter(labels_in(line.marked_text)), None)
    if typed and typed.opens_line and not typed.label.kept:
        return replace(line, marked_text=line.marked_text[typed.end :])
    return line


def _in_full(line: Line) -> Line:
    parts = re.split(r"(\[\[\w+: |]])", line.marked_text)
    parts[::2] = map(spelled_out, parts[::2])
    return replace(line, marked_text="".join(parts))


def _bare(line: Line) -> Line:
    kept = re.sub(r"(\[\[\w+:|\d[.:]\d)|[.,;:!?\"“”]", r"\1", line.marked_text.lower())
    return replace(line, marked_text=kept)


def _without_stop(line: Line) -> Line:
    return replace(line, marked_text=line.marked_text.rstrip("."))
