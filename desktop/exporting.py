"""From the vault to a file, for the window and the command line alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core import files
from core.clients.details import client_view
from core.documents.course import course_of
from core.documents.library import document_view
from core.memory.brief import brief_for
from core.practice.case import Case
from core.practice.case_files import case_bytes
from core.records.archive_file import export_record
from core.records.fhir import fhir_bundle
from core.supervision import review_file
from core.supervision.hours import hours_log
from core.supervision.packet import Packet
from core.supervision.reviews import reviews
from core.vault import copies, settings
from core.vault.database import Db
from core.vault.vault import Vault
from reports.brief import brief_pdf
from reports.course import course_pdf
from reports.document import document_pdf
from reports.page import joined
from reports.supervision import hours_pdf, supervision_pdf


@dataclass(frozen=True)
class Export:
    """The subject is what the audit log calls it."""

    data: bytes
    name: str
    subject: str
    client_ids: Sequence[str]


def briefs(db: Db, client_ids: Sequence[str]) -> Export:
    today, chosen = date.today(), settings.load(db)
    pdf = joined([brief_pdf(brief_for(db, client_id, today), chosen) for client_id in client_ids])
    if client_ids[1:]:
        return Export(pdf, f"briefs-{today}.pdf", "brief", client_ids)
    return _export(db, client_ids[0], "brief", pdf)


def document(db: Db, document_id: str, *, sources: bool = False) -> Export:
    view = document_view(db, document_id)
    pdf = document_pdf(view, settings.load(db), sources=sources)
    return _export(db, view.client.id, view.kind, pdf, day=view.day)


def course_summary(db: Db, client_id: str, *, sources: bool = False) -> Export:
    pdf = course_pdf(course_of(db, client_id, date.today()), settings.load(db), sources=sources)
    return _export(db, client_id, "course-summary", pdf)


def record(db: Db, client_id: str, *, with_private_notes: bool = False) -> Export:
    data = export_record(db, client_id, with_private_notes=with_private_notes)
    return _export(db, client_id, "record", data, ".json")


def fhir(db: Db, client_id: str) -> Export:
    return _export(db, client_id, "fhir", fhir_bundle(db, client_id), ".json")


def supervision(db: Db, packet: Packet, client_id: str | None = None) -> Export:
    pdf = supervision_pdf(packet, settings.load(db))
    return Export(
        pdf, f"supervision-{packet.day}.pdf", "supervision", [client_id] if client_id else []
    )


def reviewed_session(db: Db, review_id: str) -> Export:
    view = reviews(db)[review_id]
    return supervision(db, view.packet, view.client_id)


def review(packet: Packet, passphrase: str, client_id: str | None = None) -> Export:
    name = f"{'reviewed' if packet.reply else 'for-review'}-{packet.day}{review_file.SUFFIX}"
    return Export(
        review_file.sealed(packet, passphrase), name, "review", [client_id] if client_id else []
    )


def hours(db: Db) -> Export:
    return Export(
        hours_pdf(hours_log(db), settings.load(db)), f"hours-{date.today()}.pdf", "hours", []
    )


def case(chosen: Case) -> Export:
    return Export(
        case_bytes(chosen), files.file_name("case", chosen.name, suffix=".toml"), "case", []
    )


def save(vault: Vault, export: Export, file: Path, password: str = "") -> None:
    copies.require_usable_target(vault.location, file)
    files.write_privately(file, joined([export.data], password) if password else export.data)
    vault.run(copies.note_export, file, export.subject, export.client_ids)


def _export(
    db: Db, client_id: str, subject: str, data: bytes, suffix: str = ".pdf", day: date | None = None
) -> Export:
    name = client_view(db, client_id).name
    dated = files.file_name(subject, str(day or date.today()), name, suffix=suffix)
    return Export(data, dated, subject, [client_id])
