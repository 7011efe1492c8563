"""A document as a Word file, for those who must send or keep it as one."""

import re
from io import BytesIO

from docx import Document
from docx.shared import Mm, Pt, RGBColor

from core.documents.library import DocumentView
from core.documents.outline import Line, outline
from core.domain.dates import now
from core.domain.settings import Settings
from reports.page import footer_of, letterhead_of
from reports.palette import ACCENT

_STYLES = {
    Line.HEADING: "Heading 2",
    Line.PARAGRAPH: "Normal",
    Line.PLAIN: "No Spacing",
    Line.ENTRY: "List Bullet",
    Line.DETAIL: "List Bullet 2",
}
_PAPER = {"A4": (Mm(210), Mm(297)), "Letter": (Mm(215.9), Mm(279.4))}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def document_docx(document: DocumentView, settings: Settings) -> bytes:
    file = Document()
    (page,) = file.sections
    page.page_width, page.page_height = _PAPER[settings.paper]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    body = file.styles["Normal"]
    body.font.name, body.font.size = "Calibri", Pt(10.5)
    body.paragraph_format.space_after, body.paragraph_format.line_spacing = Pt(7), 1.05
    file.styles[_STYLES[Line.HEADING]].font.color.rgb = RGBColor.from_string(ACCENT[1:])
    practice, contact = map(_legal, letterhead_of(settings))
    page.header.paragraphs[0].add_run(practice).bold = True
    page.header.paragraphs[0].add_run(f"\n{contact}\n")
    page.footer.paragraphs[0].text = _legal(f"{footer_of(document.client.details)} · Confidential")
    for role, text in outline(document):
        file.add_paragraph(_legal(text), _STYLES[role])
    about = file.core_properties
    about.title, about.author, about.comments = _legal(document.title), "", ""
    about.created = about.modified = now()
    file.save(out := BytesIO())
    return out.getvalue()


def _legal(text: str) -> str:
    return _NOT_XML.sub(" ", text)
