"""Every command by name, and the one place where a failure becomes a sentence."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import Annotated

import typer

from core.domain.errors import plain_message
from desktop.cli import (
    demo,
    diary_commands,
    export_command,
    model_commands,
    moving_in_commands,
    outcome_commands,
    practice_commands,
    recap_commands,
    score_commands,
    text_commands,
    training_commands,
    vault_commands,
)

app = typer.Typer(
    help="An offline aid for therapists. With no command, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
for commands in (
    text_commands,
    recap_commands,
    practice_commands,
    vault_commands,
    export_command,
    score_commands,
    diary_commands,
    moving_in_commands,
    model_commands,
    outcome_commands,
    training_commands,
):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version")] = False) -> None:
    if version:
        print(metadata.version("thoughtline"))
        raise typer.Exit


def run(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return app(list(arguments), prog_name="thoughtline", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        usage = getattr(error, "format_message", None)
        print(" ".join(usage().split()) if usage else plain_message(error), file=sys.stderr)
        return 2 if usage else 1
