"""Prints results to stdout, one JSON object a line, and progress to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

import typer

from core.domain.errors import plain_message
from core.domain.turns import Span
from core.domain.vocabulary import Role
from models.errors import ModelMissing
from models.progress import Progress, quietly

T = TypeVar("T")
Result = Mapping[str, object]


def emit(result: Result) -> None:
    print(json.dumps(result, ensure_ascii=False, default=str), flush=True)


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def emit_each(items: Iterable[T], result_of: Callable[[T], Result]) -> None:
    """Prints the result of each item, and exits with status 1 if any failed.

    A bad item prints its error in its place, and the rest go on.
    """
    failed = False
    for number, item in enumerate(items, start=1):
        try:
            result = result_of(item)
        except ModelMissing:
            raise
        except Exception as error:
            failed, result = True, {"error": plain_message(error)}
            tell(f"Item {number}: {result['error']}")
        emit(result)
    if failed:
        raise typer.Exit(1)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Yields a progress callback that prints a line for each step, and a bar on a terminal."""
    steps = [""]
    with ExitStack() as shown:
        bar = cache(lambda: shown.enter_context(_bar()))

        def progress(step: str, done: int, total: int) -> None:
            draw = bar() if sys.stderr.isatty() else quietly
            if step != steps[-1]:
                steps.append(step)
                tell(f"{step}…")
            draw(step, done, total)

        yield progress


@contextmanager
def _bar() -> Iterator[Progress]:
    # Slow to load, and most commands have no progress to show.
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    with Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total or None
        )


def turn_of(span: Span, role: Role | None) -> int | None:
    """The span's place among the turns that `read` prints. Text that was left out has none."""
    return None if role is Role.LEFT_OUT else span.turn
