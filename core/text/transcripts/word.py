"""Reads a Word document as its page shows it."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from core.domain.errors import Refusal
from core.text.transcripts import tables
from core.text.transcripts.layout import Page

_OFF = ("0", "false", "off")
_NOT_ON_THE_PAGE = ("del", "moveFrom")
_STRUCK = ("strike", "dstrike", "vanish")
_SKIPPED = ("Fallback", "pPr", "rPr", "sdtPr", "sectPr", "instrText", "delInstrText")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_IN_THE_MARGINS = re.compile(r"/word/(?:header|footer|comments|footnotes|endnotes)\d*\.xml")
# Tick boxes in the symbol fonts, by their place in the font.
_SYMBOLS = {
    "wingdings": dict(zip(b"\xa8opqr\xfe\xfdx\xfc\xfb\xa1\xa4", "☐☐☐☐☐☑☒☒✓✗☐☑", strict=True)),
    "wingdings 2": dict(zip(b"\xa3*RSTQPO", "☐☐☑☒☒☒✓✗", strict=True)),
}
_LONGEST_NAME = 40


def read_word(data: bytes) -> Page:
    document = docx.Document(BytesIO(data))
    styles = {_value(style, "styleId") for style in document.styles.element if _is_struck(style)}
    reader = _Reader(styles)
    blocks = [*reader.blocks(document.element.body)]
    for part in document.part.package.iter_parts():
        if _IN_THE_MARGINS.fullmatch(part.partname):
            reader.left_out += [*reader.blocks(parse_xml(part.blob))]
    return Page("\n\n".join(map(reader.with_colon, blocks)), tuple(reader.left_out))


class _Reader:
    def __init__(self, struck_styles: set[str]) -> None:
        self._struck_styles = struck_styles - {""}
        self.left_out: list[str] = []
        self._bold_openings: dict[str, str] = {}
        self._times_bold: Counter[str] = Counter()

    def blocks(self, parent: Any) -> Iterator[str]:
        """The text of each paragraph and table, at any depth."""
        for child in parent:
            if not len(child):
                if _name(child) == "altChunk":
                    raise Refusal("The document holds another; open it in Word and save it again.")
            elif (name := _name(child)) == "p":
                yield from self._paragraph(child)
            elif name == "tbl":
                yield self._table(child)
            elif _is_placeholder(child):
                self.left_out.append(_all_text(child))
            elif name not in _SKIPPED:
                yield from self.blocks(child)

    def with_colon(self, text: str) -> str:
        """Marks off a name that is set apart only by its bold type, where several keep coming."""
        name = self._bold_openings.get(text, "")
        are_names = sum(count > 1 for _, count in self._times_bold.most_common(2)) > 1
        return f"{name}:{text[len(name) :]}" if name and are_names else text

    def _paragraph(self, paragraph: Any) -> Iterator[str]:
        boxes: list[Any] = []
        pieces = [*self._pieces(paragraph, boxes, is_struck=self._has_struck_style(paragraph))]
        text = "".join(words for words, _ in pieces).strip(" ")
        bold = "".join(words for words, _ in takewhile(lambda piece: piece[1], pieces)).strip()
        if len(bold) <= _LONGEST_NAME and re.match(rf"{re.escape(bold)}(?<=\w) +[^\W\d]", text):
            self._bold_openings[text] = bold
            self._times_bold[bold] += 1
        if text.strip():
            yield text
        for box in boxes:
            yield from self.blocks(box)

    def _pieces(
        self, parent: Any, boxes: list[Any], *, is_struck: bool
    ) -> Iterator[tuple[str, bool]]:
        """Each piece of a paragraph's text, and whether it is bold. Text boxes go in `boxes`."""
        for child in parent:
            name = _name(child)
            is_hidden = name == "r" and (
                is_struck or _is_struck(child) or self._has_struck_style(child)
            )
            if is_hidden or name in _NOT_ON_THE_PAGE or _is_placeholder(child):
                self.left_out.append(_all_text(child))
            elif name == "txbxContent":
                boxes.append(child)
            elif (shown := _shown(child, name)) is not None:
                yield shown, _is_on(parent.find("{*}rPr/{*}b"))
            elif name not in _SKIPPED:
                yield from self._pieces(child, boxes, is_struck=is_struck)

    def _table(self, table: Any) -> str:
        rows: tables.Rows = []
        for row in _own(table, "tr"):
            cells = []
            for place, cell in enumerate(_own(row, "tc")):
                text = "\n".join(self.blocks(cell)).strip()
                above = rows[-1][place : place + 1] if rows else []
                is_merged = not text and cell.find("{*}tcPr/{*}vMerge") is not None
                cells.append(
                    above[0] if is_merged and above and len(above[0]) <= _LONGEST_NAME else text
                )
            rows += [cells] if any(cells) else []
        if (speech := tables.speech_in(rows)) is None:
            return tables.as_note(rows) if rows else ""
        self.left_out += speech.left_out
        return speech.text

    def _has_struck_style(self, element: Any) -> bool:
        if not self._struck_styles:
            return False
        styles = (element.find(path) for path in ("{*}pPr/{*}pStyle", "{*}rPr/{*}rStyle"))
        return any(_value(style) in self._struck_styles for style in styles)


def _shown(element: Any, name: str) -> str | None:
    """What an element within a run puts on the page, or None if it only holds others."""
    match name:
        case "t":
            font = _value(element.getparent().find("{*}rPr/{*}rFonts"), "ascii")
            return _in_font(element.text or "", font)
        case "sym":
            return _in_font(chr(int(_value(element, "char"), 16)), _value(element, "font"))
        case "checkBox":
            checked = element.find("{*}checked")
            return (
                "☒" if _is_on(element.find("{*}default") if checked is None else checked) else "☐"
            )
        case "ddList":
            entries = [_value(entry) for entry in element.findall("{*}listEntry")]
            return "".join(entries[int(_value(element.find("{*}result")) or 0) :][:1])
    return _CHARACTERS.get(name)


def _in_font(text: str, font: str) -> str:
    symbols = _SYMBOLS.get(font.casefold())
    return "".join(symbols.get(ord(c) & 0xFF, c) for c in text) if symbols else text


def _own(parent: Any, name: str) -> Iterator[Any]:
    """A table's rows or a row's cells, even where a content control is wrapped around them."""
    for child in parent:
        if _name(child) == name:
            yield child
        else:
            yield from _own(child, name)


def _is_placeholder(element: Any) -> bool:
    return _name(element) == "sdt" and _is_on(element.find("{*}sdtPr/{*}showingPlcHdr"))


def _is_struck(element: Any) -> bool:
    looks = element.find("{*}rPr")
    return looks is not None and any(_name(look) in _STRUCK and _is_on(look) for look in looks)


def _is_on(switch: Any) -> bool:
    return switch is not None and _value(switch) not in _OFF


def _all_text(element: Any) -> str:
    return "".join(each.text or "" for each in element.iter("{*}t", "{*}delText"))


def _value(element: Any, name: str = "val") -> str:
    return "" if element is None else str(element.get(qn(f"w:{name}"), ""))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
