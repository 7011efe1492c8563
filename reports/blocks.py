"""The parts from which every PDF is put together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from reportlab.pdfgen.canvas import Canvas

from core.domain.vocabulary import NOT_DOCUMENTED
from reports.galley import Block, Galley, Place
from reports.layout import Cell, Panel, Row, Stack, Table
from reports.palette import ACCENT, MUTED, RULE, rgb
from reports.text import Run, Style, Text, draw_line, one_line

_GUTTER = 18


class Heading(Block):
    """A ruled heading, which is a bookmark too."""

    def __init__(self, title: str, size: float, level: int = 1) -> None:
        self._title, self._style, self._level = title, Style(size, colour=ACCENT).bold, level
        self.before, self.after = size, size * 0.35

    def lay(self, galley: Galley, at: Place) -> float:
        title, height = one_line(self._title, self._style, at.width), self._style.size * 1.5

        def draw(canvas: Canvas) -> None:
            draw_line(canvas, 0, self._style.size * 0.42, title, self._style)
            canvas.setStrokeColor(rgb(RULE))
            canvas.setLineWidth(0.6)
            canvas.line(0, 0, at.width, 0)
            canvas.bookmarkHorizontal(str(id(self)), 0, height)
            canvas.addOutlineEntry(title.strip() or "Untitled", str(id(self)), self._level)

        return galley.mark(at, height, draw)


@dataclass(frozen=True)
class Blocks:
    """Makes blocks at one size of type."""

    size: float = 9.8

    @cached_property
    def body(self) -> Style:
        return Style(self.size)

    @cached_property
    def muted(self) -> Style:
        return Style(self.size * 0.9, colour=MUTED)

    def title(self, title: str, subtitle: str) -> list[Block]:
        return [
            Heading(title, self.size * 1.9, level=0),
            Text((subtitle, self.body.coloured(MUTED))),
        ]

    def text(self, *runs: Run | str, marker: str = "") -> Text:
        styled = ((run, self.body) if isinstance(run, str) else run for run in runs)
        return Text(*styled, marker=marker, after=self.size * 0.28)

    def bullets(self, lines: Iterable[str]) -> list[Block]:
        return [self.text(line, marker="•") for line in lines]

    def section(
        self, title: str, content: Sequence[Block], empty: str = NOT_DOCUMENTED
    ) -> list[Block]:
        """A heading and its content. The heading stays on the page with the first lines."""
        body = content or [self.text((empty, self.muted.italic))]
        return [Stack([Heading(title, self.size * 1.1), *body], opening=self.size * 4)]

    def captioned(self, lines: Mapping[str, str]) -> Block:
        """A block with each text beside its caption."""
        rows = [
            Row(
                ([self.text((caption, self.body.bold))], list(map(self.text, text.splitlines()))),
                (0.15, 0.85),
                6,
                before=self.size * 0.45,
            )
            for caption, text in lines.items()
        ]
        return Stack(rows)

    def indented(self, block: Block) -> Block:
        return Row(([], [block]), (0.025, 0.975), 0)

    def columns(self, left: Cell, right: Cell, share: float = 0.5) -> Block:
        return Row((left, right), (share, 1 - share), _GUTTER, before=self.size * 0.9)

    def panel(
        self, content: Sequence[Block], edge: str, fill: str, space: float = 0
    ) -> list[Block]:
        """The content on a tint, with a coloured edge. `space` is extra room above it."""
        return [Panel(content, edge, fill, before=self.size + space)]

    def table(
        self, rows: Sequence[Sequence[Cell]], shares: Sequence[float], headings: Sequence[str] = ()
    ) -> Block:
        return Table(rows, shares, [[self.text((title, self.muted.bold))] for title in headings])
