"""Case forms, therapy records, plans and progress notes."""

from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer

from core.dates import long_date
from core.documents.as_text import entry_dates, signed_line
from core.documents.content import ORIGIN_NAMES, Entry, Kind, Section
from core.documents.library import DocumentView
from core.vault.settings import Settings
from core.vocabulary import NOT_DOCUMENTED
from reports.blocks import Blocks
from reports.formulation import Formulation
from reports.page import Page
from reports.palette import ACCENT, CAUTION, CAUTION_TINT, TINT

_FOR_THE_CLIENT = (Kind.RELAPSE_PLAN, Kind.SAFETY_PLAN)


def document_pdf(document: DocumentView, settings: Settings, *, sources: bool = False) -> bytes:
    page = Page(settings, document.title, document.client.details, draft=not document.signature)
    return page.pdf(lambda: document_story(document, page.width, sources=sources))


def document_story(
    document: DocumentView, width: float, *, sources: bool = False
) -> list[Flowable]:
    blocks = Blocks(width, 10.6 if document.kind in _FOR_THE_CLIENT else 9.6)
    when = f"{long_date(document.day)} {document.times}".strip()
    story = blocks.title(document.title, f"{document.client.name} · {when}")
    if document.signature is None:
        warning = (
            "Draft, not signed." + " The record has changed since it was drafted." * document.stale
        )
        story += blocks.panel(
            [blocks.text((warning, blocks.body.coloured(CAUTION)))], CAUTION, CAUTION_TINT
        )
    if document.kind is Kind.CASE_FORM:
        story += blocks.section("Formulation at a glance", [Formulation(document.content)])
    cited = [entry for entry in document.content.entries() if sources and entry.source]
    for section in document.content.sections:
        story += [blocks.kept_with_next(), *_section(section, document.kind, cited, blocks)]
    story.append(KeepTogether(_signature(document, blocks)))
    for addendum in document.addenda:
        signed = blocks.text((signed_line(addendum.signature), blocks.muted))
        story += [
            blocks.kept_with_next(),
            *blocks.section("Addendum", [blocks.text(addendum.text), signed]),
        ]
    if cited:
        story += [PageBreak(), *blocks.section("Sources", [_sources(cited, blocks)])]
    return story


def _section(section: Section, kind: Kind, cited: list[Entry], blocks: Blocks) -> list[Flowable]:
    lines: list[Flowable] = []
    for entry in (entry for entry in section.entries if entry.text.strip()):
        dates = "" if kind in _FOR_THE_CLIENT else entry_dates(entry, kind)
        number = f"[{cited.index(entry) + 1}]" if entry in cited else ""
        tail = "".join(f"  {part}" for part in (dates.replace(" ", "\xa0", 1), number) if part)
        review = ("  source changed: check" * entry.needs_review, blocks.muted.coloured(CAUTION))
        lines.append(blocks.text(entry.text.strip(), (tail, blocks.muted), review, marker="•"))
    if section.hint and (lines or kind in _FOR_THE_CLIENT):
        hint = blocks.text((section.hint, blocks.muted.italic))
        lines = [hint, *(lines or [blocks.text((NOT_DOCUMENTED, blocks.muted.italic))])]
    return blocks.section(section.title, lines)


def _signature(document: DocumentView, blocks: Blocks) -> list[Flowable]:
    if document.signature:
        lines = [blocks.text(("Signed  ", blocks.body.bold), signed_line(document.signature))]
    else:
        lines = [blocks.text(("Not signed", blocks.body.bold))]
    if document.helped_by:
        helped = f"Drafted with the help of: {', '.join(document.helped_by)}."
        lines.append(blocks.text((helped, blocks.muted)))
    return [Spacer(0, 8), *blocks.panel(lines, ACCENT, TINT)]


def _sources(cited: list[Entry], blocks: Blocks) -> Flowable:
    rows = []
    for number, entry in enumerate(cited, start=1):
        assert entry.source is not None
        source = entry.source
        where = f"{long_date(source.day) if source.day else ''}, turn {source.span.turn + 1}"
        about = f"{source.role} · {ORIGIN_NAMES[entry.origin].lower()}"
        rows.append(
            [
                [blocks.text((f"[{number}] {where}", blocks.muted))],
                [
                    blocks.text((source.span.quote, blocks.body.scaled(0.92))),
                    blocks.text((about, blocks.muted)),
                ],
            ]
        )
    return blocks.table(rows, (0.25, 0.75))
