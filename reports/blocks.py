"""The parts from which every PDF is put together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportlab.platypus import CondPageBreak, Flowable, Spacer, Table

from core.vocabulary import NOT_DOCUMENTED
from reports import fonts
from reports.palette import ACCENT, MUTED, RULE
from reports.text import Run, Style, Text, draw_line, one_line

_GUTTER = 18
_FLUSH = [(side, (0, 0), (-1, -1), 0) for side in ("LEFTPADDING", "TOPPADDING", "BOTTOMPADDING")]
# A table names a font even though it sets no text, and its default is not embedded.
_TABLE = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONTNAME", (0, 0), (-1, -1), fonts.REGULAR)]


class Heading(Flowable):  # type: ignore[misc]
    """A ruled heading, which is a bookmark too."""

    def __init__(
        self, title: str, size: float, colour: str = ACCENT, level: int | None = 1
    ) -> None:
        super().__init__()
        self._title, self._style, self._level = title, Style(size, colour=colour).bold, level
        self.spaceBefore, self.spaceAfter = size * 0.8, size * 0.35

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, self._style.size * 1.5
        return self.width, self.height

    def draw(self) -> None:
        title = one_line(self._title, self._style, self.width)
        draw_line(self.canv, 0, self._style.size * 0.42, [(title, self._style)])
        self.canv.setStrokeColor(RULE)
        self.canv.setLineWidth(0.6)
        self.canv.line(0, 0, self.width, 0)
        if self._level is not None:
            self.canv.bookmarkHorizontal(str(id(self)), 0, self.height)
            self.canv.addOutlineEntry(title.strip() or "Untitled", str(id(self)), self._level)


@dataclass(frozen=True)
class Blocks:
    """Makes blocks at one size of type, for a page of one width."""

    width: float
    size: float = 9.8

    @property
    def body(self) -> Style:
        return Style(self.size)

    @property
    def muted(self) -> Style:
        return Style(self.size * 0.9, colour=MUTED)

    def title(self, title: str, subtitle: str) -> list[Flowable]:
        return [
            Heading(title, self.size * 1.9, level=0),
            Text((subtitle, self.body.coloured(MUTED))),
        ]

    def text(self, *runs: Run | str, marker: str = "") -> Text:
        styled = ((run, self.body) if isinstance(run, str) else run for run in runs)
        return Text(*styled, marker=marker, after=self.size * 0.28)

    def bullets(self, lines: Iterable[str]) -> list[Flowable]:
        return [self.text(line, marker="•") for line in lines]

    def section(
        self, title: str, content: Sequence[Flowable], empty: str = NOT_DOCUMENTED
    ) -> list[Flowable]:
        return [
            Heading(title, self.size * 1.1),
            *(content or [self.text((empty, self.muted.italic))]),
        ]

    def kept_with_next(self) -> Flowable:
        return CondPageBreak(self.size * 6)

    def columns(
        self, left: Sequence[Flowable], right: Sequence[Flowable], share: float = 0.5
    ) -> Table:
        widths = [(self.width - _GUTTER) * share + _GUTTER, (self.width - _GUTTER) * (1 - share)]
        gaps = [("RIGHTPADDING", (0, 0), (0, 0), _GUTTER), ("RIGHTPADDING", (1, 0), (1, 0), 0)]
        cells = [[list(left), list(right)]]
        style = [*_TABLE, *_FLUSH, *gaps]
        return Table(cells, widths, style=style, splitInRow=1, spaceBefore=self.size * 0.8)

    def panel(self, content: Sequence[Flowable], edge: str, fill: str) -> list[Flowable]:
        """A row for each part, so that a long panel runs on to the next page."""
        style = [
            *_TABLE,
            ("BACKGROUND", (0, 0), (-1, -1), fill),
            ("LINEBEFORE", (0, 0), (0, -1), 2.2, edge),
            ("LEFTPADDING", (0, 0), (-1, -1), 9),
            ("TOPPADDING", (0, 0), (-1, -1), 1),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 1),
            ("TOPPADDING", (0, 0), (0, 0), 5),
            ("BOTTOMPADDING", (0, -1), (0, -1), 5),
        ]
        rows = [[[part]] for part in content]
        return [Spacer(0, self.size * 0.7), Table(rows, [self.width], style=style, splitInRow=1)]

    def table(self, rows: Sequence[Sequence[Sequence[Flowable]]], shares: Sequence[float]) -> Table:
        style = [
            *_TABLE,
            ("LEFTPADDING", (0, 0), (-1, -1), 0),
            ("TOPPADDING", (0, 0), (-1, -1), 2.5),
            ("LINEBELOW", (0, 0), (-1, -2), 0.4, RULE),
        ]
        cells = [[list(cell) for cell in row] for row in rows]
        return Table(cells, [self.width * share for share in shares], style=style, splitInRow=1)
