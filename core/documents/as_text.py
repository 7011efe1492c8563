"""A document as plain text, for pasting into a health record."""

from core.documents.library import DocumentView
from core.domain.dates import date_and_time, long_date
from core.domain.document import Entry, Kind, Signature

# Many record systems garble these.
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "...", "·": "-"}
)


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


def as_text(document: DocumentView) -> str:
    details = document.client.details
    number = f" ({details.record_number})" if details.record_number else ""
    lines = [
        document.title.upper() + ("" if document.signature else " - DRAFT, NOT SIGNED"),
        f"Client: {details.name}{number}",
        f"Date: {document.when}",
    ]
    if document.stale:
        lines.append("The record has changed since this was drafted.")
    for section in document.content.sections:
        entries = [entry for entry in section.entries if entry.text.strip()]
        if entries:
            lines += ["", section.title.upper()]
        elif not section.optional:
            lines += ["", section.title.upper(), document.content.in_place_of_entries(section)]
        for entry in entries:
            dates = entry_dates(entry, document.kind)
            dated = f" ({dates})" if dates else ""
            review = " (source changed: check)" if entry.needs_review else ""
            bullet = "  -" if entry.under else "-"
            lines.append(f"{bullet} {entry.text.strip()}{dated}{review}")
    if document.signature:
        lines += ["", f"Signed: {signed_line(document.signature)}"]
    for addendum in document.addenda:
        lines += ["", f"ADDENDUM: {signed_line(addendum.signature)}", addendum.text]
    return "\n".join(lines).translate(_PLAIN) + "\n"
