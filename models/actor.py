"""A trained policy's actor. It is small enough to run in numpy, on any thread."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy

from models.values import Vectors

ACTOR_FILE = "actor.safetensors"


class Actor:
    def __init__(self, file: Path) -> None:
        stored = safetensors.numpy.load_file(file)
        self._layers = [
            (stored[f"{n}.weight"], stored[f"{n}.bias"]) for n in range(len(stored) // 2)
        ]
        with safetensors.safe_open(file, "numpy") as opened:
            self._actions: list[str] = opened.metadata()["actions"].split()

    def best(self, state: Vectors) -> str:
        *hidden, (weight, bias) = self._layers
        for inner, offset in hidden:
            state = np.tanh(inner @ state + offset)
        return self._actions[int((weight @ state + bias).argmax())]


def save_actor(
    file: Path, layers: Sequence[tuple[Vectors, Vectors]], actions: Sequence[str]
) -> None:
    tensors = {
        f"{number}.{name}": np.ascontiguousarray(values)
        for number, layer in enumerate(layers)
        for name, values in zip(("weight", "bias"), layer, strict=True)
    }
    safetensors.numpy.save_file(tensors, file, {"actions": " ".join(actions)})
