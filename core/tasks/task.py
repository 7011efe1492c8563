"""What a task that a wording model can earn is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.tasks.toolkit import Toolkit
from models.values import Writer

# Tries one item of a check set with the model or, given None, the built-in way. True is a pass.
Trial = Callable[[Writer | None], bool]


@dataclass(frozen=True)
class Task:
    title: str
    trials: Callable[[Toolkit], Iterator[Trial]]
