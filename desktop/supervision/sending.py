"""Seals a packet under a passphrase, and saves it as a file."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.domain.attempt import Attempt
from core.domain.packet import Packet
from core.supervision import reviews
from core.vault.passphrases import require_new_passphrase
from desktop.shared import export_file
from desktop.shared.backend import Backend
from desktop.shared.export_file import Export
from desktop.shared.export_preview import ExportPreview, save_as
from desktop.shared.lanes import Job
from desktop.shared.widgets.fields import Line, Lines
from desktop.shared.widgets.form import Form
from desktop.shared.widgets.kept_form import KeptForm
from desktop.supervision import exports

QUESTION = "What you would like help with"
_ABOUT = "Send the passphrase by another route than the file. Never use your vault's."


def preview_attempt(parent: QWidget, backend: Backend, attempt: Attempt) -> None:
    def make(_: bool) -> Job[export_file.Printable]:
        return backend.ask(
            lambda db: exports.supervision(db, reviews.packet_of_attempt(db, attempt, ""))
        )

    ExportPreview(parent, backend, make)


def send_attempt(parent: QWidget, backend: Backend, attempt: Attempt) -> None:
    about = "The supervisor sees the session and its debrief, with your rewinds and hints."
    form = KeptForm(
        parent, backend, "Send to a supervisor", about, client_id=None, subject=attempt.case_id
    )
    question = form.add("", Lines(hint=QUESTION))

    def pack() -> None:
        job = backend.ask(reviews.packet_of_attempt, attempt, question.value())
        form.wait_for(job, lambda packet: send(form, packet))

    form.offer("Continue", pack)


def send(
    form: KeptForm, packet: Packet, session_id: str | None = None, client_id: str | None = None
) -> None:
    """Seals the packet, saves it as a file, and notes that it was sent.

    The form stays open, with its typing, until the file has been saved.
    """

    def saved() -> None:
        form.backend.change(reviews.note_sent, packet, session_id)
        form.accept()

    seal_and_save(form, form.backend, packet, saved, client_id)


def send_back(
    parent: QWidget, backend: Backend, packet: Packet, then: Callable[[], object] = str
) -> None:
    """Seals a supervisor's reply and saves it as a file. Only then does it count as given."""
    reply = packet.reply
    assert reply is not None

    def saved() -> None:
        backend.change(reviews.keep_reply, packet.id, reply)
        then()

    seal_and_save(parent, backend, packet, saved)


def seal_and_save(
    parent: QWidget,
    backend: Backend,
    packet: Packet,
    saved: Callable[[], object],
    client_id: str | None = None,
) -> None:
    form = Form(parent, "Choose a passphrase for the file", _ABOUT)
    typed, again = (form.add(label, Line(secret=True)) for label in ("Passphrase", "Again"))

    def seal() -> Job[Export]:
        require_new_passphrase(passphrase := typed.value(), again.value())
        job = backend.chores.run(lambda: exports.review(packet, passphrase, client_id))
        return job.then(parent, lambda export: save_as(parent, backend, export, done=saved))

    form.offer("Save…", seal)
