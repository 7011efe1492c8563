"""A document as a run of plain lines, from which its text and its Word file are both set."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.documents.letters.letter import letter_of
from core.documents.library import DocumentView
from core.domain.dates import date_and_time, long_date
from core.domain.document import LETTERS, Entry, Kind, Signature

_NOT_SIGNED = "Draft, not signed"


class Line(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    # It follows the line above with no gap.
    PLAIN = auto()
    ENTRY = auto()
    DETAIL = auto()


@dataclass(frozen=True)
class Afterword:
    title: str
    text: str
    by: str


def outline(document: DocumentView) -> Iterator[tuple[Line, str]]:
    yield from _letter(document) if document.kind in LETTERS else _headed(document)
    for later in afterwords(document):
        yield Line.PARAGRAPH, f"{later.title.upper()}: {later.by}"
        yield from [(Line.PLAIN, later.text)] if later.text else []


def afterwords(document: DocumentView) -> list[Afterword]:
    """What was added after signing, by the author or a supervisor, the earliest first."""
    dated = [
        *(
            (a.signature.at, Afterword("Addendum", a.text, signed_line(a.signature)))
            for a in document.addenda
        ),
        *(
            (c.signature.at, Afterword("Supervisor", c.comments, c.said))
            for c in document.cosignatures
        ),
    ]
    return [afterword for _, afterword in sorted(dated, key=lambda pair: pair[0])]


def entry_dates(entry: Entry, kind: Kind) -> str:
    """The date on which an entry was said, with the date and text of any that it supersedes.

    Only a document that spans the course shows these, so it is empty for a progress note.
    """
    if kind is Kind.PROGRESS_NOTE or entry.under or not (entry.source and entry.source.day):
        return ""
    earlier = entry.supersedes
    if earlier and earlier.source and earlier.source.day:
        return f"{long_date(entry.source.day)}; on {long_date(earlier.source.day)}: {earlier.text}"
    return long_date(entry.source.day)


def signed_line(signature: Signature) -> str:
    return f"{signature.name}, {signature.role}, {date_and_time(signature.at)}"


def _headed(document: DocumentView) -> Iterator[tuple[Line, str]]:
    details, content = document.client.details, document.content
    yield Line.HEADING, document.title + (f" - {_NOT_SIGNED}" * document.awaits_signature)
    number = f" ({details.record_number})" if details.record_number else ""
    yield Line.PLAIN, f"Client: {details.name}{number}"
    yield Line.PLAIN, f"Date: {document.when}"
    if document.stale:
        yield Line.PLAIN, "The record has changed since this was drafted."
    for section in content.sections:
        entries = [entry for entry in section.entries if entry.text.strip()]
        if entries or not section.optional:
            yield Line.HEADING, section.title
        if not (entries or section.optional):
            yield Line.PLAIN, content.in_place_of_entries(section)
        for entry in entries:
            dates = entry_dates(entry, document.kind)
            dated = f" ({dates})" if dates else ""
            review = " (source changed: check)" if entry.needs_review else ""
            yield Line.DETAIL if entry.under else Line.ENTRY, entry.text.strip() + dated + review
    if document.signature:
        yield Line.PARAGRAPH, f"Signed: {signed_line(document.signature)}"


def _letter(document: DocumentView) -> Iterator[tuple[Line, str]]:
    letter = letter_of(document)
    by = document.signature
    signed = f"{by.name}\n{by.role}\nSigned {date_and_time(by.at)}" if by else _NOT_SIGNED
    opening = ("\n".join(letter.to), letter.day, letter.greeting, letter.subject)
    for text in filter(None, (*opening, *letter.paragraphs, letter.closing, signed)):
        yield Line.PARAGRAPH, text
