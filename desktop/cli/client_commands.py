"""The commands that add, list, export and import clients.

The last two import the record file's code when they run, so that the first two start quickly.
"""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.chart.clients import Details, add_client, client_view, find_client, identities
from core.domain.errors import Refusal
from desktop.cli.output import emit
from desktop.cli.vault_access import (
    Folder,
    Force,
    PassphraseFile,
    PasswordFile,
    RecordingAgreed,
    opened,
    password_from,
)

app = typer.Typer()
client_app = typer.Typer(help="Add, export and import clients.")
app.add_typer(client_app, name="client")


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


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
    from desktop.client import exports
    from desktop.shared import export_file

    if (password := password_from(password_file)) and fhir:
        raise Refusal("Other systems can read a FHIR bundle only unencrypted.")
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, name)
        if fhir:
            export = vault.run(exports.fhir, client_id)
        else:
            export = vault.run(exports.record, client_id, with_private_notes=private_notes)
        export_file.save(
            vault, exports.sealed(export, password) if password else export, out, force=force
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
    from core.workflows.export.record_file import add_record, read_record

    rows = read_record(file, password_from(password_file))
    with opened(folder, passphrase_file) as vault:
        client = vault.run(client_view, vault.run(add_record, rows))
        emit({"id": client.id, "name": client.name})
