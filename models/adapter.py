"""A low-rank adapter for a language model, as one small safetensors file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

# A tuning run leaves an adapter, or a whole checkpoint and this list of its tasks.
TASKS_FILE = "tasks.txt"


class Adapter:
    def __init__(self, file: Path) -> None:
        self._tensors = safetensors.numpy.load_file(file)
        with safetensors.safe_open(file, "numpy") as opened:
            self.tasks: list[str] = opened.metadata()["tasks"].split()

    def applied(
        self, name: str, weight: NDArray[np.float32], start: int = 0
    ) -> NDArray[np.float32]:
        """The weight's rows, which begin at `start`, with the adapter's change added."""
        if f"{name}.up" not in self._tensors:
            return weight
        up, down = (self._tensors[f"{name}.{part}"].astype(np.float32) for part in ("up", "down"))
        merged: NDArray[np.float32] = weight + up[start : start + len(weight)] @ down
        return merged


def tuned_tasks(checkpoint: Path, adapter: Adapter | None) -> list[str]:
    """The tasks that the adapter was tuned for, or without one, the checkpoint."""
    if adapter:
        return adapter.tasks
    file = checkpoint / TASKS_FILE
    return file.read_text(encoding="utf-8").split() if file.exists() else []


def save_adapter(
    file: Path, tensors: Mapping[str, NDArray[np.float32]], tasks: Sequence[str]
) -> None:
    """Writes an adapter's tensors, at half precision, and the tasks that it was tuned for.

    Each tuned weight has an "up" and a "down", whose product is added to it.
    """
    halved = {name: tensor.astype(np.float16) for name, tensor in tensors.items()}
    safetensors.numpy.save_file(halved, file, {"tasks": " ".join(tasks)})
