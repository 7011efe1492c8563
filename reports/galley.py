"""Sets blocks on one endless sheet, and then cuts the sheet into pages.

Blocks know nothing of pages: each leaves marks, such as lines of text, that are never divided.
Cutting is a single pass that hands each mark to one page, so it always ends and loses nothing.
reportlab's own layout promises neither: it can split an empty sliver off a table's row for ever.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

from reportlab.pdfgen.canvas import Canvas

from models.progress import Progress
from reports.palette import rgb

# How far a shade runs on past the first and last marks of a page.
_BLEED = 5


@dataclass(frozen=True)
class Place:
    """Where a block starts, in points. `top` is measured downward."""

    left: float
    top: float
    width: float

    def lowered_to(self, top: float) -> "Place":
        return Place(self.left, top, self.width)


class Block(ABC):
    """A part of a report. Between two blocks, the larger of `after` and `before` is left."""

    before = after = 0.0

    @abstractmethod
    def lay(self, galley: "Galley", at: Place) -> float:
        """Leaves its marks on the galley, and returns its bottom."""


@dataclass
class Mark:
    """Something to draw that is never divided between pages, such as a line of text.

    `draw` has the mark's bottom left corner as its origin. Its page must go down to `reach`.
    """

    left: float
    top: float
    bottom: float
    reach: float
    draw: Callable[[Canvas], None]


@dataclass(frozen=True)
class Shade:
    """A band of colour behind the marks, which may run over any number of pages."""

    left: float
    top: float
    width: float
    bottom: float
    colour: str


@dataclass(frozen=True)
class Leaf:
    """One page's share of a galley, from `top` down. Its marks are in reading order."""

    top: float
    marks: list[Mark]
    shades: list[Shade]

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        """Draws the leaf with its top left corner at that point of the canvas."""
        zero = top + self.top
        for shade in self.shades:
            canvas.setFillColor(rgb(shade.colour))
            corner = (left + shade.left, zero - shade.bottom)
            canvas.rect(*corner, shade.width, shade.bottom - shade.top, stroke=0, fill=1)
        for mark in self.marks:
            canvas.saveState()
            canvas.translate(left + mark.left, zero - mark.bottom)
            mark.draw(canvas)
            canvas.restoreState()


class Galley:
    def __init__(self, page_height: float, progress: Progress) -> None:
        self.marks: list[Mark] = []
        self.shades: list[Shade] = []
        self._page_height, self._progress = page_height, progress

    def mark(self, at: Place, height: float, draw: Callable[[Canvas], None]) -> float:
        """Adds something no taller than a page, and returns its bottom."""
        self.pause()
        bottom = at.top + height
        self.marks.append(Mark(at.left, at.top, bottom, bottom, draw))
        return bottom

    def pause(self) -> None:
        """Reports progress, which gives the work a chance to be cancelled."""
        self._progress("Laying out", 0, 0)

    def keep(self, first: int, above: float = math.inf) -> None:
        """Keeps on one page the marks, from index `first` on, that start higher than `above`.

        It is a wish, which gives way if they would not fit on one.
        """
        marks = self.marks[first:]
        kept = [mark for mark in marks if mark.top < above]
        if not kept:
            return
        reach = max(mark.reach for mark in kept)
        if reach - min(mark.top for mark in kept) <= self._page_height:
            # The marks below wait too, or one could land on an earlier page than its heading.
            for mark in marks:
                mark.reach = max(mark.reach, reach)

    def height_of(self, block: Block, width: float) -> float:
        return block.lay(Galley(self._page_height, self._progress), Place(0, 0, width))

    def leaves(self) -> list[Leaf]:
        order = sorted(range(len(self.marks)), key=lambda index: self.marks[index].reach)
        # A page starts at the highest mark that is left, in whichever column that is.
        highest = [*accumulate((self.marks[index].top for index in reversed(order)), min)]
        pages: list[tuple[float, list[int]]] = []
        for index, top in zip(order, reversed(highest), strict=True):
            if not pages or self.marks[index].reach > pages[-1][0] + self._page_height:
                pages.append((top, []))
            pages[-1][1].append(index)
        return [self._leaf(top, [self.marks[i] for i in sorted(held)]) for top, held in pages]

    def _leaf(self, top: float, marks: list[Mark]) -> Leaf:
        self.pause()
        bottom = max(mark.bottom for mark in marks)
        shades = [
            replace(s, top=max(s.top, top - _BLEED), bottom=min(s.bottom, bottom + _BLEED))
            for s in self.shades
            if s.top < bottom and s.bottom > top
        ]
        return Leaf(top, marks, shades)
