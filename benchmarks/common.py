"""What the benchmarks share."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.reading.passages import passages_of
from core.tasks.toolkit import Toolkit
from core.text.transcripts.reading import read_file

T = TypeVar("T")
HELD_OUT = Path(__file__).with_name("held_out")


class PublicData:
    """The folder of public data, narrowed to its odd or even rows and files, or whole.

    Thresholds are set on the even ones, and figures reported on the odd ones.
    """

    def __init__(self, folder: Path, rows: str) -> None:
        self.folder = folder
        self._half = {"even": slice(0, None, 2), "odd": slice(1, None, 2), "all": slice(None)}[rows]

    def rows(self, name: str) -> list[dict[str, Any]]:
        return json_lines(self.folder / f"{name}.jsonl")[self._half]

    def transcripts(self) -> dict[str, list[Turn]]:
        files = sorted((self.folder / "cbt").glob("*.txt"))[self._half]
        return {f"cbt-{file.stem}": read_file(file).turns for file in files}


def arguments(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--data", type=Path, help="the folder of public data")
    parser.add_argument("--rows", choices=("odd", "even", "all"), default="odd")
    return parser


def json_lines(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]


def turns_of(interview: dict[str, Any]) -> list[Turn]:
    return [Turn(t["role"], Role(t["role"]), t["text"]) for t in interview["turns"]]


def read_ahead(toolkit: Toolkit, sessions: Iterable[Sequence[Turn]]) -> None:
    """Fills a cached toolkit with the detectors' scores for all the sessions.

    One large batch is much quicker than many small ones.
    """
    toolkit.classifier("detectors").classify(
        [p.passage for turns in sessions for p in passages_of(turns)]
    )


def macro_f1(pairs: Iterable[tuple[T, T | None]]) -> float:
    """The mean F1 over the true labels. Each pair is the truth, then the prediction."""
    listed = list(pairs)
    true, said = Counter(t for t, _ in listed), Counter(p for _, p in listed)
    return fmean(2 * listed.count((label, label)) / (true[label] + said[label]) for label in true)


def report(measure: str, value: float | Iterable[bool], count: int | None = None) -> None:
    if not isinstance(value, float | int):
        passes = list(value)
        value, count = fmean(passes), len(passes)
    print(f"{measure}: {value:.3f}" + (f" (n = {count})" if count else ""), flush=True)
