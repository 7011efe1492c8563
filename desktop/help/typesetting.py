"""Gives a page of Markdown the app's look. Qt applies no style sheet to Markdown."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from desktop.shared.theme import colour

PICTURE_WIDTH = 860
# Qt's steps of size, by the heading's level.
_HEADING_SIZES = {1: 3, 2: 1}


def typeset(document: QTextDocument, leads_somewhere: Callable[[str], bool]) -> None:
    """Styles the page, and makes plain text of each link that leads nowhere in the manual."""
    # A table's "|" is escaped even within code, where Qt leaves the backslash showing.
    while not (escaped := document.find("\\|")).isNull():
        escaped.insertText("|")
    for block in blocks(document):
        _space(block)
        # Restyling a run changes the runs, so they are all read first.
        for cursor, look in [*_runs(block)]:
            cursor.setCharFormat(_restyled(look, block, leads_somewhere))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _runs(block: QTextBlock) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    for run in block.textFormats():
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
        yield cursor, QTextCharFormat(run.format)


def _space(block: QTextBlock) -> None:
    cursor, layout = QTextCursor(block), block.blockFormat()
    if layout.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        layout.setBackground(colour("page"))
        layout.setNonBreakableLines(False)
    elif not cursor.currentTable():
        layout.setTopMargin(20 if layout.headingLevel() > 1 else 3 if block.textList() else 8)
        layout.setBottomMargin(3 if block.textList() else 8)
    cursor.setBlockFormat(layout)


def _restyled(
    look: QTextCharFormat, block: QTextBlock, leads_somewhere: Callable[[str], bool]
) -> QTextCharFormat:
    if look.isImageFormat():
        picture = look.toImageFormat()
        picture.setWidth(PICTURE_WIDTH)
        return picture
    if look.isAnchor() and not leads_somewhere(look.anchorHref()):
        return QTextCharFormat()
    if level := block.blockFormat().headingLevel():
        look.setProperty(QTextFormat.Property.FontSizeAdjustment, _HEADING_SIZES.get(level, 0))
    if look.isAnchor() or level > 1:
        look.setForeground(colour("accent"))
    look.setFontUnderline(look.isAnchor())
    return look


def _rule(table: QTextTable) -> None:
    layout = table.format()
    # At the full width, its border would overhang the page.
    layout.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
    layout.setBorderCollapse(True)
    layout.setBorder(1)
    layout.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    layout.setBorderBrush(colour("line"))
    layout.setCellPadding(5)
    layout.setTopMargin(8)
    table.setFormat(layout)
    for column in range(table.columns()):
        heading = table.cellAt(0, column)
        look = heading.format()
        look.setBackground(colour("tint"))
        heading.setFormat(look)
