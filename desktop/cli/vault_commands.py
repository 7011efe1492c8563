"""Commands that create, back up, restore and check a vault."""

import sys
from pathlib import Path

import typer

from core.vault import backups, passphrases, restoring
from core.vault.vault import Vault
from desktop.cli.output import emit, tell
from desktop.cli.vault_access import (
    Folder,
    Force,
    PassphraseFile,
    location_of,
    opened,
    secret_from,
)

app = typer.Typer()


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
