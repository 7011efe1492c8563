"""What passes between the app and the model processes."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

# One row of unit length for each text.
Vectors = NDArray[np.float32]


def packed(vector: Vectors) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def unpacked(text: str) -> Vectors:
    return np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32)


@dataclass(frozen=True)
class Passage:
    """Text to classify. The context is read but is not itself judged."""

    context: str
    text: str


@dataclass(frozen=True)
class Evidence:
    """How likely it is that one token of a passage's text carries the label."""

    start: int
    end: int
    probability: float


@dataclass(frozen=True)
class Scores:
    english: bool
    labels: dict[str, dict[str, float]]
    evidence: dict[str, list[Evidence]]


@dataclass(frozen=True)
class Prompt:
    """An instruction, worked examples as (input, output), and the input to answer."""

    instruction: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int
    # A model that was tuned for the task is given the text alone.
    task: str = ""
    # Words that a tuned model's answer closes with. Once it begins them, it need not write on.
    ending: str = ""
    temperature: float = 0
    seed: int = 0


@dataclass(frozen=True)
class Speed:
    """How fast a wording model reads and writes, in tokens a second."""

    reading: float
    writing: float


class Classifier(Protocol):
    def classify(self, passages: Sequence[Passage]) -> list[Scores]: ...


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...


class Writer(Protocol):
    def write(self, prompt: Prompt) -> str | None:
        """The first line of the answer, or None if it was cut off or empty."""

    def speed(self) -> Speed: ...
