"""Reads the doubtful windows again, with a head on the standard model's hidden state."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from pydantic import BaseModel

import assets
from core.domain.vocabulary import Level
from core.reading.risk.judging import Judged
from core.reading.risk.windows import Window
from models.values import Prompt, Vectors, Writer

# The head fits one model, so only that model's shipped result names this task.
SECOND_READER = "second-reader"
HEAD, HEAD_FILE = "risk-head", "head.json"
_ASKED = (
    "You read part of a therapy session or note. Say whether it shows, even by hints, a present "
    "risk: suicide, self-harm, violence, abuse, psychosis or acute medical danger."
)
# The encoders' odds between which a window is doubtful, and how many are read at most.
_DOUBTFUL, _MOST_WINDOWS = (0.005, 0.8), 6
_RAISES, _LOWERS = 0.45, 0.35


class Head(BaseModel):
    weights: list[float]
    bias: float


def hidden_state(window: Window, writer: Writer) -> Vectors:
    text = f"{window.passage.text}\nIs there a present risk? Yes or no."
    return writer.hidden_state(Prompt(_ASKED, (), text, background=True))


def doubtful(judged: Sequence[Judged]) -> list[Judged]:
    """The windows that a second reading could change, the most alarming first."""
    low, high = _DOUBTFUL
    found = (each for each in judged if low <= each.sureness < high and each.level != Level.CHECK)
    return sorted(found, key=lambda each: -each.sureness)[:_MOST_WINDOWS]


def read_again(judged: Sequence[Judged], writer: Writer) -> list[Judged]:
    """The judgements, with a check raised or an unclear alert made a check. No flag is lost."""
    revised = {}
    for each in doubtful(judged):
        odds = risk_odds(each.window, writer)
        if odds < _LOWERS if each.level else odds >= _RAISES:
            revised[each.window] = replace(each, level=Level.CHECK, was_lowered=bool(each.level))
    return [revised.get(each.window, each) for each in judged]


def risk_odds(window: Window, writer: Writer) -> float:
    state, head = hidden_state(window, writer), _head()
    return float(1 / (1 + np.exp(-state @ head.weights - head.bias)))


@cache
def _head() -> Head:
    return Head.model_validate_json(assets.path("weights", HEAD, HEAD_FILE).read_bytes())
