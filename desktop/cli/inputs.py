"""The arguments that several commands share, and the reading of the files that they name."""

import json
import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from core.domain.errors import Refusal, refusing
from core.text import files

Files = Annotated[list[Path], typer.Argument(metavar="FILE…")]
Lines = Annotated[Path, typer.Argument(metavar="FILE.jsonl", help="Each line has a “text”.")]
DATE = typer.Option("--date", formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")
Day = Annotated[datetime | None, DATE]


def lines_of(file: Path) -> list[str]:
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    lines = re.split(r"\r\n|\r|\n", files.decode(files.read_bytes(file)))
    return [line for line in lines if line.strip()]


def text_in(line: str) -> str:
    with refusing("The line is not a JSON object with a “text”."):
        text = json.loads(line)["text"]
    if not isinstance(text, str):
        raise Refusal("The line's “text” is not a string.")
    return text


def pairs_in(options: list[str] | None) -> dict[str, str]:
    """Options of the form NAME=VALUE, whose names may hold "=" themselves."""
    return {pair.rpartition("=")[0]: pair.rpartition("=")[2] for pair in options or ()}
