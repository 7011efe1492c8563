"""The option that chooses a protocol."""

from typing import Annotated

import typer

from core.domain.errors import Refusal
from core.guided.protocols import PROTOCOLS

ProtocolName = Annotated[str, typer.Option(help=f"One of {', '.join(PROTOCOLS)}.")]


def require_protocol(protocol: str) -> None:
    if protocol not in PROTOCOLS:
        raise Refusal(f"Choose a protocol from {', '.join(PROTOCOLS)}.")
