"""Loads many modules without the garbage collector's walking through them again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Collects nothing during the block, and never looks again at what is there by its end."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
