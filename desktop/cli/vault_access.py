"""How a command finds its vault and its passphrase."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from core.domain.errors import Refusal, plain_message
from core.text import files
from core.vault import backups, passphrases
from core.vault.errors import Damaged
from core.vault.location import Location
from core.vault.vault import Vault
from desktop.cli.output import tell

Folder = Annotated[Path | None, typer.Option("--vault", metavar="DIR", help="The vault's folder.")]
PassphraseFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Its first line is the passphrase or the recovery key."),
]
PasswordFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Its first line is the file's own password.")
]
ClientName = Annotated[str, typer.Option(metavar="NAME", help="A name, record number or id.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there already.")]
RecordingAgreed = Annotated[
    bool, typer.Option("--recording-agreed", help="The client has agreed to being recorded.")
]


def location_of(folder: Path | None) -> Location:
    return Location(folder) if folder else Location.default()


def password_from(file: Path | None) -> str:
    password = files.first_line(file) if file else ""
    if file and not password:
        raise Refusal("The password file's first line is empty.")
    return password


def secret_from(file: Path | None, *, new: bool = False) -> str:
    if file:
        return files.first_line(file)
    if not sys.stdin.isatty():
        raise Refusal("There is no terminal to ask for the passphrase; use --passphrase-file.")
    passphrase = getpass("Passphrase: ")
    if new:
        passphrases.require_new_passphrase(passphrase, getpass("Again: "))
    return passphrase


@contextmanager
def opened(folder: Path | None, passphrase_file: Path | None) -> Iterator[Vault]:
    location = location_of(folder)
    try:
        with closing(Vault.open(location, secret_from(passphrase_file))) as vault:
            yield vault
            _back_up(vault)
    except Damaged as fault:
        if backup := location.latest_backup():
            raise Refusal(
                f"{str(fault)[:-1]}, and “thoughtline restore” can bring back {backup}."
            ) from None
        raise


def _back_up(vault: Vault) -> None:
    """Backs up the vault if it has changed. A failure is printed, not raised.

    The command's own work is saved by now, so a failed backup must not look like its failure.
    """
    try:
        backups.back_up_if_changed(vault)
    except (Refusal, OSError) as error:
        tell(f"The automatic backup failed: {plain_message(error)}")
