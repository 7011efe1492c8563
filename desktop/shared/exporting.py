"""A client's brief and documents as files, for the window and the command line alike.

What joins PDFs, encrypts them or writes for Word is slow to load, and is imported when it is used.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from core.brief.brief import brief_for
from core.documents.course import course_of
from core.documents.library import DocumentView, printable_view
from core.vault import settings
from core.vault.database import Db
from desktop.shared.export_file import Export, Printable, file_name_for
from models.progress import Progress, quietly
from reports.brief import brief_pdf
from reports.course import course_pdf
from reports.document import document_pdf


def briefs(db: Db, client_ids: Sequence[str]) -> Printable:
    today, chosen = date.today(), settings.load(db)
    gathered = [brief_for(db, client_id, today) for client_id in client_ids]

    def make(progress: Progress) -> bytes:
        pdfs = [brief_pdf(brief, chosen, progress) for brief in gathered]
        if len(pdfs) == 1:
            return pdfs[0]
        from reports.binding import joined

        return joined(pdfs, progress)

    name = f"briefs-{today}.pdf" if client_ids[1:] else file_name_for(db, client_ids[0], "brief")
    return Printable(make, name, "brief", client_ids)


def document(db: Db, document_id: str, *, sources: bool = False) -> Printable:
    view = printable_view(db, document_id)
    make = partial(document_pdf, view, settings.load(db), sources=sources)
    return Printable(make, _name_of(db, view, ".pdf"), view.kind, [view.client.id])


def in_word(db: Db, document_id: str) -> Printable:
    view, chosen = printable_view(db, document_id), settings.load(db)

    def make(_: Progress) -> bytes:
        from reports.word import document_docx

        return document_docx(view, chosen)

    return Printable(make, _name_of(db, view, ".docx"), view.kind, [view.client.id])


def course_summary(db: Db, client_id: str, *, sources: bool = False) -> Printable:
    course, subject = course_of(db, client_id, date.today()), "course-summary"
    make = partial(course_pdf, course, settings.load(db), sources=sources)
    return Printable(make, file_name_for(db, client_id, subject), subject, [client_id])


def protected(pdf: Export, password: str, progress: Progress = quietly) -> Export:
    """The PDF encrypted with the password or, with no password, as it is."""
    if not password:
        return pdf
    from reports.binding import encrypted

    return replace(pdf, data=encrypted(pdf.data, password, progress))


def _name_of(db: Db, view: DocumentView, suffix: str) -> str:
    subject = f"{view.kind} {view.entry_title.lower()}"
    return file_name_for(db, view.client.id, subject, suffix, view.day)
