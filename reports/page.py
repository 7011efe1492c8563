"""The page that every PDF shares: letterhead above, client and page number below."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from core.chart.clients import Details
from core.domain.dates import long_date
from core.domain.settings import Settings
from models.progress import Progress
from reports import fonts
from reports.galley import Block, Galley, Leaf, Place
from reports.layout import Stack
from reports.palette import ACCENT, CAUTION, MUTED
from reports.text import Style, draw_line, one_line, width_of

# Spelling each page out in ASCII is slow, and makes the file a quarter larger.
rl_config.useA85 = 0

_SIDE, _TOP, _BOTTOM = 46, 58, 46
_SMALL, _PRACTICE = Style(7.5, colour=MUTED), Style(9, colour=ACCENT).bold


def letterhead_of(settings: Settings) -> tuple[str, str]:
    """The practice's name, and how to reach it."""
    practice = settings.practice_name or settings.clinician_name or "Thoughtline"
    return practice, " · ".join(filter(str.strip, settings.practice_details.splitlines()))


def footer_of(client: Details) -> str:
    born = f"born {long_date(client.birth_date)}" if client.birth_date else ""
    return " · ".join(filter(None, [client.name, born, client.record_number]))


@dataclass(frozen=True)
class Page:
    settings: Settings
    title: str
    client: Details
    progress: Progress
    draft: bool = False
    has_own_letterhead: bool = False

    @property
    def size(self) -> tuple[float, float]:
        return LETTER if self.settings.paper == "Letter" else A4  # type: ignore[no-any-return]

    @property
    def width(self) -> float:
        return self.size[0] - 2 * _SIDE

    def leaves(self, story: Sequence[Block]) -> list[Leaf]:
        """The story, cut into pages."""
        galley = Galley(self.size[1] - _TOP - _BOTTOM, self.progress)
        Stack(story).lay(galley, Place(0, 0, self.width))
        return galley.leaves()

    def pdf(self, *stories: Sequence[Block]) -> bytes:
        """The stories as one PDF, each starting on a new page."""
        return self.draw([leaf for story in stories for leaf in self.leaves(story)])

    def draw(self, leaves: Sequence[Leaf]) -> bytes:
        out = BytesIO()
        # The default font is not embedded.
        canvas = Canvas(out, self.size, initialFontName=fonts.load(fonts.REGULAR).fontName)
        canvas.setTitle(fonts.printable(self.title))
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Thoughtline")
        for done, leaf in enumerate(leaves):
            self.progress("Drawing", done, len(leaves))
            self._margins(canvas, len(leaves))
            leaf.draw(canvas, _SIDE, self.size[1] - _TOP)
            canvas.showPage()
        canvas.save()
        return out.getvalue()

    def _margins(self, canvas: Canvas, pages: int) -> None:
        practice, contact = letterhead_of(self.settings)
        top, who = self.size[1] - 36, footer_of(self.client)
        if not (self.has_own_letterhead and canvas.getPageNumber() == 1):
            self._ends(canvas, top, (practice, _PRACTICE), (contact, _SMALL), 0.38)
        standing = "Draft, not signed · " if self.draft else ""
        page = f"{standing}Confidential · Page {canvas.getPageNumber()} of {pages}"
        colour = CAUTION if self.draft else MUTED
        self._ends(canvas, 26, (who, _SMALL), (page, _SMALL.coloured(colour)), 0.62)

    def _ends(
        self,
        canvas: Canvas,
        y: float,
        left: tuple[str, Style],
        right: tuple[str, Style],
        share: float,
    ) -> None:
        draw_line(canvas, _SIDE, y, one_line(*left, self.width * share - 8), left[1])
        text = one_line(*right, self.width * (1 - share))
        draw_line(canvas, _SIDE + self.width - width_of(text, right[1]), y, text, right[1])
