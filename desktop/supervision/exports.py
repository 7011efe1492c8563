"""The files of supervision: its PDFs, and a sealed review."""

from datetime import date
from functools import partial

from core.domain.packet import Packet
from core.supervision import review_file
from core.supervision.hours import hours_log
from core.supervision.reviews import reviews
from core.vault import settings
from core.vault.database import Db
from desktop.shared.export_file import Export, Printable
from reports.supervision import hours_pdf, supervision_pdf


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


def review(packet: Packet, passphrase: str, client_id: str | None = None) -> Export:
    name = f"{'reviewed' if packet.reply else 'for-review'}-{packet.day}{review_file.SUFFIX}"
    return Export(
        review_file.sealed(packet, passphrase), name, "review", [client_id] if client_id else []
    )
