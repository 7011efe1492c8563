"""What each worksheet practises, and the room that it leaves for writing."""

from dataclasses import dataclass

import assets
from core.domain.document import WORKSHEETS


@dataclass(frozen=True)
class Grid:
    """`columns` gives each title its share of the width. A row with no name takes an entry."""

    columns: dict[str, float]
    rows: list[str]
    height: float


_ASSET = assets.toml("worksheets.toml")
TECHNIQUE_OF: dict[str, str] = {kind: _ASSET[kind]["technique"] for kind in WORKSHEETS}
# By kind and heading: a grid, or a number of ruled lines.
ROOM: dict[tuple[str, str], Grid | int] = {
    (kind, key): room if isinstance(room, int) else Grid(**room)
    for kind in WORKSHEETS
    for key, room in _ASSET[kind]["room"].items()
}
