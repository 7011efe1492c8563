"""Commands that open a vault."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.chart import recordings
from core.chart.clients import Details, add_client, client_view, find_client, identities
from core.chart.risks.episodes import episodes_of
from core.chart.risks.items import checks_of, screening_gaps
from core.chart.sessions.record import add_session, session_summary
from core.domain.errors import Refusal
from core.domain.turns import Turn
from core.domain.vocabulary import RiskState
from core.vault import backups, passphrases, restoring
from core.vault.database import Db
from core.vault.vault import Vault
from core.workflows.export.record_file import add_record, read_record
from desktop.cli.cast import Cast, with_cast
from desktop.cli.catching_up import catch_up
from desktop.cli.inputs import (
    DATE,
)
from desktop.cli.output import emit, tell
from desktop.cli.sound_import import import_sound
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
from desktop.sound.files import is_sound

app = typer.Typer()
client_app = typer.Typer(help="Add, export and import clients.")
app.add_typer(client_app, name="client")


RecordingAgreed = Annotated[
    bool, typer.Option("--recording-agreed", help="The client has agreed to being recorded.")
]


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


class ContactKind(StrEnum):
    PHONE = "phone"
    MESSAGE = "message"
    CONSULTATION = "consultation"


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
    recording: RecordingAgreed = False,
    someone_else: Annotated[
        bool, typer.Option("--someone-else", help="Even if a client has nearly this name.")
    ] = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a client."""
    details = Details(
        name, suggestions is Switch.ON, record_number=record_number, recording=recording
    )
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
    recording: RecordingAgreed = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a session from a transcript, recap or sound file, and screen it if the client agreed."""
    written = None if is_sound(file) else cast.known_reading(file)
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        if recording:
            vault.run(recordings.note_consent, client_id)

        def save(db: Db, turns: Sequence[Turn]) -> str:
            return add_session(db, client_id, day.date(), turns, kind=contact or "", again=again)

        if written:
            reading, session_id = written, vault.run(save, written.whole)
        else:
            reading, session_id = import_sound(vault, client_id, day.date(), file, cast, save)
        catch_up(vault, client_id)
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
