"""Measures time and memory, and prints comparisons."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import median

import psutil


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """The median time that the work takes, over `times` runs."""
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        work()
        taken.append(time.perf_counter() - started)
    return median(taken)


def in_turn(works: Sequence[Callable[[], object]], times: int) -> dict[str, list[float]]:
    """Each work's median seconds, by each clock.

    They take turns, so that a busy moment on the machine slows them all.
    """
    clocks = {"elapsed": time.perf_counter, "processor": _processor_time}
    taken = {name: [list[float]() for _ in works] for name in clocks}
    for _ in range(times):
        for place, work in enumerate(works):
            started = {name: clock() for name, clock in clocks.items()}
            work()
            for name, clock in clocks.items():
                taken[name][place].append(clock() - started[name])
    return {name: [*map(median, each)] for name, each in taken.items()}


def _processor_time() -> float:
    """That of this process, and of its children that have ended."""
    used = os.times()
    return time.process_time() + used.children_user + used.children_system


def compare(
    measure: str, ours: float, theirs: float, unit: str, *, as_speed_up: bool = False
) -> None:
    ratio = theirs / ours if as_speed_up else ours / theirs
    print(f"{measure}: {ours:.4g} against {theirs:.4g} {unit}, {ratio:.2f}×", flush=True)


@contextmanager
def watching_memory() -> Iterator[list[float]]:
    """Yields a list whose one item is the peak memory, in GB, of this process and its children."""
    peak, done, me = [0.0], threading.Event(), psutil.Process()

    def watch() -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error):
                resident = sum(p.memory_info().rss for p in (me, *me.children(recursive=True)))
                peak[0] = max(peak[0], resident / 1e9)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
