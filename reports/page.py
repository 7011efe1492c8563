"""The page that every PDF shares: letterhead above, client and page number below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from core.clients.details import Details
from core.dates import long_date
from core.errors import Refusal
from core.vault.settings import Settings
from reports import fonts
from reports.palette import ACCENT, CAUTION, MUTED
from reports.text import Style, draw_line, one_line, width_of

_SIDE, _TOP, _BOTTOM = 46, 58, 46
_SMALL = Style(7.5, colour=MUTED)


@dataclass(frozen=True)
class Page:
    settings: Settings
    title: str
    client: Details
    draft: bool = False

    @property
    def size(self) -> tuple[float, float]:
        return LETTER if self.settings.paper == "Letter" else A4  # type: ignore[no-any-return]

    @property
    def width(self) -> float:
        return self.size[0] - 2 * _SIDE

    def pdf(self, story: Callable[[], Sequence[Flowable]]) -> bytes:
        """The story is set twice, since each page names the total."""
        return self._set(story(), self.pages(story()))[0]

    def pages(self, story: Sequence[Flowable]) -> int:
        return self._set(story, 1)[1]

    def _set(self, story: Sequence[Flowable], pages: int) -> tuple[bytes, int]:
        out = BytesIO()
        document = BaseDocTemplate(
            out,
            pagesize=self.size,
            title=fonts.printable(self.title),
            author="",
            subject="",
            creator="Thoughtline",
            initialFontName=fonts.load(fonts.REGULAR).fontName,
        )
        frame = Frame(_SIDE, _BOTTOM, self.width, self.size[1] - _TOP - _BOTTOM, 0, 0, 0, 0)
        template = PageTemplate(
            frames=[frame], onPage=lambda canvas, _: self._margins(canvas, pages)
        )
        document.addPageTemplates([template])
        document.build(list(story))
        return out.getvalue(), document.page

    def _margins(self, canvas: Any, pages: int) -> None:
        top, settings, client = self.size[1] - 36, self.settings, self.client
        practice = settings.practice_name or settings.clinician_name or "Thoughtline"
        contact = " · ".join(filter(str.strip, settings.practice_details.splitlines()))
        self._ends(canvas, top, (practice, Style(9, colour=ACCENT).bold), (contact, _SMALL), 0.38)
        born = f"born {long_date(client.birth_date)}" if client.birth_date else ""
        who = " · ".join(filter(None, [client.name, born, client.record_number]))
        standing = "Draft, not signed · " * self.draft
        page = f"{standing}Confidential · Page {canvas.getPageNumber()} of {pages}"
        colour = CAUTION if self.draft else MUTED
        self._ends(canvas, 26, (who, _SMALL), (page, _SMALL.coloured(colour)), 0.62)

    def _ends(
        self, canvas: Any, y: float, left: tuple[str, Style], right: tuple[str, Style], share: float
    ) -> None:
        draw_line(canvas, _SIDE, y, [(one_line(*left, self.width * share - 8), left[1])])
        text = one_line(*right, self.width * (1 - share))
        draw_line(canvas, _SIDE + self.width - width_of(text, right[1]), y, [(text, right[1])])


def joined(pdfs: Sequence[bytes], password: str = "") -> bytes:
    """One file from several, with their bookmarks, and encrypted if there is a password."""
    writer = PdfWriter(clone_from=PdfReader(BytesIO(pdfs[0])))
    for pdf in pdfs[1:]:
        writer.append(BytesIO(pdf))
    if len(password.encode()) > 127:
        raise Refusal("A PDF's password can be at most 127 bytes long.")
    if password:
        writer.encrypt(password, algorithm="AES-256")
    out = BytesIO()
    writer.write(out)
    return out.getvalue()
