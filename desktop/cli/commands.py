"""Every command by name, and the one place where a failure becomes a sentence."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Annotated

import typer

from core.domain.errors import plain_message
from desktop.collector import collect_seldom, loading_for_good

# The commands in each module of this package. Loading them all takes longer than most take to run.
NAMES_IN = {
    "demo": "demo",
    "read_command": "read",
    "text_commands": "analyze screen route suggest",
    "recap_commands": "draft extract",
    "practice_commands": "cases practice simulate score",
    "vault_commands": "init backup restore verify",
    "client_commands": "client",
    "import_command": "import",
    "export_command": "export",
    "score_commands": "import-scores",
    "diary_commands": "diary book due",
    "moving_in_commands": "import-clients import-notes",
    "model_commands": "models",
    "outcome_commands": "outcomes",
}


def run(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_seldom()
    try:
        with loading_for_good():
            app = _app_of(_modules_for(arguments))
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


def _modules_for(arguments: Sequence[str]) -> Sequence[ModuleType]:
    first = next(iter(arguments), "")
    if first == "--version":
        return []
    for module, names in NAMES_IN.items():
        if first in names.split():
            return [import_module(f"{__package__}.{module}")]
    from desktop.cli.every_command import MODULES

    return MODULES


def _app_of(modules: Sequence[ModuleType]) -> typer.Typer:
    app = typer.Typer(
        help="An offline aid for therapists. With no command, opens the window.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback(invoke_without_command=True)(_options)
    for module in modules:
        app.add_typer(module.app)
    return app


def _options(version: Annotated[bool, typer.Option("--version")] = False) -> None:
    if version:
        from importlib import metadata

        print(metadata.version("thoughtline"))
        raise typer.Exit
