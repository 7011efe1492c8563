"""Holds conversations with someone else, a turn at a time, through files."""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit

# Given the file's lines, returns the lines to add, if it is the app's turn.
Seat = Callable[[list[str]], list[str]]
_PAUSE = 0.2


def serve(about: str | None, seat_for: Callable[[Path, Toolkit, bool], Seat]) -> None:
    """Answers in each FOLDER/NAME.KIND.txt, until FOLDER/stop is created."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--by-model", action="store_true")
    options = parser.parse_args()
    seats: dict[Path, Seat] = {}
    with closing(LocalToolkit()) as local:
        toolkit = CachedToolkit(local)
        while not (options.folder / "stop").exists():
            for file in sorted(options.folder.glob("*.*.txt")):
                if file not in seats:
                    seats[file] = seat_for(file, toolkit, options.by_model)
                append(file, seats[file](file.read_text(encoding="utf-8").splitlines()))
            time.sleep(_PAUSE)


def append(file: Path, lines: list[str]) -> None:
    if lines:
        with file.open("a", encoding="utf-8") as out:
            print(*lines, sep="\n", file=out)
