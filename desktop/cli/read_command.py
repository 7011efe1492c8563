"""The command that prints the turns in a file."""

from dataclasses import asdict
from pathlib import Path

import typer

from core.domain.turns import Turn
from core.domain.vocabulary import Role
from desktop.cli.cast import Cast, with_cast
from desktop.cli.inputs import Files
from desktop.cli.output import Result, emit_each

app = typer.Typer()


@app.command()
@with_cast
def read(cast: Cast, files: Files) -> None:
    """Print the turns in each transcript, recap or sound file."""

    def turns_in(file: Path) -> Result:
        reading = cast.reading_of(file, heard := cast.heard_in(file))
        turns = [_printed(turn) for turn in reading.turns]
        result = {"turns": turns, "left_out": reading.left_out}
        if not heard:
            return result
        from desktop.cli.sound_files import doubts_about  # Text need not wait for this to load.

        return result | {"doubts": doubts_about(reading.turns, heard)}

    emit_each(files, turns_in)


def _printed(turn: Turn) -> dict[str, object]:
    fields = asdict(turn) | {"role": turn.role or Role.OTHER}
    return {name: value for name, value in fields.items() if value is not None}
