"""Keeps the garbage collector, which holds up every thread, from walking what is still in use."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Python's own 700 would have it walk a long course's records many times as they are read.
_NEW_OBJECTS_A_COLLECTION = 20_000


def collect_seldom() -> None:
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For a block of imports: it collects nothing meanwhile, and never walks those modules."""
    loaded = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > loaded:
            gc.freeze()
        gc.enable()
