"""What passes between the app and the model processes."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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
    """An instruction, earlier exchanges or worked examples as (input, output), and the input.

    Prompts with one instruction are one conversation: whatever they open with is read only once.
    """

    instruction: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int = 0
    # The answer ends after so many lines.
    lines: int = 1
    # In llama.cpp's GBNF. The answer can only be one that this allows.
    grammar: str = ""
    # Nobody is waiting for it, so it gives way to any other prompt.
    background: bool = False
    # A model that was tuned for the task is given the text alone.
    task: str = ""
    # Words that a tuned model's answer closes with. Once it begins them, it need not write on.
    ending: str = ""
    temperature: float = 0
    seed: int = 0

    def then(self, answer: str, text: str) -> "Prompt":
        """The conversation's next prompt, after this one got that answer."""
        return replace(self, examples=(*self.examples, (self.text, answer)), text=text)


@dataclass(frozen=True)
class Speed:
    """How fast a wording model reads and writes, in tokens a second."""

    reading: float
    writing: float


class Classifier(Protocol):
    def classify(self, passages: Sequence[Passage]) -> list[Scores]: ...


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...


# Is given the answer so far, several times a second. It may raise Cancelled.
Listener = Callable[[str], object]


class Writer(Protocol):
    """A language model. A prompt that is too long for it raises ContextFull."""

    def write(self, prompt: Prompt, listener: Listener = ...) -> str | None:
        """The answer, or None if it was cut off or empty."""

    def choose(
        self, prompt: Prompt, options: Sequence[str], listener: Listener = ...
    ) -> dict[str, float]:
        """How likely the model is to answer with each option, given that it is one of them."""

    def hidden_state(self, prompt: Prompt, listener: Listener = ...) -> Vectors:
        """The model's last layer, scaled to unit length, as it is about to answer."""

    def speed(self) -> Speed: ...
