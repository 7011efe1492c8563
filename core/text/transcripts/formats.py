"""Gets the text out of a text, Word or RTF file."""

import re
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from core.domain.errors import Refusal, refusing
from core.domain.turns import require_within_limit
from core.text import files
from core.text.transcripts.layout import Page

_UNREAD = {b"%PDF": "a PDF", files.OLD_OFFICE_SIGNATURE: "an old or password-protected Office file"}
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
# The library would read these words as if they stood.
_STRUCK_IN_RTF = re.compile(r"\\(?:strike|striked1|deleted)\b")


def page_of(file: Path) -> Page:
    data = files.read_bytes(file)
    if kind := _UNREAD.get(data[:4]):
        raise Refusal(f"The file is {kind}; save it as .docx or text, or paste its text.")
    if data.startswith(files.ZIP_SIGNATURE):
        from core.text.transcripts.word import read_word  # Slow to load, and seldom needed.

        with refusing("The file is not a Word document, or it is damaged."):
            return read_word(data)
    text = files.decode(data)
    if _WEB_PAGE.match(text):
        raise Refusal("The file is a web page; save it as .docx or text, or paste its text.")
    if not text.startswith("{\\rtf"):
        return Page(text)
    require_within_limit(text, allowance=4)
    if _STRUCK_IN_RTF.search(text):
        raise Refusal("The RTF file has struck or deleted words; save it as .docx.")
    with refusing("The RTF file is damaged."):
        return Page(str(rtf_to_text(text)))
