"""The arguments that several commands share, and the reading of the files that they name."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from core.domain.errors import Refusal, refusing
from core.domain.turns import UnknownRoles, require_roles, speakers, with_roles
from core.domain.vocabulary import Role
from core.guided.protocols import PROTOCOLS
from core.text import files
from core.text.transcripts.reading import Reading, read_file

Files = Annotated[list[Path], typer.Argument(metavar="FILE…")]
Lines = Annotated[Path, typer.Argument(metavar="FILE.jsonl", help="Each line has a “text”.")]
ClientSpeaker = Annotated[str | None, typer.Option(metavar="NAME", help="Who the client is.")]
TherapistSpeaker = Annotated[str | None, typer.Option(metavar="NAME", help="Who the therapist is.")]
OtherSpeakers = Annotated[
    list[str] | None, typer.Option("--other-speaker", metavar="NAME", help="Anyone else present.")
]
DATE = typer.Option("--date", formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")
Day = Annotated[datetime | None, DATE]
ProtocolName = Annotated[str, typer.Option(help=f"One of {', '.join(PROTOCOLS)}.")]


def require_protocol(protocol: str) -> None:
    if protocol not in PROTOCOLS:
        raise Refusal(f"Choose a protocol from {', '.join(PROTOCOLS)}.")


def reading_of(
    file: Path, client: str | None, therapist: str | None, others: Sequence[str] | None
) -> Reading:
    """The file's turns, with roles given to the named speakers. Some roles may still be unknown."""
    if client and therapist and client.casefold() == therapist.casefold():
        raise Refusal("The client and the therapist cannot be the same speaker.")
    named = {client: Role.CLIENT, therapist: Role.THERAPIST} | dict.fromkeys(
        others or (), Role.OTHER
    )
    reading = read_file(file)
    turns = reading.turns
    if all(turn.role is Role.RECAP for turn in turns):
        return reading
    present = {speaker.casefold() for speaker in speakers(turns)}
    settled = all(turn.role for turn in turns)
    # One command may cover several files, of which only some use these names.
    roles = {n: role for n, role in named.items() if n and (n.casefold() in present or not settled)}
    return replace(reading, turns=with_roles(turns, roles))


def known_reading(
    file: Path, client: str | None, therapist: str | None, others: Sequence[str] | None
) -> Reading:
    reading = reading_of(file, client, therapist, others)
    turns = reading.turns
    try:
        require_roles(turns)
    except UnknownRoles:
        if len(speakers(turns)) < 2 or not all(turn.speaker or turn.role for turn in turns):
            raise Refusal(
                "This file does not tell its speakers apart; import it in the window to set roles."
            ) from None
        raise Refusal(
            "Some speakers have no role; name them with --client-speaker, --therapist-speaker or "
            "--other-speaker."
        ) from None
    return reading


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
