"""A worksheet, with room for the client to write."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest

from reportlab.pdfgen.canvas import Canvas

from core.documents.library import DocumentView
from core.documents.worksheets.layout import ROOM, Grid
from core.domain.document import Section
from reports.blocks import Blocks
from reports.galley import Block, Galley, Place, Shade
from reports.layout import Cell, Stack
from reports.palette import RULE

SIZES = (10.4, 9.8, 9.2, 8.6)
_LINE, _PAD, _THICK = 2.1, 4, 0.6


def worksheet_story(document: DocumentView, blocks: Blocks) -> list[Block]:
    story = blocks.title(document.title, f"{document.client.name} · {document.when}")
    for section in document.content.sections:
        hint = [blocks.text((section.hint, blocks.muted.italic))] if section.hint else []
        story += blocks.section(section.title, [*hint, *_room(document, section, blocks)])
    if document.came_back:
        ratings = document.came_back.ratings.how_it_went.capitalize()
        story += blocks.section("How it went", [blocks.text(f"{ratings}.")])
    return story


def _room(document: DocumentView, section: Section, blocks: Blocks) -> list[Block]:
    room, lines = (
        ROOM.get((document.kind, section.key), 0),
        document.content.lines_under(section.key),
    )
    if isinstance(room, int):
        spare = 0 if lines and document.came_back else max(room - len(lines), 1)
        return [*map(blocks.text, lines), *[_Ruled(blocks.size * _LINE)] * spare]
    if not any(room.rows):
        return [
            _grid(room, [line for line, _ in zip_longest(lines, room.rows, fillvalue="")], blocks)
        ]
    written = blocks.bullets(lines)
    return written if written and document.came_back else [*written, _grid(room, room.rows, blocks)]


def _grid(grid: Grid, names: Sequence[str], blocks: Blocks) -> Block:
    shares, height = list(grid.columns.values()), grid.height * blocks.size / SIZES[0]
    titles = [[blocks.text((title, blocks.muted.bold))] for title in grid.columns]
    rows = (_Boxes([[blocks.text(name)]], shares, height) for name in names)
    return Stack([_Boxes(titles, shares, 0), *rows], opening=height * 2)


class _Ruled(Block):
    def __init__(self, height: float) -> None:
        self._height = height

    def lay(self, galley: Galley, at: Place) -> float:
        return galley.mark(at, self._height, partial(_rule, at.width))


def _rule(width: float, canvas: Canvas) -> None:
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(_THICK)
    canvas.line(0, 0, width, 0)


class _Boxes(Block):
    """A row of a grid, at least as tall as a hand needs."""

    def __init__(self, cells: Sequence[Cell], shares: Sequence[float], height: float) -> None:
        self._cells, self._shares, self._height = cells, shares, height

    def lay(self, galley: Galley, at: Place) -> float:
        first = len(galley.marks)
        edges = [at.left + at.width * share for share in accumulate(self._shares, initial=0)]
        ends = [
            Stack(cell).lay(galley, Place(left + _PAD, at.top + _PAD, right - left - 2 * _PAD))
            for cell, left, right in zip(self._cells, edges, edges[1:], strict=False)
        ]
        foot = replace(at, top=max(at.top + self._height - _PAD, *ends))
        bottom = galley.mark(foot, _PAD, partial(_rule, at.width))
        galley.shades += [Shade(left, at.top, _THICK, bottom, RULE) for left in edges[1:-1]]
        galley.keep(first)
        return bottom
