"""Makes and saves the files that are exported, for the window and the command line alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from core.brief.brief import brief_for
from core.chart.clients import client_view
from core.documents.course import course_of
from core.documents.library import DocumentView, printable_view
from core.domain.case import Case
from core.domain.packet import Packet
from core.practice.cases.case_files import case_bytes
from core.supervision import review_file
from core.supervision.hours import hours_log
from core.supervision.reviews import reviews
from core.vault import copies, safe_files, settings
from core.vault.database import Db
from core.vault.vault import Vault
from core.workflows.export import record_file
from core.workflows.export.fhir import fhir_bundle
from models.progress import Progress, quietly
from reports.binding import encrypted, joined
from reports.brief import brief_pdf
from reports.course import course_pdf
from reports.document import document_pdf
from reports.supervision import hours_pdf, supervision_pdf
from reports.word import document_docx


@dataclass(frozen=True)
class Export:
    """A file that is ready to be saved. `subject` is what the audit log calls it."""

    data: bytes
    name: str
    subject: str
    client_ids: Sequence[str]


@dataclass(frozen=True)
class Printable:
    """A file still to be made. It holds only plain values, so any thread can render it."""

    make: Callable[[Progress], bytes]
    name: str
    subject: str
    client_ids: Sequence[str]

    def render(self, progress: Progress = quietly) -> Export:
        return Export(self.make(progress), self.name, self.subject, self.client_ids)


def briefs(db: Db, client_ids: Sequence[str]) -> Printable:
    today, chosen = date.today(), settings.load(db)
    gathered = [brief_for(db, client_id, today) for client_id in client_ids]

    def make(progress: Progress) -> bytes:
        return joined([brief_pdf(brief, chosen, progress) for brief in gathered], progress)

    name = f"briefs-{today}.pdf" if client_ids[1:] else _file_name(db, client_ids[0], "brief")
    return Printable(make, name, "brief", client_ids)


def document(db: Db, document_id: str, *, sources: bool = False) -> Printable:
    view = printable_view(db, document_id)
    make = partial(document_pdf, view, settings.load(db), sources=sources)
    return Printable(make, _name_of(db, view, ".pdf"), view.kind, [view.client.id])


def in_word(db: Db, document_id: str) -> Printable:
    view, chosen = printable_view(db, document_id), settings.load(db)
    name = _name_of(db, view, ".docx")
    return Printable(lambda _: document_docx(view, chosen), name, view.kind, [view.client.id])


def course_summary(db: Db, client_id: str, *, sources: bool = False) -> Printable:
    course, subject = course_of(db, client_id, date.today()), "course-summary"
    make = partial(course_pdf, course, settings.load(db), sources=sources)
    return Printable(make, _file_name(db, client_id, subject), subject, [client_id])


def supervision(db: Db, packet: Packet, client_id: str | None = None) -> Printable:
    make, name = (
        partial(supervision_pdf, packet, settings.load(db)),
        f"supervision-{packet.day}.pdf",
    )
    return Printable(make, name, "supervision", [client_id] if client_id else [])


def reviewed_session(db: Db, review_id: str) -> Printable:
    view = reviews(db)[review_id]
    return supervision(db, view.packet, view.client_id)


def hours(db: Db) -> Printable:
    make = partial(hours_pdf, hours_log(db), settings.load(db))
    return Printable(make, f"hours-{date.today()}.pdf", "hours", [])


def record(db: Db, client_id: str, *, with_private_notes: bool = False) -> Export:
    data = record_file.export_record(db, client_id, with_private_notes=with_private_notes)
    return Export(data, _file_name(db, client_id, "record", ".json"), "record", [client_id])


def sealed(record: Export, passphrase: str) -> Export:
    return replace(record, data=record_file.sealed(record.data, passphrase))


def fhir(db: Db, client_id: str) -> Export:
    name = _file_name(db, client_id, "fhir", ".json")
    return Export(fhir_bundle(db, client_id), name, "fhir", [client_id])


def review(packet: Packet, passphrase: str, client_id: str | None = None) -> Export:
    name = f"{'reviewed' if packet.reply else 'for-review'}-{packet.day}{review_file.SUFFIX}"
    return Export(
        review_file.sealed(packet, passphrase), name, "review", [client_id] if client_id else []
    )


def case(chosen: Case) -> Export:
    return Export(
        case_bytes(chosen), safe_files.file_name("case", chosen.name, suffix=".toml"), "case", []
    )


def protected(pdf: Export, password: str, progress: Progress = quietly) -> Export:
    """The PDF encrypted with the password or, with no password, as it is."""
    return replace(pdf, data=encrypted(pdf.data, password, progress)) if password else pdf


def save(vault: Vault, export: Export, file: Path, *, force: bool = False) -> None:
    copies.require_usable_target(file, force=force)
    # Noted first, so that no kill can leave a file that an erasure would not list.
    vault.run(copies.note_export, file, export.subject, export.client_ids)
    safe_files.write_openly(file, export.data)


def _name_of(db: Db, view: DocumentView, suffix: str) -> str:
    subject = f"{view.kind} {view.entry_title.lower()}"
    return _file_name(db, view.client.id, subject, suffix, view.day)


def _file_name(
    db: Db, client_id: str, subject: str, suffix: str = ".pdf", day: date | None = None
) -> str:
    name = client_view(db, client_id).name
    return safe_files.file_name(subject, str(day or date.today()), name, suffix=suffix)
