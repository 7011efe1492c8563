"""The policy that PPO trained for the first session, and the state that it sees."""

from functools import cached_property
from pathlib import Path

import numpy as np

from core.guided.intentions import by_rule
from core.guided.protocols import PROTOCOLS
from core.guided.working_memory import Working
from models.actor import Actor
from models.values import Vectors, unpacked

PROTOCOL = "first-session"
_WIDTH = 384
# The newest of the client's replies weighs most.
_WEIGHTS = (0.15, 0.25, 0.6)


def state_of(working: Working) -> Vectors:
    """The dialogue's embedding, the stage, and the share of the stage's cap that is used."""
    heard = [line.heard.embedding for line in working.so_far if line.heard and line.heard.embedding]
    dialogue = np.zeros(_WIDTH)
    for weight, embedding in zip(reversed(_WEIGHTS), reversed(heard), strict=False):
        dialogue += weight * unpacked(embedding)
    stage = np.arange(len(PROTOCOLS[PROTOCOL].stages)) == working.stage
    used = min(working.turns_in_stage / working.current.cap, 1)
    return np.concatenate([dialogue, stage, [used]], dtype=np.float32)


class Learned:
    """The trained policy, which greedily takes the best-scoring intention.

    The rule stands in for other protocols, and when no model has read the client.
    """

    def __init__(self, file: Path) -> None:
        self._file = file

    @cached_property
    def _actor(self) -> Actor:
        return Actor(self._file)

    def __call__(self, working: Working) -> str:
        if working.protocol != PROTOCOL or not working.last_heard.embedding:
            return by_rule(working)
        return self._actor.best(state_of(working))
