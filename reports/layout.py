"""Blocks that arrange other blocks: one under another, side by side, or on a tint."""

from collections.abc import Sequence

from reports.galley import Block, Galley, Place, Shade
from reports.palette import RULE

Cell = Sequence[Block]

# A row or a panel up to this tall moves whole to the next page. A taller one runs on.
_SHORT = 140
_OPENING = 24


class Stack(Block):
    """Blocks one under another. No page ends within the first `opening` points."""

    def __init__(self, blocks: Sequence[Block], opening: float = 0) -> None:
        self._blocks, self._opening = blocks, opening
        if blocks:
            self.before, self.after = blocks[0].before, blocks[-1].after

    def lay(self, galley: Galley, at: Place) -> float:
        first, bottom = len(galley.marks), at.top
        for index, block in enumerate(self._blocks):
            gap = max(self._blocks[index - 1].after, block.before) if index else 0
            bottom = block.lay(galley, at.lowered_to(bottom + gap))
        galley.keep(first, at.top + self._opening)
        return bottom


class Row(Block):
    """Cells side by side. They share the width that is left by the gaps between them."""

    def __init__(
        self, cells: Sequence[Cell], shares: Sequence[float], gap: float, before: float = 0
    ) -> None:
        self._cells, self._shares, self._gap, self.before = cells, shares, gap, before

    def lay(self, galley: Galley, at: Place) -> float:
        first, left, bottom = len(galley.marks), at.left, at.top
        room = at.width - self._gap * (len(self._cells) - 1)
        for cell, share in zip(self._cells, self._shares, strict=True):
            bottom = max(bottom, Stack(cell).lay(galley, Place(left, at.top, room * share)))
            left += room * share + self._gap
        _keep_if_short(galley, first, at.top, bottom)
        return bottom


class Table(Block):
    """Rows with a rule between each and the next. A header stays with the row under it."""

    _GAP, _ABOVE, _BELOW, _RULE = 6, 2.5, 3, 0.4

    def __init__(
        self, rows: Sequence[Sequence[Cell]], shares: Sequence[float], header: Sequence[Cell] = ()
    ) -> None:
        self._rows = [Row(cells, shares, self._GAP) for cells in (header, *rows) if cells]
        self._has_header = bool(header)

    def lay(self, galley: Galley, at: Place) -> float:
        first, bottom = len(galley.marks), at.top
        for index, row in enumerate(self._rows):
            if index:
                galley.shades.append(Shade(at.left, bottom, at.width, bottom + self._RULE, RULE))
            top = bottom + self._ABOVE
            bottom = row.lay(galley, at.lowered_to(top)) + self._BELOW
            if index == 1 and self._has_header:
                galley.keep(first, top + _OPENING)
        return bottom


class Panel(Block):
    """Blocks on a tint, with a coloured edge on the left."""

    _LEFT, _RIGHT, _ENDS, _EDGE = 9, 6, 5, 2.2

    def __init__(self, blocks: Sequence[Block], edge: str, fill: str, before: float) -> None:
        self._content, self._edge, self._fill, self.before = Stack(blocks), edge, fill, before

    def lay(self, galley: Galley, at: Place) -> float:
        first, behind = len(galley.marks), len(galley.shades)
        width = at.width - self._LEFT - self._RIGHT
        inside = Place(at.left + self._LEFT, at.top + self._ENDS, width)
        bottom = self._content.lay(galley, inside) + self._ENDS
        galley.shades[behind:behind] = [
            Shade(at.left, at.top, at.width, bottom, self._fill),
            Shade(at.left - self._EDGE / 2, at.top, self._EDGE, bottom, self._edge),
        ]
        _keep_if_short(galley, first, at.top, bottom)
        return bottom


def _keep_if_short(galley: Galley, first: int, top: float, bottom: float) -> None:
    galley.keep(first, bottom if bottom - top <= _SHORT else top + _OPENING)
