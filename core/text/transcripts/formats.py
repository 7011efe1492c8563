"""Gets the text out of a text, Word or RTF file."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import docx
from docx.table import Table
from docx.text.paragraph import Paragraph
from striprtf.striprtf import rtf_to_text

from core.domain.errors import Refusal, refusing
from core.text import files

_UNREAD = {b"%PDF": "a PDF", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}
_LONGEST_NAME = 40


def text_of(file: Path) -> str:
    data = files.read_bytes(file)
    if kind := _UNREAD.get(data[:4]):
        raise Refusal(f"The file is {kind}; save it as .docx or text, or paste its text.")
    if data.startswith(files.ZIP_SIGNATURE):
        with refusing("The file is not a Word document, or it is damaged."):
            return "\n\n".join(_word_paragraphs(data))
    text = files.decode(data)
    if text.startswith("{\\rtf"):
        with refusing("The RTF file is damaged."):
            return str(rtf_to_text(text))
    return text


def _word_paragraphs(data: bytes) -> Iterator[str]:
    for block in docx.Document(BytesIO(data)).iter_inner_content():
        if not isinstance(block, Table):
            yield _as_revised(block)
            continue
        for row in block.rows:
            cells = ("\n".join(map(_as_revised, cell.paragraphs)).strip() for cell in row.cells)
            *names, words = dict.fromkeys(cells)
            label = " ".join(names).removesuffix(":")
            colon = ":" if 0 < len(label) <= _LONGEST_NAME else ""
            yield f"{label}{colon} {words}"


def _as_revised(paragraph: Paragraph) -> str:
    """The paragraph's text with its tracked changes accepted.

    Paragraph.text leaves out words typed with Track Changes on.
    """
    runs = paragraph._p.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
    return "".join(run.text for run in runs)
