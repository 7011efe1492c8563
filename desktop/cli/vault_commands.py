"""Commands that open a vault."""

import sys
from contextlib import closing
from dataclasses import asdict
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.chart.clients import Details, add_client, client_view, find_client, identities
from core.chart.risks.episodes import episodes_of
from core.chart.risks.items import checks_of, screening_gaps
from core.chart.sessions.record import add_session, entry_on, session_summary, sessions_of
from core.documents import drafts
from core.domain.document import Kind
from core.domain.errors import Refusal, plain_message
from core.domain.vocabulary import RiskState
from core.tasks.toolkit import LocalToolkit
from core.vault import backups, copies, passphrases, restoring
from core.vault.database import Db
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog, read_doubts_again, shorten_bridge
from core.workflows.export.record_file import add_record, read_record
from desktop.cli.cast import Cast, with_cast
from desktop.cli.inputs import (
    DATE,
    Day,
)
from desktop.cli.output import emit, showing_progress, tell
from desktop.cli.vault_access import (
    ClientName,
    Folder,
    Force,
    PassphraseFile,
    PasswordFile,
    location_of,
    opened,
    password_from,
    secret_from,
)
from desktop.shared import exporting
from models.errors import ModelError

app = typer.Typer()
client_app = typer.Typer(help="Add, export and import clients.")
app.add_typer(client_app, name="client")


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


class ContactKind(StrEnum):
    PHONE = "phone"
    MESSAGE = "message"
    CONSULTATION = "consultation"


class Exportable(StrEnum):
    BRIEF = "brief"
    CASE_FORM = "case-form"
    THERAPY_RECORD = "therapy-record"
    RELAPSE_PLAN = "relapse-plan"
    SAFETY_PLAN = "safety-plan"
    SESSION_PLAN = "session-plan"
    PROGRESS_NOTE = "progress-note"
    SOAP = "soap"
    DAP = "dap"
    BIRP = "birp"
    COURSE_SUMMARY = "course-summary"


_NOTES = (Exportable.PROGRESS_NOTE, Exportable.SOAP, Exportable.DAP, Exportable.BIRP)


@app.command()
def init(folder: Folder = None, passphrase_file: PassphraseFile = None) -> None:
    """Create a vault, and print its recovery key."""
    location, recovery_key = location_of(folder), passphrases.new_recovery_key()
    passphrase = secret_from(passphrase_file, new=True)
    if passphrase_file is None and not location.exists():
        tell(f"Write down this recovery key, then type it: {recovery_key}")
        passphrases.require_same_key(sys.stdin.readline(), recovery_key)
    Vault.create(location, passphrase, recovery_key).close()
    emit({"vault": location.folder, "recovery_key": recovery_key})


@client_app.command("add")
def add(
    name: str,
    suggestions: Annotated[
        Switch, typer.Option(help="Whether models may read this client's text.")
    ],
    record_number: str = "",
    someone_else: Annotated[
        bool, typer.Option("--someone-else", help="Even if a client has nearly this name.")
    ] = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a client."""
    details = Details(name, suggestions is Switch.ON, record_number=record_number)
    with opened(folder, passphrase_file) as vault:
        emit({"id": vault.run(add_client, details, someone_else=someone_else), "name": name})


@client_app.command("list")
def list_clients(folder: Folder = None, passphrase_file: PassphraseFile = None) -> None:
    """Print each client's id, name and record number."""
    with opened(folder, passphrase_file) as vault:
        for identity in vault.run(identities):
            emit(asdict(identity))


@client_app.command("export")
def export_client(
    name: str,
    out: Path,
    fhir: Annotated[bool, typer.Option("--fhir", help="As a FHIR R4 bundle.")] = False,
    private_notes: Annotated[bool, typer.Option("--private-notes")] = False,
    password_file: PasswordFile = None,
    force: Force = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Write one client's whole record as JSON. Only --password-file encrypts it."""
    if (password := password_from(password_file)) and fhir:
        raise Refusal("Other systems can read a FHIR bundle only unencrypted.")
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, name)
        if fhir:
            export = vault.run(exporting.fhir, client_id)
        else:
            export = vault.run(exporting.record, client_id, with_private_notes=private_notes)
        exporting.save(
            vault, exporting.sealed(export, password) if password else export, out, force=force
        )
        emit({"file": out})


@client_app.command("import")
def import_client(
    file: Path,
    password_file: PasswordFile = None,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a client from an exported record."""
    rows = read_record(file, password_from(password_file))
    with opened(folder, passphrase_file) as vault:
        client = vault.run(client_view, vault.run(add_record, rows))
        emit({"id": client.id, "name": client.name})


@app.command("import")
@with_cast
def import_session(
    cast: Cast,
    file: Path,
    client: ClientName,
    day: Annotated[datetime, DATE],
    contact: Annotated[ContactKind | None, typer.Option(help="If it is not a session.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Even if the text is saved already.")
    ] = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a session from a transcript or recap, and screen it if the client has agreed."""
    reading = cast.known_reading(file)
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        session_id = vault.run(
            add_session, client_id, day.date(), reading.whole, kind=contact or "", again=again
        )
        _catch_up(vault, client_id)
        risks = vault.run(episodes_of, client_id)
        session = vault.run(session_summary, session_id)
        if gap := vault.run(screening_gaps, [client_id])[client_id]:
            tell(f"{gap}.")
        emit(
            {
                "session": session_id,
                "title": session.title,
                "turns": len(reading.turns),
                "left_out": reading.left_out,
                "coverage": session.coverage,
                "suggested": session.to_review,
                "open_risks": [risk.kind for risk in risks if risk.state is RiskState.OPEN],
                "checks": [check.kind for check in vault.run(checks_of, client_id)],
            }
        )


@app.command()
def export(
    client: ClientName,
    document: Annotated[Exportable, typer.Option(case_sensitive=False)],
    pdf: Annotated[Path, typer.Option(metavar="OUT")],
    day: Day = None,
    entry: Annotated[int | None, typer.Option(min=1, help="Which of the day's entries.")] = None,
    sources: Annotated[bool, typer.Option("--sources", help="Add the sources.")] = False,
    password_file: PasswordFile = None,
    force: Force = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Write a PDF. A document is drafted if need be; a note is for the last session."""
    password = password_from(password_file)
    copies.require_usable_target(pdf, force=force)
    if entry and not day:
        raise Refusal("Give --date with --entry.")
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        _catch_up(vault, client_id)
        session_id = (
            _entry_on(vault, client_id, day.date(), entry) if day and document in _NOTES else None
        )
        run = vault.rehearse if vault.read_only else vault.run
        printable = run(_gathered, client_id, document, session_id, sources)
        exporting.save(vault, exporting.protected(printable.render(), password), pdf, force=force)
        emit({"pdf": pdf})


def _entry_on(vault: Vault, client_id: str, day: date, place: int | None) -> str:
    held = [session for session in vault.run(sessions_of, client_id) if session.day == day]
    chosen = entry_on(held, day, place)
    if held[1:] and not place:
        listed = ", ".join(f"{n} for {session.title}" for n, session in enumerate(held, start=1))
        tell(
            f"That day has {len(held)} entries, and this is {chosen.title}. Give --entry {listed}."
        )
    return chosen.id


def _gathered(
    db: Db, client_id: str, what: Exportable, session_id: str | None, sources: bool
) -> exporting.Printable:
    if what is Exportable.BRIEF:
        return exporting.briefs(db, [client_id])
    if what is Exportable.COURSE_SUMMARY:
        return exporting.course_summary(db, client_id, sources=sources)
    if what in [*Kind]:
        document_id = drafts.current(db, client_id, Kind(what), session_id)
    else:
        document_id = drafts.current(db, client_id, Kind.PROGRESS_NOTE, session_id, what.upper())
    return exporting.document(db, document_id, sources=sources)


def _catch_up(vault: Vault, client_id: str) -> None:
    """Has the models read the client's unread sessions and shorten the brief's bridge.

    Records and PDFs work without the models, so their failure is only reported.
    """
    if vault.read_only:
        return
    with closing(LocalToolkit()) as toolkit, showing_progress() as progress:
        try:
            read_backlog(vault, toolkit, progress, client_id)
            read_doubts_again(vault, toolkit, progress, client_id)
            shorten_bridge(vault, toolkit, client_id)
        except ModelError as error:
            tell(plain_message(error))


@app.command()
def backup(
    out: Path, force: Force = False, folder: Folder = None, passphrase_file: PassphraseFile = None
) -> None:
    """Write the whole vault to one encrypted file."""
    with opened(folder, passphrase_file) as vault:
        backups.back_up(vault, out, force=force)
        emit({"backup": out})


@app.command()
def restore(file: Path, folder: Folder = None, passphrase_file: PassphraseFile = None) -> None:
    """Put a backup in place. A vault that is already there is set aside, not deleted."""
    location = location_of(folder)
    restored = restoring.restore(file, location, secret_from(passphrase_file))
    for remark in restored.remarks:
        tell(remark)
    emit({"vault": location.folder, "set_aside": restored.set_aside, "left_out": restored.left_out})


@app.command()
def verify(folder: Folder = None, passphrase_file: PassphraseFile = None) -> None:
    """Check every page of the vault, and its audit log."""
    with opened(folder, passphrase_file) as vault:
        vault.verify()
        emit({"ok": True})
