"""What passes between the app and the speech processes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from models.values import Vectors

# All sound is mono, at this many samples a second. Speech is looked for a frame at a time.
RATE, FRAME = 16_000, 512
Samples = NDArray[np.int16]
Odds = NDArray[np.float32]


@dataclass(frozen=True)
class Word:
    """A word with its punctuation and any space before it. Times are in seconds."""

    text: str
    start: float
    end: float
    probability: float


class Ears(Protocol):
    def speech_odds(self, sound: Samples) -> Odds:
        """How likely it is that each frame holds speech."""

    def words_in(self, clips: Sequence[Samples], hint: str) -> list[list[Word]]:
        """The words in each clip of up to 30 seconds. `hint` spells those that may come up."""

    def voiceprints(self, clips: Sequence[Samples]) -> Vectors:
        """A vector for each clip. Those of one voice lie close together."""
