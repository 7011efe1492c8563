"""The callback through which long work reports its progress."""

from collections.abc import Callable

# Called with what is happening, the amount done and the total (0 if unknown).
# It may raise Cancelled to stop the work.
Progress = Callable[[str, int, int], None]


def quietly(step: str, done: int, total: int) -> None:
    pass
