"""The PDF of any document."""

from core.documents.library import DocumentView
from core.documents.outline import afterwords, entry_dates, signed_line
from core.domain.document import LETTERS, ORIGIN_NAMES, WORKSHEETS, Entry, Kind, Section
from core.domain.settings import Settings
from core.domain.vocabulary import NOT_DOCUMENTED
from models.progress import Progress, quietly
from reports import letter, worksheet
from reports.blocks import Blocks
from reports.formulation import Formulation
from reports.galley import Block
from reports.page import Page
from reports.palette import ACCENT, CAUTION, CAUTION_TINT, TINT

_FOR_THE_CLIENT = (Kind.RELAPSE_PLAN, Kind.SAFETY_PLAN)
_NOTE_SIZES = (9.6, 9.0, 8.4)
_SIZES: dict[Kind, tuple[float, ...]] = {
    Kind.PROGRESS_NOTE: _NOTE_SIZES,
    **dict.fromkeys(LETTERS, letter.SIZES),
    **dict.fromkeys(WORKSHEETS, worksheet.SIZES),
}


def document_pdf(
    document: DocumentView,
    settings: Settings,
    progress: Progress = quietly,
    *,
    sources: bool = False,
) -> bytes:
    is_a_letter, details = document.kind in LETTERS, document.client.details
    page = Page(settings, document.title, details, progress, document.awaits_signature, is_a_letter)

    def stories(size: float | None, sources: bool = False) -> list[list[Block]]:
        if document.kind not in (*LETTERS, *WORKSHEETS):
            return document_stories(document, size, sources=sources)
        blocks = Blocks(size or _SIZES[document.kind][1])
        if is_a_letter:
            return [letter.letter_story(document, settings, blocks) + _afterwords(document, blocks)]
        signed = _signature(document, blocks) if document.signature else []
        return [
            worksheet.worksheet_story(document, blocks) + signed + _afterwords(document, blocks)
        ]

    # What is a few lines too long for one page is set smaller, to keep it there.
    fitting = (s for s in _SIZES.get(document.kind, ()) if not page.leaves(stories(s)[0])[1:])
    return page.pdf(*stories(next(fitting, None), sources))


def document_stories(
    document: DocumentView, size: float | None = None, *, sources: bool = False
) -> list[list[Block]]:
    """The document, and then its sources if they are wanted and it has any."""
    blocks = Blocks(size or (10.6 if document.kind in _FOR_THE_CLIENT else _NOTE_SIZES[0]))
    story = blocks.title(document.title, f"{document.client.name} · {document.when}")
    if document.signature is None:
        warning = "Draft, not signed."
        if document.stale:
            warning += " The record has changed since it was drafted."
        story += blocks.panel(
            [blocks.text((warning, blocks.body.coloured(CAUTION)))], CAUTION, CAUTION_TINT
        )
    if document.kind is Kind.CASE_FORM:
        story += blocks.section("Formulation at a glance", [Formulation(document.content)])
    sourced = dict.fromkeys(e for e in document.content.entries() if sources and e.source)
    cited = {entry: number for number, entry in enumerate(sourced, start=1)}
    for section in document.content.sections:
        if section.entries or not section.optional:
            story += _section(section, document, cited, blocks)
    story += _signature(document, blocks) + _afterwords(document, blocks)
    if cited:
        return [story, blocks.section("Sources", [_sources(cited, document, blocks)])]
    return [story]


def _section(
    section: Section, document: DocumentView, cited: dict[Entry, int], blocks: Blocks
) -> list[Block]:
    kind, lines = document.kind, list[Block]()
    for entry in (entry for entry in section.entries if entry.text.strip()):
        dates = "" if kind in _FOR_THE_CLIENT else entry_dates(entry, kind)
        number = f"[{cited[entry]}]" if entry in cited else ""
        tail = "".join(f"  {part}" for part in (dates.replace(" ", "\xa0", 2), number) if part)
        check = "  source changed: check" if entry.needs_review else ""
        review = (check, blocks.muted.coloured(CAUTION))
        line = blocks.text(
            entry.text.strip(), (tail, blocks.muted), review, marker="–" if entry.under else "•"
        )
        lines.append(blocks.indented(line) if entry.under else line)
    if section.hint and (lines or kind in _FOR_THE_CLIENT):
        hint = blocks.text((section.hint, blocks.muted.italic))
        lines = [hint, *(lines or [blocks.text((NOT_DOCUMENTED, blocks.muted.italic))])]
    return blocks.section(section.title, lines, document.content.in_place_of_entries(section))


def _signature(document: DocumentView, blocks: Blocks) -> list[Block]:
    if document.signature:
        lines = [blocks.text(("Signed  ", blocks.body.bold), signed_line(document.signature))]
    else:
        lines = [blocks.text(("Not signed", blocks.body.bold))]
    if document.helped_by:
        helped = f"Drafted with the help of: {', '.join(document.helped_by)}."
        lines.append(blocks.text((helped, blocks.muted)))
    return blocks.panel(lines, ACCENT, TINT, space=8)


def _afterwords(document: DocumentView, blocks: Blocks) -> list[Block]:
    story = []
    for later in afterwords(document):
        words = [blocks.text(later.text)] if later.text else []
        story += blocks.section(later.title, [*words, blocks.text((later.by, blocks.muted))])
    return story


def _sources(cited: dict[Entry, int], document: DocumentView, blocks: Blocks) -> Block:
    rows, quoting = [], blocks.body.scaled(0.92)
    for entry, number in cited.items():
        assert entry.source is not None
        words = [
            blocks.text((f"{source.role}: ", blocks.muted), (source.span.quote, quoting))
            for source in entry.sources
        ]
        rows.append(
            [
                [blocks.text((f"[{number}] {document.place_of(entry.source)}", blocks.muted))],
                [*words, blocks.text((ORIGIN_NAMES[entry.origin], blocks.muted))],
            ]
        )
    return blocks.table(rows, (0.25, 0.75))
