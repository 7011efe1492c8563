"""Prints results to stdout, one JSON object a line, and progress to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import typer
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar

from core.domain.errors import plain_message
from core.domain.turns import Span
from core.domain.vocabulary import Role
from models.errors import ModelMissing
from models.progress import Progress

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
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    is_piped = not console.is_terminal
    with Bar(
        *columns, console=console, transient=True, disable=is_piped, redirect_stdout=False
    ) as bar:
        task, steps = bar.add_task(""), [""]

        def progress(step: str, done: int, total: int) -> None:
            if step != steps[-1]:
                steps.append(step)
                tell(f"{step}…")
            bar.update(task, description=step, completed=done, total=total or None)

        yield progress


def turn_of(span: Span, role: Role | None) -> int | None:
    """The span's place among the turns that `read` prints. Text that was left out has none."""
    return None if role is Role.LEFT_OUT else span.turn
