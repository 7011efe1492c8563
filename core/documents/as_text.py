"""A document as plain text, for pasting into a health record."""

from core.documents.library import DocumentView
from core.documents.outline import Line, outline

_LEADS = {Line.ENTRY: "- ", Line.DETAIL: "  - ", Line.PARAGRAPH: "\n"}
# Many record systems garble these.
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "...", "·": "-"}
)


def as_text(document: DocumentView) -> str:
    lines = []
    for role, text in outline(document):
        lines += ["", text.upper()] if role is Line.HEADING else [_LEADS.get(role, "") + text]
    return "\n".join(lines).strip().translate(_PLAIN) + "\n"
