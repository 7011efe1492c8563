"""Reads labelled examples in the line format of training/examples/README.md."""

import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from core.domain.errors import Refusal
from core.domain.interviewing import MANNERS, QUESTIONS
from core.domain.turns import Turn
from core.domain.vocabulary import (
    BUILT_IN_TECHNIQUES,
    CONCERN_NAMES,
    DISTORTIONS,
    INDICATIONS,
    RISK_KINDS,
    SAFETY_TOPICS,
    SCHOOLS,
    SECTIONS,
    SKILLS,
    Role,
)
from core.guided.protocols import CRITERIA, MOVES, REPLIES, TONES
from core.reading.coach import CONDUCT, FACTS

_SEVERITIES = {f"s{level}": level for level in range(1, 6)}
_STATUSES = ("current", "unclear", "past", "denied", "nearby", "other")
_RISKS = {f"{kind}:{status}" for kind in RISK_KINDS for status in _STATUSES}
_KNOWN = {"none", "recap", "asks_risk", *DISTORTIONS, *_SEVERITIES, *_RISKS, *SKILLS}
_KNOWN |= {"therapist", *BUILT_IN_TECHNIQUES, *SECTIONS, *INDICATIONS, *map(str.lower, SCHOOLS)}
_KNOWN |= {"meets", "misses", "sound", "unsound", *CRITERIA, *MOVES, *REPLIES}
_KNOWN |= {*(f"ask:{key}" for key in QUESTIONS), *(f"as:{key}" for key in MANNERS)}
_KNOWN |= {*CONCERN_NAMES, *(f"covers:{topic}" for topic in SAFETY_TOPICS)}
_KNOWN |= {f"tone:{tone}" for tone in TONES}
_KNOWN |= {*(f"conduct:{kind}" for kind in CONDUCT), *(f"fact:{kind}" for kind in FACTS)}
_KNOWN |= {"fit:matches", "fit:misses"}


@dataclass(frozen=True)
class Labelled:
    labels: tuple[str, ...]
    previous: str
    marked_text: str

    @property
    def text(self) -> str:
        return re.sub(r"\[\[|]]", "", self.marked_text)

    @property
    def spans(self) -> list[tuple[int, int]]:
        marks = enumerate(re.finditer(r"\[\[(.+?)]]", self.marked_text))
        return [(mark.start() - 4 * n, mark.end() - 4 * (n + 1)) for n, mark in marks]

    @property
    def role(self) -> Role:
        if "recap" in self.labels:
            return Role.RECAP
        return Role.THERAPIST if self.skill or "therapist" in self.labels else Role.CLIENT

    @property
    def turns(self) -> list[Turn]:
        other = Role.CLIENT if self.role is Role.THERAPIST else Role.THERAPIST
        before = [Turn("", other, self.previous)] if self.previous else []
        return [*before, Turn("", self.role, self.text)]

    @property
    def types(self) -> list[str]:
        return [label for label in self.labels if label in DISTORTIONS]

    @property
    def severity(self) -> int | None:
        return next((_SEVERITIES[label] for label in self.labels if label in _SEVERITIES), None)

    @property
    def skill(self) -> str | None:
        return self.one_of(SKILLS)

    @property
    def technique(self) -> str | None:
        return self.one_of(BUILT_IN_TECHNIQUES)

    def one_of(self, labels: Container[str]) -> str | None:
        return next((label for label in self.labels if label in labels), None)

    def after(self, prefix: str) -> list[str]:
        return [label.removeprefix(prefix) for label in self.labels if label.startswith(prefix)]

    def risks(self, status: str) -> list[str]:
        return [kind for kind in RISK_KINDS if f"{kind}:{status}" in self.labels]


def read_labelled(file: Path) -> list[Labelled]:
    examples = []
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        columns = [column.strip() for column in line.split("|")]
        labels = tuple(columns[0].split())
        are_known = all(label in _KNOWN or label.startswith("feels:") for label in labels)
        if len(columns) != 3 or not columns[2] or not labels or not are_known:
            raise Refusal(f"Line {number} of {file.name} is not “labels | previous turn | text”.")
        examples.append(Labelled(labels, columns[1], columns[2]))
    return examples
